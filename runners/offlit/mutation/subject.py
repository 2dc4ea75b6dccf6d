"""Finds what a test is about, the faults in it, and how near to it the other faults lie."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from offlit.mutation.directive_faults import faults_of_clause, faults_of_name, lost_implicit_copies
from offlit.mutation.faults import Fault, FaultKind, Nearness
from offlit.mutation.sources import Sources
from offlit.mutation.statement_faults import lost_statement, spoilt_call
from offlit.source.brackets import names_in
from offlit.source.clauses import LOOP_WORDS, Clause
from offlit.source.outline import Outline

_DATA_KINDS = (FaultKind.COPY_IN, FaultKind.COPY_OUT, FaultKind.UPDATE)
_DATA_WORDS = re.compile(r"(target|enter|exit|data|update|(declare_)?mapper)")
_LOOP_CLAUSES = frozenset(
    {"collapse", "schedule", "dist_schedule", "order", "ordered", "bind", "safelen", "simdlen"}
    | {"grainsize", "num_tasks", "partial", "full", "sizes", "permutation", "apply", "counts"}
)
_CHOOSES_DEVICE = re.compile(
    r"\b(if|device|device_type) ?\(|omp_\w*(default|initial)_device|omp_get_device_num"
    r"|OMP_(TARGET_OFFLOAD|AVAILABLE_DEVICES)",
    re.IGNORECASE,
)
_KEYWORDS = names_in(
    "omp pragma target declare begin end data map to from tofrom teams distribute parallel for do "
    "if int double float long const static std integer real call i j n"
)


@dataclass(frozen=True)
class _Place:
    """Where the spelling matches."""

    outline: Outline
    index: int
    match: re.Match[str]

    @property
    def part(self) -> Clause | None:
        """The clause or the word of a directive in which the match ends."""
        directive = self.outline.directives.get(self.index)
        if not directive:
            return None
        parts = (*directive.name_parts, *directive.clauses)
        return next((each for each in reversed(parts) if each.start < self.match.end()), parts[0])

    @property
    def is_in_name(self) -> bool:
        directive = self.outline.directives.get(self.index)
        return bool(directive and self.part in directive.name_parts)

    @property
    def is_name_of_end(self) -> bool:
        return self.is_in_name and self.outline.directives[self.index].name.startswith("end")

    @property
    def names(self) -> set[str]:
        """Of the statement; for a block of declarations, of all that it declares."""
        directive = self.outline.directives.get(self.index)
        is_block = directive and "declare" in directive.words
        indices = self.outline.reach(self.index) if is_block else [self.index]
        return names_in(" ".join(map(self.outline.text_at, indices))) - _KEYWORDS


class Subject:
    def __init__(self, sources: Sources, spelling: re.Pattern[str]) -> None:
        self._sources = sources
        places = (
            _Place(outline, index, match)
            for outline in sources.outlines
            for index, statement in outline.numbered()
            for match in spelling.finditer(statement.text)
        )
        self._places = [each for each in places if not each.is_name_of_end]
        settings = (f"{name}={value}" for name, value in sources.test.env)
        self._settings = [
            each for each in settings if spelling.search(each) or spelling.search(f"ENV: {each}")
        ]

    def own_faults(self) -> Iterator[Fault]:
        test, own_file = self._sources.test, self._sources.outlines[0]
        faults = [fault for place in self._places for fault in self._faults_at(place)]
        for setting in self._settings:
            what, effect = setting.partition("=")[0], f"{setting} is not set"
            faults.append(
                Fault(FaultKind.SUBJECT, what, effect, own_file, None, lost_setting=setting)
            )
        if test.refused_with:
            faults.append(_lost_breach(own_file, test.refused_with))
        return (replace(fault, nearness=Nearness.DIRECT) for fault in faults)

    def spare_faults(self) -> Iterator[Fault]:
        """Lost statements: on the device, and those on the host that spell the subject."""
        spelt = {(place.outline, place.index) for place in self._places}
        for outline in self._sources.outlines:
            for index, _ in outline.numbered():
                on_device = self._sources.is_on_device(outline, index)
                if (on_device or (outline, index) in spelt) and (
                    fault := lost_statement(outline, index)
                ):
                    nearness = self.nearness(fault) if on_device else Nearness.SAME_PROGRAM
                    yield replace(fault, nearness=nearness, is_spare=True)

    def nearness(self, fault: Fault) -> Nearness:
        if fault.kind is FaultKind.HOST:
            return self._nearness_of_host_fault(fault)
        # A subject that no statement spells, such as a library, lies in the other files.
        if not self._places and fault.outline is not self._sources.outlines[0]:
            return Nearness.SAME_CONSTRUCT
        return min((_nearness(p, fault) for p in self._places), default=Nearness.SAME_PROGRAM)

    def _faults_at(self, place: _Place) -> Iterator[Fault]:
        test, outline, index = self._sources.test, place.outline, place.index
        on_device = self._sources.is_on_device(outline, index)
        if place.is_in_name and place.part and place.part.name == "target" and not test.must_fail:
            yield from lost_implicit_copies(outline, index)
        elif place.is_in_name:
            yield from faults_of_name(test, outline, index)
        elif place.part:
            yield from faults_of_clause(test, outline, index, place.part, place.match[0])
        elif call := spoilt_call(outline, index, range(*place.match.span()), on_device):
            yield call
        elif on_device and "omp_" not in place.match[0].lower():
            yield from filter(None, [lost_statement(outline, index)])

    def _nearness_of_host_fault(self, fault: Fault) -> Nearness:
        """The launch record catches it whatever the test does, so it shows little of others."""
        for place in self._places:
            part = place.part
            is_here = (place.outline, place.index) == (fault.outline, fault.site)
            if is_here and part and part.name in ("device", "device_type"):
                return Nearness.DIRECT
        spelt = (*self._settings, *(place.match[0] for place in self._places))
        is_choice = any(_CHOOSES_DEVICE.search(f"{each}(") for each in spelt)
        return Nearness.SAME_CONSTRUCT if is_choice else Nearness.UNRELATED


def _nearness(place: _Place, fault: Fault) -> Nearness:
    outline, site = fault.outline, fault.site
    assert site is not None
    if outline is place.outline:
        if _is_direct(place, fault, site):
            return Nearness.DIRECT
        if site in _construct_of(place) or (
            fault.kind is FaultKind.LAST_ITERATION and place.index in outline.reach(site)
        ):
            return Nearness.SAME_CONSTRUCT
    function = outline.function_of(site)
    struck = names_in(fault.what) | {function.name if function else ""}
    return Nearness.SAME_VARIABLE if place.names & struck else Nearness.SAME_PROGRAM


def _is_direct(place: _Place, fault: Fault, site: int) -> bool:
    outline, part = place.outline, place.part
    if fault.kind is FaultKind.LAST_ITERATION:
        changed = outline.statements.index(next(iter(fault.new_texts)))
        shapes_loop = part.name in LOOP_WORDS | _LOOP_CLAUSES if part else True
        return site <= place.index <= changed and shapes_loop
    if site != place.index or not part:
        return False
    if place.is_in_name:
        return fault.kind in _DATA_KINDS and bool(_DATA_WORDS.match(part.name))
    return fault.clause == part


def _construct_of(place: _Place) -> range:
    """What the statement opens; for a plain one, the construct or function that holds it."""
    outline, index = place.outline, place.index
    if len(outline.reach(index)) > 1:
        return outline.reach(index)
    function = outline.function_of(index)
    holders = [outline.reach(each) for each in outline.around(index) if each in outline.directives]
    holders += [function.reach] if function and function.name != "main" else []
    return min(holders, key=len, default=outline.reach(index))


def _lost_breach(outline: Outline, macro: str) -> Fault:
    texts = {
        line: re.sub(rf"\b{macro}\b", f"NEVER_{macro}", line.text)
        for line in outline.everything
        if line.text.startswith(("#if", "#elif")) and macro in line.text
    }
    description = "the words that must be refused are not seen"
    return Fault(FaultKind.SUBJECT, macro, description, outline, None, texts, is_in_breach=True)
