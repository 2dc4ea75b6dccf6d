"""Prints for people: messages and plain tables."""

import contextlib
import re
import sys
from collections.abc import Sequence

# A program's output must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_HARMLESS = bytes([9, 10, *range(32, 127)])


def printable(text: str) -> str:
    # The usual case, and many times quicker than the search.
    if text.isascii() and not text.encode().translate(None, _HARMLESS):
        return text
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(kind: str, message: str) -> None:
    """lit's own messages would lead with a line of offlit's code, which tells the user nothing."""
    with contextlib.suppress(OSError):
        print(f"offlit: {kind}: {printable(message)}", file=sys.stderr, flush=True)


def format_table(rows: Sequence[Sequence[str]], left_aligned: int | None = None) -> str:
    """Columns past the first `left_aligned` are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width)
            if left_aligned is None or column < left_aligned
            else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
