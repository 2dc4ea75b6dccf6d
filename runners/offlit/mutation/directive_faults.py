"""The directive, clause or modifier that a test is about, dropped or damaged.

What a conforming compiler may ignore unseen, such as `simd`, `schedule` or `close`, is left alone.
"""

import re
from collections.abc import Iterator

from offlit.mutation.copy_faults import map_type, with_map_type
from offlit.mutation.faults import (
    Fault,
    FaultKind,
    Race,
    rewritten,
    with_clause_as,
    without_directive,
)
from offlit.mutation.sharing_faults import names_host
from offlit.source.brackets import split, squeezed
from offlit.source.clauses import Clause, Directive, leading_name
from offlit.source.outline import Outline
from offlit.suite.header import Test

_DROPPED_DIRECTIVES = {
    **dict.fromkeys(("target data", "target enter data", "target exit data"), Race.NONE),
    **dict.fromkeys(("tile", "reverse", "interchange", "stripe", "fuse"), Race.NONE),
    **dict.fromkeys(("declare variant", "declare mapper", "metadirective"), Race.NONE),
    **dict.fromkeys(("begin metadirective", "dispatch"), Race.NONE),
    **dict.fromkeys(("atomic", "critical", "barrier", "ordered"), Race.DEVICE),
    **dict.fromkeys(("single", "masked", "master", "threadprivate", "groupprivate"), Race.DEVICE),
    **dict.fromkeys(("taskwait", "taskgroup", "cancel"), Race.HOST),
}
# The directive cannot do without them, or they only say which kind it is.
_PART_OF_THE_NAME = frozenset(
    {"sizes", "permutation", "match", "doacross", "threads", "update", "capture", "compare"}
)
_DROPPED_CLAUSES = {
    **dict.fromkeys(("num_teams", "thread_limit", "num_threads", "filter"), Race.NONE),
    **dict.fromkeys(("use_device_ptr", "use_device_addr", "has_device_addr"), Race.NONE),
    **dict.fromkeys(("copyin", "copyprivate", "defaultmap", "initializer"), Race.NONE),
    **dict.fromkeys(("when", "otherwise", "adjust_args", "device"), Race.NONE),
    "depend": Race.HOST,
}
_NEGATED_CLAUSES = ("if", "final", "novariants", "nocontext")
_DROPPED_MODIFIERS = ("always", "mapper", "conditional")
_OTHER_SCAN = {"inclusive": "exclusive", "exclusive": "inclusive"}


def faults_of_name(test: Test, outline: Outline, index: int) -> Iterator[Fault]:
    directive = outline.directives[index]
    name = "cancel" if directive.words[0] == "cancel" else directive.name
    if name == "scan":
        for clause in directive.named(*_OTHER_SCAN):
            yield _changed(outline, index, clause, f"{_OTHER_SCAN[clause.name]}({clause.argument})")
    elif (
        name == "declare reduction"
        and len(parts := split(directive.argument, " ?(?<!:):(?!:)")) > 2
    ):
        part = directive.name_parts[-1]
        text = f"{part.name}({parts[0]} : {parts[1]} : omp_out = omp_in)"
        yield _changed(outline, index, part, text, "combiner")
    elif test.must_fail or (name in _DROPPED_DIRECTIVES and not _must_stay(directive)):
        texts, race = without_directive(outline, index), _DROPPED_DIRECTIVES.get(name, Race.NONE)
        what = "directive"
        yield Fault(
            FaultKind.SUBJECT, what, f"`{name}` is dropped", outline, index, texts, race=race
        )


def lost_implicit_copies(outline: Outline, index: int) -> Iterator[Fault]:
    """Where a region has no such variable, the program stays the same."""
    directive = outline.directives[index]
    if directive.is_region and not directive.named("map", "defaultmap"):
        for category in ("aggregate", "scalar"):
            text = directive.with_clause_added(f"defaultmap(alloc: {category})")
            description = f"no {category} is copied implicitly"
            texts = rewritten(outline, index, text)
            what = f"implicit-{category}"
            yield Fault(FaultKind.SUBJECT, what, description, outline, index, texts, is_spare=True)


