"""A comparison as a document, in the order in which people should read it."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from offlit.base.document import Block, Bullets, Heading, Paragraph, Rows, Strong
from offlit.engine.records import Record
from offlit.reports.compare.changes import ChangeKind, is_bad_news
from offlit.reports.compare.comparison import Change, Comparison, PairComparison
from offlit.reports.compare.environment import Difference
from offlit.verdicts.causes import without_folders
from offlit.verdicts.kinds import Outcome, Verdict

TITLES = {
    ChangeKind.REGRESSION: "regressions",
    ChangeKind.LOST_EVIDENCE: "lost evidence",
    ChangeKind.CHANGED_FAILURE: "changed failures",
    ChangeKind.FLAKE: "flakes",
    ChangeKind.FIX: "fixes",
    ChangeKind.CHANGED_EVIDENCE: "other changes of evidence",
    ChangeKind.NEW: "new tests",
    ChangeKind.VANISHED: "vanished jobs",
    ChangeKind.REMOVED: "tests removed from the suite",
}
ROWS_OF_MINOR_TABLES = 20
_MINOR_KINDS = (
    ChangeKind.CHANGED_EVIDENCE,
    ChangeKind.NEW,
    ChangeKind.VANISHED,
    ChangeKind.REMOVED,
)
_COLUMNS_OF_A_VALUE = 200
# Faults that nothing announces come first.
_URGENCY = {
    Verdict.WRONG_RESULT: 0,
    Verdict.HOST_FALLBACK: 1,
    Verdict.IGNORED: 2,
    Verdict.SKIPPED: 4,
    Verdict.BUILT: 4,
    Verdict.UNPROVEN: 4,
    Verdict.PASS: 5,
}
_USUAL_URGENCY = 3


Group = tuple[bool, ChangeKind]


def conclusion_last(comparison: Comparison, in_full: bool) -> Iterator[Block]:
    """For a terminal or a log, where the eye is at the end."""
    files = {"old": comparison.old, "new": comparison.new}
    rows = [(name, str(file.path), file.header.started) for name, file in files.items()]
    yield Rows([("side", "file", "started"), *rows])
    yield from _sections(comparison, in_full)
    yield Heading("Summary")
    yield from _summary(comparison)
    yield from _warnings(comparison)
    yield Strong(_conclusion(comparison))


def conclusion_first(comparison: Comparison, in_full: bool) -> Iterator[Block]:
    """For a merge request or a CI job's page."""
    paths = dict.fromkeys(str(file.path) for file in (comparison.old, comparison.new))
    yield Heading(f"offlit: {' against '.join(paths)}", level=2)
    yield Strong(_conclusion(comparison))
    yield from _warnings(comparison)
    yield from _summary(comparison)
    yield from _sections(comparison, in_full)


def grouped_changes(comparison: Comparison) -> list[tuple[Group, dict[int, list[Change]]]]:
    """For each kind, and each pair's number, its changes. New silent wrong results go first."""
    groups: dict[Group, dict[int, list[Change]]] = defaultdict(lambda: defaultdict(list))
    for number, pair in enumerate(comparison.pairs):
        for change in sorted(pair.changes, key=_urgency):
            groups[change.is_silent, change.kind][number].append(change)
    order = itertools.product((True, False), ChangeKind)
    return [(group, groups[group]) for group in order if group in groups]


def _sections(comparison: Comparison, in_full: bool) -> Iterator[Block]:
    groups = grouped_changes(comparison)
    with_silent = {kind for (is_silent, kind), _ in groups if is_silent}
    for (is_silent, kind), by_pair in groups:
        title = TITLES[kind]
        if is_silent:
            title = f"silent wrong results: {title}"
        elif kind in with_silent and not title.startswith("other"):
            title = f"other {title}"
        is_cut = kind in _MINOR_KINDS and not (in_full or is_silent)
        yield Heading(f"{title.capitalize()} ({sum(map(len, by_pair.values()))})")
        for number, changes in by_pair.items():
            yield from _table_of_changes(comparison.pairs[number], changes, is_cut)
    if count := sum(len(pair.slowdowns or ()) for pair in comparison.pairs):
        yield Heading(f"Slowdowns ({count})")
        yield from _tables_of_slowdowns(comparison)
    yield Heading("Changes in the environment")
    yield from list(_tables_of_environment(comparison)) or [Paragraph("None.")]


def _summary(comparison: Comparison) -> Iterator[Block]:
    for pair in comparison.pairs:
        yield _caption(pair)
        yield Bullets(_tally(pair))


def _warnings(comparison: Comparison) -> Iterator[Block]:
    return (Strong(f"Warning: {warning}.") for warning in comparison.warnings)


def _tally(pair: PairComparison) -> list[str]:
    kinds = Counter(change.kind for change in pair.changes)
    counts = [f"{TITLES[kind]} {kinds[kind]}" for kind in ChangeKind if kinds[kind]]
    if pair.slowdowns is not None:
        counts.append(f"slowdowns {len(pair.slowdowns)}")
    lines = [f"changed: {', '.join(counts) or 'nothing'}"]
    if same := [f"{each} {pair.unchanged[each]}" for each in Verdict if pair.unchanged[each]]:
        lines.append(f"unchanged: {', '.join(same)}")
    if areas := pair.passing_areas():
        lines.append(f"areas in which all that ran now passes: {', '.join(areas)}")
    return lines


def _caption(pair: PairComparison) -> Strong:
    kinds = dict.fromkeys(side.device.evidence for side in (pair.old, pair.new) if side)
    return Strong(f"{pair.name} ({' against '.join(kinds)})")


