"""Where two outputs differ, and how much."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated

SHOWN_LINES = 8
_SHOWN_COLUMNS = 44
_VALUE = re.compile(r"[^\s=,;]+")

LinesAgree = Callable[[str, str], bool]


@dataclass(frozen=True)
class LineDifference:
    """One line that differs. A long one is cut around the difference."""

    line: Annotated[int | None, "From 1; null where lines may come in any order."]
    expected: Annotated[str | None, "The reference's; null if it has no such line."]
    actual: Annotated[str | None, "The program's; null if it has no such line."]


@dataclass(frozen=True)
class Differences:
    """How a program's output differs from the reference's, as the results file stores it."""

    values: Annotated[int, "Values that differ."]
    lines: Annotated[int, "Lines that differ."]
    expected_lines: Annotated[int, "Lines of the reference."]
    actual_lines: Annotated[int, "Lines of the program."]
    first: Annotated[tuple[LineDifference, ...], f"The first {SHOWN_LINES} lines that differ."]

    def summary(self) -> str:
        what = {0: "the spacing differs", 1: "1 value differs"}.get(
            self.values, f"{self.values} values differ"
        )
        text = f"{what}, in {self.lines} of {max(self.expected_lines, self.actual_lines)} lines"
        if self.expected_lines != self.actual_lines:
            text += f" (expected {self.expected_lines} lines, got {self.actual_lines})"
        return text

    def side_by_side(self) -> str:
        rows = [("line", "expected", "actual")] + [
            (str(row.line or "any"), _visible(row.expected), _visible(row.actual))
            for row in self.first
        ]
        width = max(len(expected) for _, expected, _ in rows)
        table = [f"{line:>6} | {expected:<{width}} | {actual}" for line, expected, actual in rows]
        if self.lines > len(self.first):
            table.append(f"{'':>6}   and {self.lines - len(self.first)} more lines")
        return "\n".join(table)


def split_lines(output: bytes) -> list[str]:
    """Loses nothing: bytes that are not UTF-8 and a missing last newline still compare."""
    lines = output.decode(errors="surrogateescape").split("\n")
    return lines[:-1] if not lines[-1] else [*lines[:-1], lines[-1] + " <no newline>"]


def compare_in_order(
    expected: Sequence[str], actual: Sequence[str], agree: LinesAgree = operator.eq
) -> Differences | None:
    rows = [
        LineDifference(number, left, right)
        for number, (left, right) in enumerate(zip_longest(expected, actual), 1)
        if left is None or right is None or not agree(left, right)
    ]
    return _collect(rows, expected, actual)


def compare_in_any_order(
    expected: Sequence[str], actual: Sequence[str], agree: LinesAgree = operator.eq
) -> Differences | None:
    missing = sorted((Counter(expected) - Counter(actual)).elements())
    extra = sorted((Counter(actual) - Counter(expected)).elements())
    rows = [
        LineDifference(None, left, right)
        for left, right in zip_longest(missing, extra)
        if left is None or right is None or not agree(left, right)
    ]
    return _collect(rows, expected, actual)


def _collect(
    rows: Sequence[LineDifference], expected: Sequence[str], actual: Sequence[str]
) -> Differences | None:
    if not rows:
        return None
    values = sum(
        left != right
        for row in rows
        for left, right in zip_longest(
            _VALUE.findall(row.expected or ""), _VALUE.findall(row.actual or "")
        )
    )
    first = tuple(_around_difference(row) for row in rows[:SHOWN_LINES])
    return Differences(values, len(rows), len(expected), len(actual), first)


def _around_difference(row: LineDifference) -> LineDifference:
    columns = enumerate(zip_longest(row.expected or "", row.actual or ""))
    shared = next((column for column, (left, right) in columns if left != right), 0)
    longest = max(len(row.expected or ""), len(row.actual or ""))
    start = max(0, min(shared - _SHOWN_COLUMNS // 2, longest - _SHOWN_COLUMNS))

    def cut(line: str | None) -> str | None:
        if line is None:
            return None
        end = start + _SHOWN_COLUMNS
        part = line[start:end].encode(errors="surrogateescape").decode(errors="backslashreplace")
        return ("..." if start else "") + part + ("..." if len(line) > end else "")

    return LineDifference(row.line, cut(row.expected), cut(row.actual))


def _visible(line: str | None) -> str:
    if line is None:
        return "<no line>"
    if line.isprintable():
        return line
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)
