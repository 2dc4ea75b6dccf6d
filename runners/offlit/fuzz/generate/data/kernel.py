"""A data kernel: variables, and a sequence of directives that move them about."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from offlit.fuzz.generate.edits import choice
from offlit.source.languages import Language

# Every variable holds this many integers. Its layout says where they lie.
ELEMENTS = 12
# The layouts with two structs hold half in each.
HALF = ELEMENTS // 2
_C_LAYOUTS = (
    "array",
    "pointer",
    "member-array",
    "pointer-member",
    "arrow",
    "members",
    "linked-members",
    "mapper",
    "nested-mapper",
)
LAYOUTS = {
    Language.C: _C_LAYOUTS,
    Language.CXX: (*_C_LAYOUTS, "reference"),
    Language.FORTRAN: (
        *("array", "pointer", "member-array", "pointer-member", "members"),
        *("allocatable", "allocatable-member"),
    ),
}
MAP_TYPES = ("tofrom", "to", "from", "alloc", "release", "delete")
MODIFIERS = ("", "always", "present", "close")
# How a target region gets at a variable.
ACCESSES = (
    "map",
    "implicit",
    "firstprivate",
    "use_device_ptr",
    "use_device_ptr twice",
    "use_device_addr",
    "use_device_addr section",
    "has_device_addr",
)


@dataclass(frozen=True)
class Variable:
    layout: str = choice(tuple(dict.fromkeys(n for names in LAYOUTS.values() for n in names)))


@dataclass(frozen=True)
class Item:
    """The elements of a variable that a step is about."""

    variable: int = 0
    first: int = 0
    # How many elements are left out at the end.
    short_by: int = 0
    stride: int = 1
    # For an update, its direction.
    map_type: str = choice(MAP_TYPES)
    modifier: str = choice(MODIFIERS)
    access: str = choice(ACCESSES)
    # Spelt as a section even where it is the whole variable.
    as_section: bool = False
    # The region sets the elements without reading them.
    overwrites: bool = False
    # A pointer member's section is listed before its struct.
    section_first: bool = False

    @property
    def elements(self) -> range:
        return range(self.first, ELEMENTS - self.short_by, self.stride)

    @property
    def is_whole(self) -> bool:
        return len(self.elements) == ELEMENTS


@dataclass(frozen=True)
class Step:
    action: str
    items: tuple[Item, ...]
    # Of a data region.
    body: tuple["Step", ...] = ()
    # A taskwait follows at once.
    nowait: bool = False

    @property
    def stand_ins(self) -> Iterator[tuple["Step", ...]]:
        if self.body:
            yield self.body


@dataclass(frozen=True)
class DataKernel:
    variables: tuple[Variable, ...]
    steps: tuple[Step, ...]

    def layout(self, item: Item) -> str:
        return self.variables[item.variable].layout

    @property
    def used(self) -> list[int]:
        return sorted({item.variable for step in walk(self.steps) for item in step.items})

    def restructured(self) -> Iterator["DataKernel"]:
        """With all of a variable's items made whole, or dropped."""
        for variable in self.used:
            for keep in (False, True):
                steps = _widened(self.steps, variable, keep)
                if steps != self.steps:
                    yield replace(self, steps=steps)


def walk(steps: tuple[Step, ...]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from walk(step.body)


def _widened(steps: tuple[Step, ...], variable: int, keep: bool) -> tuple[Step, ...]:
    result: list[Step] = []
    for step in steps:
        items = tuple(
            replace(item, first=0, short_by=0) if item.variable == variable else item
            for item in step.items
            if keep or item.variable != variable
        )
        body = _widened(step.body, variable, keep)
        result += [replace(step, items=items, body=body)] if items else body
    return tuple(result)
