"""Whether rounding may explain a difference. That is a reason not to judge, and never a pass."""

import math
import re
import statistics
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from offlit.verdicts.tolerance import INTEGER, NUMBER, as_number

# A reordered sum is off by a share of its value, and a residual by a smaller share of its data.
_OF_A_VALUE = {"f": 1e-3, "d": 1e-5}
_OF_THE_DATA = {"f": 1e-5, "d": 1e-11}
_SMALLEST_NORMAL = {"f": 2.0**-126, "d": sys.float_info.min}
_WORD = 4
# Fortran's record markers put doubles at odd words.
_READINGS = (("d", 0), ("f", 0), ("d", 1))
_SINGLE_PRECISION = re.compile(
    r"\bfloat\b|\breal32\b|^\s*(real|complex)\s*(\*\s*4|\(\s*(kind\s*=\s*)?4\s*\)|[,:a-z])",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Rounding:
    precision: str
    # The largest real number that the program prints, or has in its source.
    scale: float

    @classmethod
    def of(cls, source: str, lines: Iterable[str]) -> "Rounding":
        texts = (text for each in (source, *lines) for text in NUMBER.findall(each))
        reals = (abs(as_number(text)) for text in texts if not INTEGER.fullmatch(text))
        precision = "f" if _SINGLE_PRECISION.search(source) else "d"
        return cls(precision, max(filter(math.isfinite, reals), default=0.0))

    def explains(self, expected: str, actual: str) -> bool:
        return all(share < math.inf for share in self.shares(expected, actual))

    def shares(self, expected: str, actual: str) -> Iterator[float]:
        """Each difference over its value: 1 for a residual, and infinite if it is no rounding."""
        left, right = NUMBER.split(expected), NUMBER.split(actual)
        if [text.split() for text in left[::2]] != [text.split() for text in right[::2]]:
            yield math.inf
        elif left[1::2] == right[1::2]:
            yield 0 if expected == actual else math.inf
        else:
            yield from map(self._share, left[1::2], right[1::2])

    def _share(self, expected: str, actual: str) -> float:
        if expected == actual:
            return 0
        if INTEGER.fullmatch(expected) and INTEGER.fullmatch(actual):
            return math.inf
        left, right = as_number(expected), as_number(actual)
        gap, size = abs(left - right), max(abs(left), abs(right))
        if not math.isfinite(gap):
            return math.inf
        # Printing can round two close values apart.
        last_digit = min(1.5 * min(map(_last_digit, (expected, actual))), _OF_A_VALUE["f"] * size)
        if gap <= max(_OF_A_VALUE[self.precision] * size, last_digit):
            return gap / size if size else 1
        # An exact zero has no scale of its own.
        scale = self.scale if left else max(self.scale, 1)
        return 1 if gap <= _OF_THE_DATA[self.precision] * scale else math.inf


def differing_words(expected: bytes, actual: bytes) -> Iterator[int]:
    """The numbers of the 4-byte words that differ, in two files of one size."""
    chunk = 1024
    for start in range(0, len(expected), chunk):
        if expected[start : start + chunk] != actual[start : start + chunk]:
            for at in range(start, min(start + chunk, len(expected)), _WORD):
                if expected[at : at + _WORD] != actual[at : at + _WORD]:
                    yield at // _WORD


def explains_words(expected: bytes, actual: bytes, words: Iterable[int]) -> bool:
    """Whether each lies in a float or a double that differs by rounding. The types are unknown."""
    readings = [_Reading(expected, actual, *reading) for reading in _READINGS]
    return all(any(reading.explains(word) for reading in readings) for word in words)


class _Reading:
    def __init__(self, expected: bytes, actual: bytes, precision: str, first_word: int) -> None:
        self._precision = precision
        self._first_word = first_word
        self._words = 2 if precision == "d" else 1
        start, width = first_word * _WORD, self._words * _WORD
        end = start + max(len(expected) - start, 0) // width * width
        self._expected, self._actual = (
            memoryview(data)[start:end].cast(precision)  # type: ignore[call-overload]
            for data in (expected, actual)
        )
        sample = self._expected[:: max(len(self._expected) // 1000, 1)]
        # Not the largest: other types, read as this one, give any value at all.
        self._scale = statistics.median_low([abs(x) for x in sample if self._is_normal(x)] or [0])

    def explains(self, word: int) -> bool:
        index = (word - self._first_word) // self._words
        if not 0 <= index < len(self._expected):
            return False
        left, right = self._expected[index], self._actual[index]
        # Small integers read as subnormal numbers.
        if not all(value == 0 or self._is_normal(value) for value in (left, right)):
            return False
        of_its_value = _OF_A_VALUE[self._precision] * max(abs(left), abs(right))
        return bool(
            abs(left - right) <= max(of_its_value, _OF_THE_DATA[self._precision] * self._scale)
        )

    def _is_normal(self, value: float) -> bool:
        return _SMALLEST_NORMAL[self._precision] <= abs(value) < math.inf


def _last_digit(text: str) -> float:
    digits, _, exponent = text.lower().replace("d", "e").partition("e")
    return float(f"1e{exponent or 0}") * 10.0 ** -min(len(digits.partition(".")[2]), 300)
