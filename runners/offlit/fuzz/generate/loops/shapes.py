"""Loops in canonical form (OpenMP 5.2, 4.4.1), and the values that their counters take."""

from dataclasses import dataclass
from functools import lru_cache

from offlit.fuzz.generate.edits import choice

MAX_POINTS = 400
# A pointer counter walks an array of this length.
CELLS = 64
RANGES = {
    "int": (-(2**31) + 1, 2**31 - 1),
    "long long": (-(2**63) + 1, 2**63 - 1),
    "unsigned": (0, 2**32 - 1),
    "short": (-(2**15), 2**15 - 1),
    "unsigned long long": (0, 2**64 - 1),
    "signed char": (-128, 127),
    "unsigned char": (0, 255),
    "pointer": (0, CELLS),
}
COUNTERS = tuple(RANGES)
BOUND_TYPES = ("", "unsigned", "long long")
TESTS = ("strict", "inclusive", "unequal")
INCREMENTS = ("usual", "postfix", "assignment")
UNROLLS = ("", "partial(2)", "partial(3)", "partial(1)", "partial(8)", "partial", "full", "any")


@dataclass(frozen=True)
class Loop:
    counter: str = choice(COUNTERS)
    first: int = 0
    # From `first` to the bound of a strict test, in the direction of the step.
    span: int = 4
    step: int = 1
    test: str = choice(TESTS)
    # Empty for the counter's own.
    bound_type: str = choice(BOUND_TYPES)
    increment: str = choice(INCREMENTS)
    bound_comes_first: bool = False
    runtime_bounds: bool = False
    runtime_step: bool = False
    declared_outside: bool = False
    # Non-rectangular bounds add these multiples of the counter that is `reach` loops further out.
    first_slope: int = 0
    bound_slope: int = 0
    reach: int = 1
    # The transformation that stands before this loop.
    tile: tuple[int, ...] = ()
    unroll: str = choice(UNROLLS)
    # A statement stands between this loop and the next.
    intervening_code: bool = False

    @property
    def direction(self) -> int:
        return 1 if self.step > 0 else -1

    @property
    def strict_bound(self) -> int:
        return self.first + self.direction * self.span

    @property
    def inclusive_bound(self) -> int:
        return self.strict_bound - self.direction

    @property
    def is_skewed(self) -> bool:
        return bool(self.first_slope or self.bound_slope)

    @property
    def is_transformed(self) -> bool:
        return bool(self.tile or self.unroll)


@lru_cache(maxsize=4096)
def points(loops: tuple[Loop, ...]) -> tuple[tuple[int, ...], ...] | None:
    """The counters' values in each iteration; None if they are too many, or not well defined."""
    if not loops:
        return ((),)
    *outer, loop = loops
    prefixes = points(tuple(outer))
    if prefixes is None or not _is_canonical(loop, outer) or _values(loop, 0) is None:
        return None
    found: list[tuple[int, ...]] = []
    for prefix in prefixes:
        values = _values(loop, prefix[-loop.reach] if loop.is_skewed else 0)
        if values is None or len(found) + len(values) > MAX_POINTS:
            return None
        found += [(*prefix, value) for value in values]
    # The type in which a collapsed nest is counted is up to the implementation.
    if outer and any(len(found) > RANGES[each.counter][1] for each in loops):
        return None
    return tuple(found)


def _is_canonical(loop: Loop, outer: list[Loop]) -> bool:
    if not loop.step or loop.reach < 1 or any(size < 1 for size in loop.tile):
        return False
    is_unit = abs(loop.step) == 1 and not loop.runtime_step
    if loop.test == "unequal" and (not is_unit or loop.span < 0 or loop.bound_type):
        return False
    if loop.increment == "postfix" and not is_unit:
        return False
    if loop.bound_type and (loop.counter != "int" or loop.is_skewed):
        return False
    if loop.counter == "pointer" and loop.declared_outside:
        return False
    if not loop.is_skewed:
        return loop.reach == 1
    if loop.reach > len(outer) or loop.test == "unequal":
        return False
    source = outer[-loop.reach]
    return (
        loop.counter == source.counter
        and loop.counter in ("int", "long long")
        and (loop.bound_slope - loop.first_slope) * source.step % loop.step == 0
    )


def _values(loop: Loop, outer: int) -> range | None:
    low, high = RANGES[loop.counter]
    first = loop.first + loop.first_slope * outer
    bound = loop.strict_bound + loop.bound_slope * outer
    # The counter passes its bound by up to a step, and so may the sums that count the trips.
    beyond = bound + loop.step - loop.direction
    needed = [first, bound, bound - loop.direction, beyond, abs(bound - first) + abs(loop.step)]
    if loop.is_skewed:
        needed += [loop.first_slope * outer, loop.bound_slope * outer]
    if not low <= min(needed) <= max(needed) <= high:
        return None
    if loop.bound_type == "unsigned":
        if min(bound, bound - loop.direction, beyond) < 0 or (first < 0 and loop.step < 0):
            return None
        if first < 0:
            # The comparison makes it a huge number (OpenMP 5.2, 4.4.2).
            return range(0)
    return range(first, bound, loop.step)