def _conclusion(comparison: Comparison) -> str:
    failures = comparison.failures()
    counts = [f"{TITLES[kind]} {failures[kind]}" for kind in ChangeKind if failures[kind]]
    if counts:
        hint = " To compare a part on purpose, add --part." if _could_be_a_part(comparison) else ""
        return f"Failed: {', '.join(counts)}.{hint}"
    caveats = {
        "new silent wrong results": sum(change.is_silent for change in comparison.changes()),
        "new flakes": sum(map(_is_new_flake, comparison.changes())),
        "jobs left out": sum(c.kind is ChangeKind.VANISHED for c in comparison.changes()),
    }
    but = ", ".join(f"{what} {count}" for what, count in caveats.items() if count)
    return f"No regression and no lost evidence{but and f'. But there are: {but}'}."


def _could_be_a_part(comparison: Comparison) -> bool:
    lacks_jobs = any(change.fails and not change.new for change in comparison.changes())
    return lacks_jobs and comparison.new.header.complete


def _is_new_flake(change: Change) -> bool:
    old, new = change.old, change.new
    return change.kind is ChangeKind.FLAKE and new is not None and is_bad_news(old, new)


def _urgency(change: Change) -> int:
    result = _telling_side(change)
    return _URGENCY.get(result.verdict, _USUAL_URGENCY)


def _telling_side(change: Change) -> Record:
    """Of a fix, the fault that is gone; otherwise the present."""
    is_cured = change.kind is ChangeKind.FIX or (change.new and change.new.verdict is Verdict.PASS)
    result = (change.old if is_cured else None) or change.new or change.old
    assert result
    return result


def _table_of_changes(
    pair: PairComparison, changes: Sequence[Change], is_cut: bool
) -> Iterator[Block]:
    """Levels that changed alike share a row."""
    rows: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in changes:
        old, new = (side.verdict if side else "not run" for side in (change.old, change.new))
        rows[change.test, f"{old} -> {new}"].append(change)
    knows_suite = not pair.new or pair.new.file.header.suite is not None
    shown = [
        (test, ",".join(each.opt for each in alike), move, _explanation(alike[0], knows_suite))
        for (test, move), alike in itertools.islice(
            rows.items(), ROWS_OF_MINOR_TABLES if is_cut else None
        )
    ]
    yield _caption(pair)
    yield Rows([("test", "level", "change", "why"), *shown], has_remarks=True)
    if left_out := len(rows) - len(shown):
        yield Paragraph(f"And {left_out} more; --all lists them.")


def _explanation(change: Change, knows_suite: bool) -> str:
    result, old = _telling_side(change), change.old
    parts = []
    if change.new and result.verdict is not Verdict.PASS and result.message:
        parts.append(("was: " if result is old else "") + without_folders(result.message))
    if result is change.new:
        if result.differences and result.differences.first:
            first = result.differences.first[0]
            parts.append(f"expected {_line(first.expected)}, got {_line(first.actual)}")
        if old and old.verdict is result.verdict is not Verdict.FLAKY:
            parts.append(f"was: {without_folders(old.message)}")
        if result.expectation and result.outcome is Outcome.EXPECTED_FAILURE:
            parts.append(f"known: {result.expectation.origin}")
    if change.kind is ChangeKind.LOST_EVIDENCE and not change.new:
        parts.append("the new file holds only part of its run")
    elif change.kind is ChangeKind.VANISHED and change.fails and not knows_suite:
        parts.append("the new file does not say whether its suite has the test")
    if change.source_changed:
        parts.append("the test's source has changed")
    return "; ".join(parts)


def _line(text: str | None) -> str:
    return "no line" if text is None else f"'{text}'"


def _tables_of_slowdowns(comparison: Comparison) -> Iterator[Block]:
    for pair in comparison.pairs:
        if pair.slowdowns:
            rows = [
                (each.test, each.opt, f"{each.old_seconds:.2f} s -> {each.new_seconds:.2f} s")
                for each in pair.slowdowns
            ]
            yield _caption(pair)
            yield Rows([("test", "level", "fastest run"), *rows])


def _tables_of_environment(comparison: Comparison) -> Iterator[Block]:
    columns = ("what", "change")
    rows = [_row_of_difference(each) for each in comparison.environment]
    if changed := comparison.changed_tests:
        rows.append(("tests", f"{len(changed)} changed, such as {min(changed)}"))
    if rows:
        yield Rows([columns, *rows])
    for pair in comparison.pairs:
        if pair.environment:
            yield _caption(pair)
            yield Rows([columns, *map(_row_of_difference, pair.environment)])


def _row_of_difference(difference: Difference) -> tuple[str, str]:
    """Of a text, such as a simulator's profile, only the lines that differ."""
    old, new = ((value or "").split("\n") for value in (difference.old, difference.new))
    before, after = _only_in(old, new), _only_in(new, old)
    alike = sum(itertools.takewhile(bool, map(str.__eq__, before, after)))
    return difference.what, f"{_shortened(before, alike)} -> {_shortened(after, alike)}"


def _only_in(lines: Sequence[str], others: Sequence[str]) -> str:
    return "; ".join(line for line in lines if line not in others) or "(none)"


def _shortened(text: str, first_difference: int) -> str:
    if first_difference > _COLUMNS_OF_A_VALUE * 3 // 4:
        text = f"...{text[first_difference - _COLUMNS_OF_A_VALUE // 4 :]}"
    return text if len(text) <= _COLUMNS_OF_A_VALUE else f"{text[:_COLUMNS_OF_A_VALUE]}..."
