"""All the faults of a test, each with a name that outlasts edits elsewhere. Runs nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from offlit.mutation.copy_faults import copy_faults
from offlit.mutation.faults import Fault, FaultKind
from offlit.mutation.loop_faults import loop_faults
from offlit.mutation.sharing_faults import host_fault, privatisation_faults, reduction_faults
from offlit.mutation.sources import Sources
from offlit.mutation.subject import Subject
from offlit.source.brackets import squeezed
from offlit.source.outline import Outline
from offlit.suite.features import Feature

_WHAT_COLUMNS = 48


def faults_of(sources: Sources, catalogue: Mapping[str, Feature]) -> list[Fault]:
    test = sources.test
    # A program that must abort is not meant to reach its results.
    outlines = () if test.must_fail else sources.outlines
    faults = [fault for outline in outlines for fault in _common_faults(sources, outline)]
    if feature := catalogue.get(test.covers[0] if test.covers else ""):
        subject = Subject(sources, feature.spelling)
        faults = [replace(fault, nearness=subject.nearness(fault)) for fault in faults]
        faults += [*subject.own_faults(), *subject.spare_faults()]
    distinct: dict[str, Fault] = {}
    for fault in filter(_leaves_conditions_whole, faults):
        first = distinct.setdefault(fault.digest, fault)
        distinct[fault.digest] = replace(first, nearness=min(first.nearness, fault.nearness))
    return list(
        _named(sorted(distinct.values(), key=lambda each: list(FaultKind).index(each.kind)))
    )


def _common_faults(sources: Sources, outline: Outline) -> Iterator[Fault]:
    test = sources.test
    stays_on_host = test.launches == 0 and any(d.is_region for d in outline.directives.values())
    may_share = stays_on_host or test.needs_unified_memory or "shared-memory" in test.requires
    for index in outline.directives:
        if not may_share:
            yield from copy_faults(outline, index)
        yield from reduction_faults(outline, index)
        yield from privatisation_faults(outline, index)
        if not stays_on_host and (fault := host_fault(outline, index)):
            yield fault
    on_device = [index for index, _ in outline.numbered() if sources.is_on_device(outline, index)]
    yield from loop_faults(outline, on_device)


def _leaves_conditions_whole(fault: Fault) -> bool:
    """A statement with an #if in its middle cannot be written on one line."""
    starts = [each.start for each in fault.outline.everything]
    return not any(old.start < start < old.end for old in fault.new_texts for start in starts)


def _named(faults: list[Fault]) -> Iterator[Fault]:
    seen: Counter[str] = Counter()
    for fault in faults:
        name = f"{fault.kind}:{squeezed(fault.what).rstrip(';')[:_WHAT_COLUMNS]}{_place(fault)}"
        seen[name] += 1
        yield replace(fault, id=name if seen[name] == 1 else f"{name}#{seen[name]}")


def _place(fault: Fault) -> str:
    if fault.site is None:
        return ""
    function = fault.outline.function_of(fault.site)
    directive = fault.outline.directives.get(fault.site)
    parts = (function.name if function else "", "-".join(directive.words if directive else ()))
    return "@" + "/".join(filter(None, parts))
