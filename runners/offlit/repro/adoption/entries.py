"""The expectations that record what a new test showed, and no more. Pure."""

from collections.abc import Mapping, Sequence

from offlit.base.errors import UsageError
from offlit.base.versions import format_version
from offlit.engine.jobs import Job
from offlit.engine.records import Record
from offlit.verdicts.causes import steady_quote
from offlit.verdicts.kinds import BUILD_FAULTS, Verdict

# What lit will run, whichever were tried here.
_DEFAULT_LEVELS = ("O0", "O2")

Entry = dict[str, str | Sequence[str]]


def read_reasons(given: Sequence[str], failing: Sequence[str]) -> dict[str, str]:
    """`TOOLCHAIN=TEXT`, or the text alone where one toolchain fails."""
    reasons = {}
    for text in given:
        name, _, reason = text.partition("=")
        if name in failing:
            reasons[name] = reason
        elif len(failing) == 1:
            reasons[failing[0]] = text
    if missing := [name for name in failing if not reasons.get(name, "").strip()]:
        options = " ".join(f"--reason '{name}=...'" for name in missing)
        raise UsageError(
            "an expectation records a fault that someone has examined; say what the compiler "
            f"does, and which rule that breaks: {options}"
        )
    return reasons


def expectation_entries(
    failures: Sequence[tuple[Job, Record]], opts: Sequence[str], reasons: Mapping[str, str]
) -> list[tuple[str, Entry]]:
    """Each with its family's name."""
    groups: dict[tuple[object, ...], list[tuple[Job, Record]]] = {}
    for job, record in failures:
        key = (record.toolchain, record.device, record.verdict, _quote(record))
        groups.setdefault(key, []).append((job, record))
    entries = []
    for group in groups.values():
        job, record = group[0]
        toolchain, levels = job.target.toolchain, [each.opt for each, _ in group]
        verdicts = {run for _, each in group for run in each.runs} | {record.verdict}
        entry: Entry = {
            "tests": [record.test],
            "verdict": sorted(map(str, verdicts)) if len(verdicts) > 1 else str(record.verdict),
            "compiler": format_version(toolchain.version),
            "device": "" if record.verdict in BUILD_FAULTS else str(job.target.device.kind),
            "opt": [] if {*opts, *_DEFAULT_LEVELS} <= {*levels} else levels,
            "message": _quote(record),
            "reason": reasons[toolchain.name],
            "link": next(iter(job.test.reports), ""),
            "evidence": "observed",
        }
        entries.append((toolchain.family.name, {key: v for key, v in entry.items() if v}))
    return entries


def _quote(record: Record) -> str:
    diagnosed = record.verdict in BUILD_FAULTS - {Verdict.COMPILER_CRASH}
    return steady_quote(record.message) if diagnosed else ""
