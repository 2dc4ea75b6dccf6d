"""What `offlit mutate` prints."""

from collections import Counter
from collections.abc import Mapping, Sequence

from offlit.base.terminal import format_table
from offlit.mutation.examination import Examined, Fate, FaultResult, Standing
from offlit.mutation.faults import Fault, FaultKind, Nearness

_ALL = "all"


def count_fates(examined: Sequence[Examined]) -> dict[str, dict[str, int]]:
    """For each kind of fault, and for all. Tests that are not finished do not count."""
    results = [r for each in examined if each.standing is not Standing.UNRUN for r in each.results]
    counts = Counter((result.fault.kind, result.fate) for result in results)
    table = {str(kind): {str(fate): counts[kind, fate] for fate in Fate} for kind in FaultKind}
    return {**table, _ALL: {fate: sum(row[fate] for row in table.values()) for fate in Fate}}


def percent_caught(counts: Mapping[str, int]) -> float | None:
    judged = counts[Fate.CAUGHT] + counts[Fate.MISSED]
    return 100 * counts[Fate.CAUGHT] / judged if judged else None


def share_caught(examined: Sequence[Examined]) -> float | None:
    return percent_caught(count_fates(examined)[_ALL])


def format_percent(percent: float | None) -> str:
    """Rounded down, so that a share that fails never looks like one that passes."""
    return "-" if percent is None else f"{int(percent * 10) / 10:.1f}%"


def describe_fault(fault: Fault) -> str:
    return f"{fault.id}  ({fault.outline.name}:{fault.line}: {fault.description})"


def describe_test(examined: Examined, verbose: bool) -> str:
    if examined.standing is Standing.UNRUN:
        return f"{examined.test}: unrun"
    if examined.standing is Standing.PASSES_NOWHERE:
        verdicts = ", ".join(dict.fromkeys(each.verdict for each in examined.originals))
        return f"{examined.test}: passes nowhere ({verdicts})"
    counts = count_fates([examined])[_ALL]
    judged = counts[Fate.CAUGHT] + counts[Fate.MISSED]
    shown = [r for r in examined.results if verbose or r.fate in (Fate.MISSED, Fate.INVALID)]
    head = f"{examined.test}: {counts[Fate.CAUGHT]} of {judged} caught; {_subject(examined)}"
    return "\n".join([head, *(f"  {_describe_result(each)}" for each in shown)])


def summary(examined: Sequence[Examined]) -> str:
    rows = [["mutation", *Fate, "share"]]
    for kind, counts in count_fates(examined).items():
        rows.append([kind, *map(str, counts.values()), format_percent(percent_caught(counts))])
    standings = Counter(each.standing for each in examined)
    catching = Counter(e.nearness for e in examined if e.standing is Standing.CATCHES_SUBJECT)
    how = ", ".join(f"{catching[each]} {each.label}" for each in Nearness if catching[each])
    tests = [
        [
            "tests that catch a mutation in their subject",
            Standing.CATCHES_SUBJECT,
            how and f"({how})",
        ],
        ["tests that do not", Standing.MISSES_SUBJECT, ""],
        ["tests that pass nowhere, and so are not mutated", Standing.PASSES_NOWHERE, ""],
        ["tests with no stored result", Standing.UNRUN, ""],
    ]
    lines = [
        f"{label}: {standings[Standing(standing)]} {note}".rstrip()
        for label, standing, note in tests
        if standings[Standing(standing)] or standing is not Standing.UNRUN
    ]
    return "\n".join([format_table(rows, left_aligned=1), "", *lines])


def _subject(examined: Examined) -> str:
    if examined.nearness is None:
        return "NO MUTATION IN ITS SUBJECT could be tried (see COVERS, and the feature's spelling)"
    if examined.standing is Standing.MISSES_SUBJECT:
        return f"MISSES ITS SUBJECT ({examined.nearness.label})"
    return f"subject caught ({examined.nearness.label})"


def _describe_result(result: FaultResult) -> str:
    line = f"{result.fate} {describe_fault(result.fault)}"
    if result.fate is Fate.MISSED:
        return f"{line} on {', '.join(each.configuration for each in result.attempts)}"
    if result.fate in (Fate.CAUGHT, Fate.INVALID):
        last = result.attempts[-1]
        why = f": {last.message}" if result.fate is Fate.INVALID else ""
        return f"{line} {last.verdict} on {last.configuration}{why}"
    return f"{line} {result.reason}".rstrip()