def faults_of_clause(
    test: Test, outline: Outline, index: int, clause: Clause, spelt: str
) -> Iterator[Fault]:
    """`spelt` is the part of the directive that the feature's spelling matched."""
    directive = outline.directives[index]
    droppable = (*_DROPPED_MODIFIERS, *(["present"] if test.must_fail else []))
    modifiers = [each for each in clause.modifiers if leading_name(each) in droppable]
    spelt_modifiers = [each for each in modifiers if leading_name(each) in spelt.lower()]
    if spelt_modifiers and clause.name != "defaultmap":
        kept = [each for each in clause.modifiers if each not in spelt_modifiers]
        text = clause.written(kept, clause.items)
        yield _changed(outline, index, clause, text, leading_name(spelt_modifiers[0]))
    elif clause.name in {*_PART_OF_THE_NAME, *_OTHER_SCAN} or directive.name == "ordered":
        yield from faults_of_name(test, outline, index)
    elif clause.has_modifier("inscan"):
        for inner in outline.reach(index):
            if inner in outline.directives and outline.directives[inner].name == "scan":
                yield from faults_of_name(test, outline, inner)
    elif (damaged := _damaged(outline, directive, clause, spelt)) is not None:
        yield _changed(outline, index, clause, damaged)
    elif _can_be_missed(test, directive, clause):
        yield _changed(outline, index, clause, "")
    elif test.must_fail:
        yield from faults_of_name(test, outline, index)


def _damaged(outline: Outline, directive: Directive, clause: Clause, spelt: str) -> str | None:
    if clause.name in _NEGATED_CLAUSES:
        negation = ".not. " if outline.is_fortran else "!"
        return clause.written(clause.modifiers, [f"{negation}({', '.join(clause.items)})"])
    if clause.name == "linear" and re.fullmatch(r"[\w, ]+(:[-+*\w ]+)?", clause.argument):
        names, _, step = clause.argument.partition(":")
        return f"linear({names}: ({step or 1}) + 1)"
    if clause.name == "is_device_ptr" and directive.is_region:
        # Without the clause, a pointer to no mapped storage would keep its value too.
        return f"map(alloc: {clause.argument})"
    # The subject must be the type, and not the items. Types that copy have faults of their own.
    if clause.name != "map" or not re.search(rf"{map_type(clause)}[\w\s,]*:?\s*$", spelt, re.I):
        return None
    match map_type(clause):
        case "delete":
            return clause.written(with_map_type(clause, "release"), clause.items)
        case "release":
            return ""
        case "alloc" | "storage" if directive.name == "target enter data":
            return ""
        case "alloc" | "storage":
            return clause.written(with_map_type(clause, "tofrom"), clause.items)
    return None


def _can_be_missed(test: Test, directive: Directive, clause: Clause) -> bool:
    if clause.name == "defaultmap":
        return test.must_fail or not re.match(r"none|default|present", clause.argument, re.I)
    if clause.name == "device":
        is_another = names_host(clause) or "multi-device" in " ".join(test.requires)
        return test.must_fail or (is_another and not clause.has_modifier("ancestor"))
    if clause.name in ("allocate", "align"):
        return clause.name == "align" or clause.has_modifier("align")
    if clause.name == "default":
        return "metadirective" in directive.words
    return clause.name in _DROPPED_CLAUSES and directive.words[0] not in ("depobj", "taskwait")


def _must_stay(directive: Directive) -> bool:
    """A named mapper is needed to build; an aligned read or write is atomic anyway."""
    is_named_mapper = directive.name == "declare mapper" and re.match(
        r"(?!default\b)\w+ ?:(?!:)", directive.argument
    )
    return bool(is_named_mapper or directive.named("read", "write", "task_reduction"))


def _changed(outline: Outline, index: int, clause: Clause, text: str, what: str = "") -> Fault:
    old = outline.text_at(index)[clause.start : clause.end]
    description = f"{old} becomes {text}" if text else f"{old} is dropped"
    texts = with_clause_as(outline, index, clause, text)
    race = _DROPPED_CLAUSES.get(clause.name, Race.NONE)
    what = what or squeezed(old)
    return Fault(FaultKind.SUBJECT, what, description, outline, index, texts, clause, race=race)
