"""Which differences between two outputs do not count."""

import math
import re
import struct
from dataclasses import dataclass

# Fortran writes D for a double's exponent. A number inside a word, as in x86, is text.
NUMBER = re.compile(r"(?<![\w.])([-+]?(?:\d+\.?\d*|\.\d+)(?:[eEdD][-+]?\d+)?)(?!\.?\d)")
INTEGER = re.compile(r"[-+]?\d+")


def as_number(text: str) -> float:
    return float(text.lower().replace("d", "e"))


@dataclass(frozen=True)
class Tolerance:
    """Two real numbers agree when they are within any one bound. Integers must be equal."""

    relative: float = 0.0
    absolute: float = 0.0
    ulps: int = 0
    ulps_of_float: bool = False

    def __bool__(self) -> bool:
        return bool(self.relative or self.absolute or self.ulps)

    def lines_agree(self, expected: str, actual: str) -> bool:
        if expected == actual or not self:
            return expected == actual
        left, right = NUMBER.split(expected), NUMBER.split(actual)
        # A number's width and sign move the spaces around it.
        if [text.split() for text in left[::2]] != [text.split() for text in right[::2]]:
            return False
        return all(map(self._numbers_agree, left[1::2], right[1::2]))

    def _numbers_agree(self, expected: str, actual: str) -> bool:
        if expected == actual or (INTEGER.fullmatch(expected) and INTEGER.fullmatch(actual)):
            return expected == actual
        left, right = as_number(expected), as_number(actual)
        if not (math.isfinite(left) and math.isfinite(right)):
            return False
        if math.isclose(left, right, rel_tol=self.relative, abs_tol=self.absolute):
            return True
        return bool(self.ulps) and abs(self._rank(left) - self._rank(right)) <= self.ulps

    def _rank(self, value: float) -> float:
        """Its place among the representable numbers; NaN where it has none."""
        real, whole = ("<f", "<I") if self.ulps_of_float else ("<d", "<Q")
        try:
            (bits,) = struct.unpack(whole, struct.pack(real, abs(value)))
        except OverflowError:
            return math.nan
        return int(-bits if value < 0 else bits)
