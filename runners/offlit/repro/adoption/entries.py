"""The expectations that record what a new test showed, and no more. Pure."""

from collections.abc import Mapping, Sequence

from offlit.base.errors import UsageError
from offlit.base.versions import format_version
from offlit.bugs.entries import Entry, Observation, observe, observed_entry
from offlit.engine.jobs import Job
from offlit.engine.parameters import DEFAULT_LEVELS
from offlit.engine.records import Record
from offlit.verdicts.kinds import BUILD_FAULTS, Verdict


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
    groups: dict[tuple[str, str, Observation], list[Job]] = {}
    for job, record in failures:
        # Only a diagnostic is steady enough to quote in an entry that every machine reads.
        message = "" if record.verdict is Verdict.COMPILER_CRASH else record.message
        seen = observe(record.verdict, message, record.runs)
        groups.setdefault((record.toolchain, record.device, seen), []).append(job)
    entries = []
    for (*_, seen), jobs in groups.items():
        test, target, levels = jobs[0].test, jobs[0].target, [job.opt for job in jobs]
        selectors: Entry = {
            "compiler": format_version(target.toolchain.version),
            "device": "" if BUILD_FAULTS.issuperset(seen.verdicts) else target.device.kind,
            # lit will run the default levels, whichever were tried here.
            "opt": [] if {*opts, *DEFAULT_LEVELS} <= {*levels} else levels,
        }
        reason, link = reasons[target.toolchain.name], next(iter(test.reports), "")
        entry = observed_entry(test.name, seen, selectors, reason, link)
        entries.append((target.toolchain.family.name, entry))
    return entries
