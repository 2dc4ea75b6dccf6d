"""Lays out generated source."""

import textwrap
from collections.abc import Iterable, Iterator

_WIDTH = 96


def indented(lines: Iterable[str]) -> list[str]:
    return [line if line.startswith("#") else f"  {line}" for line in lines]


def plus(expression: str, number: int, suffix: str = "") -> str:
    if not number:
        return expression
    return f"{expression} {'+' if number > 0 else '-'} {abs(number)}{suffix}"


def times(factor: int, expression: str, suffix: str = "") -> str:
    return expression if factor == 1 else f"{factor}{suffix} * {expression}"


def folded(lines: Iterable[str], is_fortran: bool) -> Iterator[str]:
    """Long directives, and Fortran's long statements, go on over several lines."""
    for line in lines:
        if len(line) <= _WIDTH or not (is_fortran or line.startswith("#")):
            yield line
            continue
        margin = line[: len(line) - len(line.lstrip())]
        lead = margin + ("!$omp& " if line.lstrip().startswith("!$omp") else "    ")
        *parts, last = textwrap.wrap(
            line, _WIDTH, subsequent_indent=lead, break_long_words=False, break_on_hyphens=False
        )
        yield from (part + (" &" if is_fortran else " \\") for part in parts)
        yield last
