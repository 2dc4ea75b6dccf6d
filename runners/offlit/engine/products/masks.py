"""The values that change when the reference runs again: timings and process ids. Pure."""

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from offlit.verdicts.tolerance import NUMBER, as_number

MASK = "<varies>"
_ADDRESS = re.compile(r"0x[0-9a-f]+")
_TOKEN = re.compile(rf"{_ADDRESS.pattern}|{NUMBER.pattern}|\w+|\*+|\S")
_NOT_FINITE = re.compile(r"nan|inf(inity)?|\*{2,}", re.IGNORECASE)
# The clocks of the experiment are some 1e8 apart, and a device may lie well beyond either.
_PLAUSIBLE_FACTOR = 1e8


def tokens(line: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(line)]


@dataclass(frozen=True)
class LineMask:
    """One line of the reference, and what the other runs printed in the place of its tokens."""

    tokens: list[str]
    seen: dict[int, list[str]]

    @classmethod
    def of(cls, line: str, others: Sequence[str]) -> "LineMask":
        own = tokens(line)
        seen: dict[int, list[str]] = {}
        for other in map(tokens, others):
            for ours, theirs in _aligned(own, other):
                if own[ours] != other[theirs]:
                    for place in range(ours.start, ours.stop):
                        seen.setdefault(place, own[ours]).extend(other[theirs])
        return cls(own, seen)

    def hide(self, line: str) -> str:
        """A value that is not plausible stays, and so shows as a difference."""
        spans = list(_TOKEN.finditer(line))
        theirs = [match[0] for match in spans]
        for ours, other in reversed(list(_aligned(self.tokens, theirs))):
            places = range(ours.start, ours.stop)
            if places and theirs[other] and all(place in self.seen for place in places):
                seen = [token for place in places for token in self.seen[place]]
                if all(_is_plausible(token, seen) for token in theirs[other]):
                    start, end = spans[other.start].start(), spans[other.stop - 1].end()
                    line = f"{line[:start]} {MASK} {line[end:]}"
        return re.sub(f"{MASK}( {MASK})+", MASK, " ".join(line.split()))


def differ_by_process(
    one: str, other: str, one_ids: Collection[int], other_ids: Collection[int]
) -> bool:
    """Whether process ids and addresses explain all that differs between two runs' lines."""

    def without_ids(token: str, ids: Collection[int]) -> str:
        return re.sub(r"\d{1,10}", lambda digits: "" if int(digits[0]) in ids else digits[0], token)

    left, right = tokens(one), tokens(other)
    return len(left) == len(right) and all(
        a == b
        or all(map(_ADDRESS.fullmatch, (a, b)))
        or without_ids(a, one_ids) == without_ids(b, other_ids)
        for a, b in zip(left, right, strict=True)
    )


def may_be_a_timer_out_of_range(expected: str, actual: str) -> bool:
    """A rate over no measurable time is infinite, and Fortran prints stars for a wide number."""
    return MASK in expected and expected == " ".join(
        re.sub(r"(?i)\+?\binf(inity)?\b|\*{2,}", f" {MASK} ", actual).split()
    )


def _aligned(ours: list[str], theirs: list[str]) -> Iterator[tuple[slice, slice]]:
    """Token by token where possible, and otherwise in blocks."""
    blocks = [(0, len(ours), 0, len(theirs))]
    if len(ours) != len(theirs):
        matcher = difflib.SequenceMatcher(None, ours, theirs, autojunk=False)
        blocks = [opcode[1:] for opcode in matcher.get_opcodes()]
    for start, stop, their_start, their_stop in blocks:
        if stop - start == their_stop - their_start:
            for step in range(stop - start):
                place, their_place = start + step, their_start + step
                yield slice(place, place + 1), slice(their_place, their_place + 1)
        else:
            yield slice(start, stop), slice(their_start, their_stop)


def _is_plausible(token: str, seen: Sequence[str]) -> bool:
    if token in seen:
        return True
    if _NOT_FINITE.fullmatch(token):
        return False
    numbers = [as_number(each) for each in seen if NUMBER.fullmatch(each)]
    if not NUMBER.fullmatch(token):
        return len(numbers) < len(seen)
    value, largest = as_number(token), max([1.0, *map(abs, numbers)])
    has_its_sign = value >= 0 or any(number < 0 for number in numbers)
    return has_its_sign and abs(value) <= _PLAUSIBLE_FACTOR * largest
