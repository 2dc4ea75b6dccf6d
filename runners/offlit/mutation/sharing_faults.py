"""Dropped reductions and privatisations, and regions that stay on the host."""

import re
from collections.abc import Iterator

from offlit.mutation.faults import Fault, FaultKind, Race, rewritten, with_clause_as
from offlit.source.clauses import Clause, Directive, leading_name
from offlit.source.outline import Outline

_TAKES_SHARED = frozenset({"parallel", "teams", "task", "taskloop"})
_HAS_THREADS = frozenset({"parallel", "teams", "for", "do", "sections", "loop", "scope"})
# A condition that the compiler can fold would take the kernel out of the program.
_FALSE_IN_C = '*(const volatile char *)""'
_FALSE_IN_FORTRAN = "command_argument_count() < 0"


def reduction_faults(outline: Outline, index: int) -> Iterator[Fault]:
    directive = outline.directives[index]
    for clause in directive.named("reduction", "in_reduction"):
        # These do not build without their partners.
        if clause.has_modifier("inscan"):
            continue
        for number, item in enumerate(clause.items):
            has_threads = clause.name == "reduction" and _HAS_THREADS & set(directive.words)
            if has_threads:
                instead = _shared(directive, leading_name(item))
                race = Race.NONE if _turns_firstprivate(outline, directive, item) else Race.DEVICE
            elif re.fullmatch(r"\w+", item):
                # Lanes and tasks may all run in one thread, where sharing would do no harm.
                instead, race = f"{'' if 'simd' in directive.words else 'first'}private", Race.NONE
                instead += f"({item})"
            else:
                continue
            texts = with_clause_as(outline, index, clause, clause.with_item_as(number, instead))
            description = f"{item} is not reduced"
            yield Fault(
                FaultKind.REDUCTION, item, description, outline, index, texts, clause, race=race
            )


def privatisation_faults(outline: Outline, index: int) -> Iterator[Fault]:
    directive = outline.directives[index]
    for clause in directive.named("private", "firstprivate", "lastprivate"):
        for number in range(len(clause.items)):
            yield from _faults_of_private_item(outline, index, clause, number)


def host_fault(outline: Outline, index: int) -> Fault | None:
    """None for a region that may be meant for the host."""
    directive = outline.directives[index]
    conditions = [c for c in directive.named("if") if not c.modifiers or c.has_modifier("target")]
    if not directive.is_region or conditions or any(map(names_host, directive.named("device"))):
        return None
    never = _FALSE_IN_FORTRAN if outline.is_fortran else _FALSE_IN_C
    if directive.text.startswith("_Pragma"):
        never = never.replace('"', r"\"")
    texts = rewritten(outline, index, directive.with_clause_added(f"if(target: {never})"))
    return Fault(FaultKind.HOST, "region", "the region stays on the host", outline, index, texts)


def names_host(device: Clause) -> bool:
    return bool(re.search(r"ancestor|initial|host", device.argument, re.IGNORECASE))


def _faults_of_private_item(
    outline: Outline, index: int, clause: Clause, number: int
) -> Iterator[Fault]:
    directive, item = outline.directives[index], clause.items[number]
    is_twice_private = directive.lists(item, "firstprivate") and directive.lists(
        item, "lastprivate"
    )

    def fault(kind: FaultKind, effect: str, instead: str, race: Race, proof: str = "") -> Fault:
        instead = clause.with_item_as(number, "" if is_twice_private else instead)
        texts = with_clause_as(outline, index, clause, instead)
        what = f"{clause.name}({item})"
        return Fault(kind, what, f"{item} {effect}", outline, index, texts, clause, "", race, proof)

    if clause.name == "lastprivate":
        yield fault(FaultKind.PRIVATISATION, "gets no last value", f"private({item})", Race.NONE)
        return
    if clause.name == "firstprivate" and not _is_constant(outline, item):
        yield fault(FaultKind.COPY_IN, "gets no first value", f"private({item})", Race.NONE)
    # `allocate` is for private variables only.
    if directive.lists(item, "allocate"):
        return
    if clause.name == "private" or (_is_written(outline, index, item) and not is_twice_private):
        instead = _shared(directive, item)
        if directive.is_region and not directive.lists(item, "map"):
            instead += f" map(tofrom: {item})"
        race = Race.NONE if directive.is_region else Race.DEVICE
        proof = "it is a loop counter, and private anyway" if _counts(outline, index, item) else ""
        yield fault(FaultKind.PRIVATISATION, "is shared", instead.strip(), race, proof)


def _shared(directive: Directive, name: str) -> str:
    """The clause, where leaving it out would not make the variable shared."""
    words = set(directive.words)
    is_needed = directive.named("default") or words & {"task", "taskloop"}
    return f"shared({name})" if is_needed and words & _TAKES_SHARED else ""


def _turns_firstprivate(outline: Outline, directive: Directive, item: str) -> bool:
    is_scalar = re.fullmatch(r"\w+", item) and not re.search(rf"\b{item} ?[(\[]", outline.text)
    return bool(is_scalar) and directive.is_region and not directive.lists(item, "map")


def _is_constant(outline: Outline, name: str) -> bool:
    declared = rf"(\b(const|constexpr|auto)\b[^;(]*|intent ?\(in\).*::.*)\b{re.escape(name)}\b"
    heads = (re.sub(r"=[^,]*", "", each.text) for each in outline.statements)
    return any(re.search(declared, head, re.IGNORECASE) for head in heads)


def _is_written(outline: Outline, index: int, name: str) -> bool:
    parts = r"(?: ?(?:\[.*?\]|\(.*?\)|[.%] ?\w+))*"
    word = rf"\b{re.escape(name)}\b"
    writes = re.compile(rf"{word}{parts} ?(?:[-+*/|&^]?=(?!=)|\+\+|--)|(?:\+\+|--){word}", re.I)
    return any(writes.search(outline.text_at(each)) for each in outline.reach(index)[1:])


def _counts(outline: Outline, index: int, name: str) -> bool:
    """Of the construct's own loop; in Fortran, of any loop that its threads or tasks run."""
    directive = outline.directives[index]
    # The counter of a simd loop would be linear, and so be copied out.
    if not {"simd", "loop"}.isdisjoint(directive.words):
        return False
    heads = [index + 1] if directive.has_loop else []
    if outline.is_fortran and _TAKES_SHARED & set(directive.words):
        heads += [each for each in outline.reach(index) if _holder(outline, each) == index]
    head = re.compile(rf"(?:for ?\(|do ){re.escape(name)} ?=", re.IGNORECASE)
    return any(head.match(outline.text_at(each)) for each in heads)


def _holder(outline: Outline, index: int) -> int | None:
    return next((each for each in outline.around(index) if each in outline.directives), None)
