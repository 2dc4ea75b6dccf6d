"""Lost copies and lost updates."""

from collections.abc import Iterator

from offlit.mutation.faults import Fault, FaultKind, with_clause_as
from offlit.mutation.presence import why_nothing_is_copied
from offlit.source.clauses import Clause, leading_name
from offlit.source.outline import Outline

MAP_TYPES = ("to", "from", "tofrom", "alloc", "storage", "release", "delete")
_WITHOUT_COPY = {
    FaultKind.COPY_IN: {"to": "alloc", "tofrom": "from"},
    FaultKind.COPY_OUT: {"from": "alloc", "tofrom": "to"},
}
# What remains of a map that only ever copies in one direction.
_ONE_WAY = {
    "target enter data": {FaultKind.COPY_IN: {"to": "alloc", "tofrom": "alloc"}},
    "target exit data": {FaultKind.COPY_OUT: {"from": "release", "tofrom": "release"}},
}


def copy_faults(outline: Outline, index: int) -> Iterator[Fault]:
    directive = outline.directives[index]
    for clause in (each for each in directive.named("map") if not each.has_modifier("self")):
        for kind, weaker in _ONE_WAY.get(directive.name, _WITHOUT_COPY).items():
            if new_type := weaker.get(map_type(clause)):
                yield from _lost_copies(outline, index, clause, kind, new_type)
    for clause in directive.named("to", "from") if directive.name == "target update" else ():
        for number, item in enumerate(clause.items):
            texts = with_clause_as(outline, index, clause, clause.with_item_as(number, ""))
            what = f"{clause.name}({item})"
            yield Fault(FaultKind.UPDATE, what, f"{what} is dropped", outline, index, texts, clause)


def map_type(clause: Clause) -> str:
    return next(
        (word for word in map(leading_name, clause.modifiers) if word in MAP_TYPES), "tofrom"
    )


def with_map_type(clause: Clause, new_type: str) -> list[str]:
    return [*(word for word in clause.modifiers if leading_name(word) not in MAP_TYPES), new_type]


def _lost_copies(
    outline: Outline, index: int, clause: Clause, kind: FaultKind, new_type: str
) -> Iterator[Fault]:
    for number, item in enumerate(clause.items):
        weaker = clause.written(with_map_type(clause, new_type), [item])
        texts = with_clause_as(outline, index, clause, clause.with_item_as(number, weaker))
        description = f"{item} is not copied {'in' if kind is FaultKind.COPY_IN else 'out'}"
        proof = why_nothing_is_copied(outline, index, clause, item)
        yield Fault(kind, item, description, outline, index, texts, clause, proof=proof)
