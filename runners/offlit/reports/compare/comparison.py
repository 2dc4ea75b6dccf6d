"""Two sides in, everything that changed between them out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from offlit.base.errors import UsageError
from offlit.engine.records import Record
from offlit.reports.compare.changes import (
    ChangeKind,
    Circumstances,
    classify,
    fails,
    is_now_silently_wrong,
)
from offlit.reports.compare.environment import Difference, column_differences, run_differences
from offlit.reports.compare.pairing import (
    ComparedColumn,
    ask_for_sides,
    columns_of,
    is_left_out_by,
    pair_columns,
    select,
)
from offlit.reports.compare.slowdowns import Slowdown, find_slowdowns, is_same_real_gpu
from offlit.results.read import ResultsFile
from offlit.toolchains.devices import GPU_KINDS, Kind
from offlit.verdicts.kinds import Verdict

_NOT_JUDGED = (Verdict.SKIPPED, Verdict.ERROR)


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    test: str
    opt: str
    old: Record | None
    new: Record | None
    source_changed: bool
    # Whether it makes the exit status 1.
    fails: bool

    @property
    def is_silent(self) -> bool:
        """A wrong result, where there was none."""
        return is_now_silently_wrong(self.old, self.new)


@dataclass(frozen=True)
class PairComparison:
    """A column that has no partner is held against None."""

    old: ComparedColumn | None
    new: ComparedColumn | None
    changes: list[Change]
    unchanged: Counter[Verdict]
    environment: list[Difference]
    # None where times cannot be compared.
    slowdowns: list[Slowdown] | None

    @property
    def name(self) -> str:
        old, new = (side.name if side else "nothing" for side in (self.old, self.new))
        return old if old == new else f"{old} -> {new}"

    @property
    def is_simulated_against_real(self) -> bool:
        kinds = {side.device.kind for side in (self.old, self.new) if side}
        return Kind.SIM in kinds and not kinds.isdisjoint(GPU_KINDS)

    def passing_areas(self) -> list[str]:
        """The folders of the suite in which the new side passes all that it does not skip."""
        results = self.new.results.values() if self.new else ()
        seen = {(_area(result.test), result.verdict) for result in results}
        passing = {area for area, verdict in seen if verdict is Verdict.PASS}
        other = {area for area, verdict in seen if verdict not in (Verdict.PASS, Verdict.SKIPPED)}
        other.update(
            _area(change.test)
            for change in self.changes
            if not change.new and change.kind is not ChangeKind.REMOVED
        )
        return sorted(passing - other - {""})


@dataclass(frozen=True)
class Comparison:
    old: ResultsFile
    new: ResultsFile
    pairs: list[PairComparison]
    warnings: list[str]
    environment: list[Difference]
    changed_tests: frozenset[str]

    def changes(self) -> Iterator[Change]:
        return (change for pair in self.pairs for change in pair.changes)

    def failures(self) -> Counter[ChangeKind]:
        """The changes that decide the exit status."""
        return Counter(change.kind for change in self.changes() if change.fails)


def compare(
    old: ResultsFile,
    new: ResultsFile,
    old_choice: str | None = None,
    new_choice: str | None = None,
    *,
    is_strict: bool = False,
    is_part: bool = False,
) -> Comparison:
    """Give the same file twice to compare within it. Raises UsageError."""
    all_old = columns_of(old)
    all_new = all_old if new is old else columns_of(new)
    if new is old and None in (old_choice, new_choice):
        raise ask_for_sides(all_old)
    olds, news = select(all_old, old_choice, "--old"), select(all_new, new_choice, "--new")
    partners = pair_columns(olds, news)
    if all(before.results.keys().isdisjoint(after.results) for before, after in partners):
        raise UsageError(_nothing_in_common(*partners[0]))
    changed_tests = frozenset(
        name for name, test in new.tests.items() if old.tests.get(name, test).source != test.source
    )
    paired = {column for pair in partners for column in pair}
    lone_old, lone_new = ([c for c in side if c not in paired] for side in (olds, news))
    sides: list[tuple[ComparedColumn | None, ComparedColumn | None]] = [*partners]
    warnings = [*dict.fromkeys(old.gaps() + new.gaps())]
    sides += [(c, None) for c in lone_old if not is_left_out_by(new_choice, c, partners)]
    if old_choice is None and new_choice is None:
        sides += [(None, column) for column in lone_new]
    for path, lone in ((old.path, lone_old), (new.path, lone_new)):
        warnings += [f"{column.name} in {path} has nothing to be compared with" for column in lone]
    of_runs = Circumstances(
        new_run_is_short=not new.header.complete if is_part else bool(new.gaps()),
        new_suite=None if new.header.suite is None else frozenset(new.header.suite),
        part_was_asked_for=is_part,
    )
    pairs = [_compare_pair(*side, changed_tests, of_runs, is_strict) for side in sides]
    warnings += [warning for pair in pairs for warning in _warnings(pair)]
    environment = run_differences(old, new)
    return Comparison(old, new, pairs, warnings, environment, changed_tests)


def _compare_pair(
    old: ComparedColumn | None,
    new: ComparedColumn | None,
    changed_tests: frozenset[str],
    circumstances: Circumstances,
    is_strict: bool,
) -> PairComparison:
    environment, slowdowns = [], None
    if old and new:
        same_family = old.toolchain.family == new.toolchain.family
        circumstances = replace(
            circumstances,
            same_family_and_device=same_family and old.device.kind == new.device.kind,
            same_platform=same_family and _platform(old) == _platform(new),
        )
        environment = column_differences(old, new)
        if is_same_real_gpu(old, new):
            slowdowns = find_slowdowns(old, new, changed_tests)
    olds, news = (side.results if side else {} for side in (old, new))
    changes, unchanged = [], []
    for job, after in (dict.fromkeys(olds) | news).items():
        before = olds.get(job)
        if kind := classify(before, after, circumstances):
            failing = fails(kind, before, after, circumstances, is_strict=is_strict)
            changes.append(Change(kind, *job, before, after, job[0] in changed_tests, failing))
        elif after:
            unchanged.append(after.verdict)
    changes.sort(key=lambda change: (change.test, change.opt))
    return PairComparison(old, new, changes, Counter(unchanged), environment, slowdowns)


def _platform(column: ComparedColumn) -> tuple[str | None, ...]:
    """An upgrade of any of these may be what brings a known race."""
    device, target = column.device, column.target
    runtime = target.runtime.version if target.runtime else None
    return column.toolchain.version, runtime, device.driver, device.kind, target.arch


def _warnings(pair: PairComparison) -> Iterator[str]:
    old, new = pair.old, pair.new
    if not (old and new):
        return
    if pair.is_simulated_against_real:
        yield (
            f"{pair.name}: simulated against real; the simulator tests neither ptxas, the driver "
            "nor the hardware, so a change need not be the toolchain's"
        )
    elif old.device.kind != new.device.kind:
        yield (
            f"{pair.name}: the devices differ ({old.device.evidence} against "
            f"{new.device.evidence}), so a change need not be the toolchain's"
        )
    elif old.device.kind in GPU_KINDS and pair.slowdowns is None:
        yield f"{pair.name}: these are two different GPUs, so times are not compared"
    if _levels(old) != _levels(new):
        yield f"{pair.name}: the levels differ ({_levels(old)} against {_levels(new)})"
    if not any(
        before.verdict not in _NOT_JUDGED and after.verdict not in _NOT_JUDGED
        for job, before in old.results.items()
        if (after := new.results.get(job))
    ):
        yield f"{pair.name}: no job was judged on both sides"


def _nothing_in_common(old: ComparedColumn, new: ComparedColumn) -> str:
    sides = [
        f"{side.name} in {side.file.path} ran "
        + (f"{min(side.results)[0]} and so on, at {_levels(side)}" if side.results else "nothing")
        for side in (old, new)
    ]
    return f"the two sides have no job in common: {'; '.join(sides)}"


def _levels(column: ComparedColumn) -> str:
    return ",".join(sorted({opt for _, opt in column.results})) or "none"


def _area(test: str) -> str:
    return test.rpartition("/")[0]
