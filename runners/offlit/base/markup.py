"""Words, tables and code in Markdown. Users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from offlit.base.terminal import printable

# An underscore between two letters or digits is no emphasis, and is common in names.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))


def markdown_table(rows: Iterable[Sequence[str]]) -> str:
    """The first row is the heading."""
    heading, *body = [list(map(markdown_text, row)) for row in rows]
    first, *rest = ["| " + " | ".join(row) + " |" for row in (heading, *body)]
    return "\n".join([first, "|---" * len(heading) + "|", *rest])


def markdown_code(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text).strip(chr(10))}\n{fence}"
