"""The ways to simplify any tree of frozen dataclasses. A field's default is its simplest value.

Each edit makes a tree strictly simpler, so shrinking ends. It need not leave it conforming.
"""

from collections.abc import Iterator, Sequence
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")
_CHOICES_TRIED = 4


def choice(values: Sequence[str]) -> str:
    """A field that holds one of the values, of which the simplest come first."""
    return field(default=values[0], metadata={"values": values})


@dataclass(frozen=True)
class Edit:
    # Fields' names, and positions in tuples.
    path: tuple[str | int, ...]
    # For a position, the tuple of whatever takes the element's place.
    value: Any

    def apply(self, tree: T) -> T:
        edited: T = _put(tree, self.path, self.value)
        return edited

    def covers(self, other: "Edit") -> bool:
        return other.path[: len(self.path)] == self.path


def edits(node: Any, path: tuple[str | int, ...] = ()) -> Iterator[Edit]:
    """Large ones first. In this order, none moves what a later one is about unless it covers it."""
    for each in fields(node):
        value, here = getattr(node, each.name), (*path, each.name)
        if value == each.default:
            continue
        if each.default is not MISSING:
            yield Edit(here, each.default)
        if isinstance(value, tuple):
            for position in reversed(range(len(value))):
                yield from _element_edits(value[position], (*here, position))
        elif values := each.metadata.get("values"):
            simpler = values[1 : values.index(value)][:_CHOICES_TRIED]
            yield from (Edit(here, other) for other in simpler)
        elif type(value) is int:
            yield from (Edit(here, other) for other in _smaller(value) if other != each.default)


def _element_edits(element: Any, path: tuple[str | int, ...]) -> Iterator[Edit]:
    yield Edit(path, ())
    for stand_ins in getattr(element, "stand_ins", ()):
        yield Edit(path, stand_ins)
    if is_dataclass(element):
        yield from edits(element, path)


def _smaller(number: int) -> list[int]:
    sign = 1 if number > 0 else -1
    candidates = (abs(number), sign, sign * (abs(number) // 2), number - sign)
    if abs(number) > 100:
        # Counting down from there would take for ever.
        return [sign]
    return [n for n in dict.fromkeys(candidates) if (abs(n), n < 0) < (abs(number), number < 0)]


def _put(node: Any, path: Sequence[str | int], value: Any) -> Any:
    key, *rest = path
    if isinstance(key, str):
        return replace(node, **{key: _put(getattr(node, key), rest, value) if rest else value})
    middle = (_put(node[key], rest, value),) if rest else value
    return (*node[:key], *middle, *node[key + 1 :])
