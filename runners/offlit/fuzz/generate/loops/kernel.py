"""A loop kernel: a nest of directives, their loops, and what each iteration does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from offlit.fuzz.generate.edits import choice
from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.shapes import Loop, points

# The pieces of work that teams or threads share out by their numbers.
SHARES = 3
EFFECTS = (
    "store",
    "reduction",
    "copy",
    "atomic",
    "capture",
    "local",
    "private",
    "firstprivate",
    "lastprivate",
    "conditional-lastprivate",
    "lastprivate-counter",
    "linear",
)
TYPES = ("int", "double", "long long", "short", "float", "unsigned", "signed char", "complex")
OPERATORS = ("+", "max", "|", "&&", "*", "min", "&", "^", "||")
SHAPES = ("scalar", "array", "section", "runtime-section")
LAMBDAS = ("", "around", "body", "captured")


@dataclass(frozen=True)
class Directive:
    name: str
    loops: tuple[Loop, ...] = ()
    # How many of the innermost loops `collapse` leaves out.
    uncollapsed: int = 0
    # As C spells them. They change no result.
    clauses: tuple[str, ...] = ()

    @property
    def associated(self) -> int:
        return len(self.loops) - self.uncollapsed if nests.takes_loops(self.name) else 0

    @property
    def stand_ins(self) -> Iterator[tuple["Directive", ...]]:
        names = nests.OUTERMOST if self.name in nests.OUTERMOST else nests.INNER
        own = set(self.name.split())
        for rank, name in enumerate(names[: names.index(self.name)]):
            if rank < 3 or own.issuperset(name.split()):
                yield (replace(self, name=name),)


@dataclass(frozen=True)
class Effect:
    """A statement of the body, with variables of its own."""

    kind: str = choice(EFFECTS)
    type: str = choice(TYPES)
    operator: str = choice(OPERATORS)
    shape: str = choice(SHAPES)
    # The directive that has its private or firstprivate clause, counted from the innermost.
    height: int = 0
    implicit_map: bool = False
    # The reduction clause stands on a `parallel`, and not on the `for` in it.
    on_region: bool = False
    seq_cst: bool = False

    @property
    def fills_slots(self) -> bool:
        return self.kind not in ("reduction", "atomic") and "lastprivate" not in self.kind


@dataclass(frozen=True)
class Digit:
    """A counter's part in the slot: the number that is unique to an iteration."""

    name: str
    level: int
    # None for work that is shared out by hand.
    loop: Loop | None
    lowest: int
    radix: int


@dataclass(frozen=True)
class LoopKernel:
    directives: tuple[Directive, ...]
    effects: tuple[Effect, ...] = (Effect(),)
    in_template: bool = False
    lambda_use: str = choice(LAMBDAS)

    @cached_property
    def nest(self) -> tuple[str, ...]:
        return tuple(directive.name for directive in self.directives)

    @cached_property
    def digits(self) -> tuple[Digit, ...]:
        found: list[Digit] = []
        for level, directive in enumerate(self.directives):
            if nests.is_shared_by_hand(self.nest, level):
                found.append(Digit(f"share{level}", level, None, 0, SHARES))
            for position, loop in enumerate(directive.loops):
                reached = points(directive.loops[: position + 1]) or ()
                values = [point[-1] for point in reached] or [loop.first]
                radix = max(values) - min(values) + 1
                found.append(Digit(f"i{len(found)}", level, loop, min(values), radix))
        return tuple(found)

    @property
    def slots(self) -> int:
        return prod(digit.radix for digit in self.digits)

    @property
    def iterations(self) -> int:
        by_hand = sum(digit.loop is None for digit in self.digits)
        return prod([SHARES] * by_hand + [len(points(d.loops) or ()) for d in self.directives])

    def weight(self, digit: Digit) -> int:
        return prod(later.radix for later in self.digits[self.digits.index(digit) + 1 :])

    def counters(self, level: int) -> list[Digit]:
        return [digit for digit in self.digits if digit.level == level and digit.loop]

    def has(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)

    def level_of(self, effect: Effect) -> int:
        return len(self.directives) - 1 - effect.height

    def reduces_at(self, effect: Effect, level: int) -> bool:
        """Of a region and the directive that shares its work, only one may have the clause."""
        name = self.nest[level]
        if name in ("target", "distribute"):
            return False
        if self._may_reduce_on_region(level + 1):
            return effect.on_region
        if self._may_reduce_on_region(level):
            return not effect.on_region
        if nests.shares_work_of_parent(self.nest, level + 1):
            return nests.first_leaf(self.nest[level + 1]) == "distribute"
        return True

    def _may_reduce_on_region(self, level: int) -> bool:
        return nests.shares_work_of_parent(self.nest, level) and self.nest[level] == "for"

    def restructured(self) -> Iterator["LoopKernel"]:
        """With one directive's loops moved to its parent, or the two joined."""
        for level in range(1, len(self.directives)):
            outer, inner = self.directives[level - 1 : level + 1]
            clauses = (*outer.clauses, *inner.clauses)
            for name in (f"{outer.name} {inner.name}", outer.name):
                joined = replace(inner, name=name, clauses=clauses)
                directives = (*self.directives[: level - 1], joined, *self.directives[level + 1 :])
                yield replace(self, directives=directives)
