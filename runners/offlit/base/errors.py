"""Mistakes in what a user typed or saved, worded for that user."""

import difflib
from collections.abc import Callable, Iterable
from pathlib import Path

MAX_INPUT_BYTES = 4 << 20
_MOST_QUOTED = 60


class UsageError(Exception):
    """Shown as one message, never as a traceback."""


def unknown(what: str, given: str, choices: Iterable[str]) -> str:
    valid = list(choices)
    by_lower_case = {choice.lower(): choice for choice in valid}
    close = difflib.get_close_matches(given.lower(), by_lower_case, n=1)
    hint = f" (did you mean '{by_lower_case[close[0]]}'?)" if close else ""
    return f"unknown {what} '{given}'{hint}; valid choices: {', '.join(valid) or 'there are none'}"


def one_of(what: str, choices: Iterable[str]) -> Callable[[str], str]:
    """A parser that accepts only the choices, and raises ValueError for anything else."""
    valid = list(choices)

    def parse(text: str) -> str:
        if text not in valid:
            raise ValueError(unknown(what, text, valid))
        return text

    return parse


def whole_number(text: str, least: int, most: int) -> int:
    """Raises ValueError. The length comes first, as Python refuses to read thousands of digits."""
    digits = text.lstrip("0") or "0"
    if not (text.isdecimal() and len(digits) <= len(str(most)) and least <= int(digits) <= most):
        raise ValueError(f"'{abridged(text)}' is not a whole number from {least} to {most}")
    return int(digits)


def abridged(text: str) -> str:
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}..."


def read_input(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_INPUT_BYTES:
        raise UsageError(f"{path}: larger than the limit of {MAX_INPUT_BYTES >> 20} MiB")
    if b"\0" in data:
        raise UsageError(f"{path}: is binary or UTF-16; save it as UTF-8 text")
    return data


def read_input_text(path: Path) -> str:
    """Without a BOM. A byte that is not UTF-8, as in an old comment, does no harm."""
    return read_input(path).decode("utf-8-sig", errors="replace")
