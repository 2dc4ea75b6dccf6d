"""Which directives there are, and how they may be nested (OpenMP 5.2, 17.1 and 17.3)."""

from collections import Counter
from collections.abc import Iterator, Sequence

# The simplest come first. Fortran's `do` is spelt `for` here.
OUTERMOST = (
    "target",
    "target parallel for",
    "target teams distribute",
    "target simd",
    "target parallel",
    "target teams",
    "target parallel loop",
    "target teams loop",
    "target parallel for simd",
    "target teams distribute simd",
    "target teams distribute parallel for",
    "target teams distribute parallel for simd",
)
INNER = (
    "parallel for",
    "simd",
    "for",
    "distribute",
    "loop",
    "parallel",
    "teams",
    "for simd",
    "parallel loop",
    "teams loop",
    "teams distribute",
    "distribute simd",
    "parallel for simd",
    "distribute parallel for",
    "teams distribute simd",
    "distribute parallel for simd",
    "teams distribute parallel for",
    "teams distribute parallel for simd",
)
_MAY_HOLD = {
    "target": ("teams", "parallel", "for", "simd", "loop"),
    "teams": ("distribute", "parallel", "loop"),
    "distribute": ("parallel", "simd", "loop"),
    "parallel": ("for", "loop", "simd", "parallel"),
    "for": ("parallel", "simd", "loop"),
    "loop": ("parallel", "simd", "loop"),
    "simd": ("simd", "loop"),
}
_SHARES_WORK = {"teams": ("distribute", "loop"), "parallel": ("for", "loop")}

Nest = Sequence[str]


def first_leaf(name: str) -> str:
    return name.partition(" ")[0]


def last_leaf(name: str) -> str:
    return name.rpartition(" ")[2]


def leaves(nest: Nest) -> list[str]:
    return " ".join(nest).split()


def takes_loops(name: str) -> bool:
    return last_leaf(name) in ("distribute", "for", "simd", "loop")


def may_come_next(nest: Nest) -> list[str]:
    if not nest:
        return list(OUTERMOST)
    around = leaves(nest)
    allowed = set(_MAY_HOLD[around[-1]])
    for strict in {"simd", "loop"}.intersection(around):
        allowed.intersection_update(_MAY_HOLD[strict])
    return [name for name in INNER if first_leaf(name) in allowed]


def is_legal(nest: Nest) -> bool:
    return bool(nest) and all(name in may_come_next(nest[:n]) for n, name in enumerate(nest))


def shares_work_of_parent(nest: Nest, level: int) -> bool:
    """As a `for` does in a `parallel`."""
    if not 0 < level < len(nest):
        return False
    return first_leaf(nest[level]) in _SHARES_WORK.get(last_leaf(nest[level - 1]), ())


def is_redundant(nest: Nest, level: int) -> bool:
    """Every team or thread would do all the work, as no directive shares it out."""
    return last_leaf(nest[level]) in _SHARES_WORK and not shares_work_of_parent(nest, level + 1)


def is_shared_by_hand(nest: Nest, level: int) -> bool:
    """A `loop` region may not ask for thread numbers, so a redundant one there gets one thread."""
    return is_redundant(nest, level) and "loop" not in leaves(nest[:level])


def binding(nest: Nest, level: int) -> str:
    """Of the directive's `loop` leaf."""
    if nest[level] != "loop":
        return nest[level].split()[-2]
    return last_leaf(nest[level - 1]) if shares_work_of_parent(nest, level) else "thread"


def every_nest(outer: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """All that name no leaf twice, but for one `loop` of each binding."""
    for name in may_come_next(outer):
        nest = (*outer, name)
        counts = Counter(leaf for leaf in leaves(nest) if leaf != "loop")
        counts.update(
            f"loop {binding(nest, n)}" for n, each in enumerate(nest) if last_leaf(each) == "loop"
        )
        if max(counts.values()) == 1:
            yield nest
            yield from every_nest(nest)
