"""Dotted versions and ranges of them."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from offlit.base.errors import abridged

Version = tuple[int, ...]

_COMPARISONS: dict[str, Callable[[Version, Version], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}
# A longer run of digits is no version, and Python refuses to read a very long one.
_NUMBERS = r"(?<!\d)\d{1,20}(?:\.\d{1,20})*(?!\d)"
_BOUND = re.compile(rf"\s*({'|'.join(_COMPARISONS)})?\s*({_NUMBERS})\s*")


def parse_version(text: str) -> Version | None:
    """The first dotted number in the text, so that 23.0.0git counts as 23.0.0."""
    match = re.search(_NUMBERS, text)
    return tuple(map(int, match[0].split("."))) if match else None


def format_version(version: Version | None) -> str:
    return ".".join(map(str, version)) if version else "unknown"


@dataclass(frozen=True)
class VersionRange:
    """Bounds that must all hold. Each compares only the parts that it spells: 14 is any 14.x."""

    bounds: tuple[tuple[str, Version], ...]

    @classmethod
    def parse(cls, text: str) -> "VersionRange":
        bounds = []
        for part in text.split(","):
            match = _BOUND.fullmatch(part)
            if not match:
                raise ValueError(
                    f"'{abridged(text)}' is not a version range such as '14.2' or '>=13, <14.3'; "
                    f"valid comparisons: {' '.join(_COMPARISONS)}"
                )
            bounds.append((match[1] or "==", parse_version(match[2]) or ()))
        return cls(tuple(bounds))

    def contains(self, version: Version | None) -> bool:
        return version is not None and all(
            _COMPARISONS[comparison]((version + (0,) * len(bound))[: len(bound)], bound)
            for comparison, bound in self.bounds
        )
