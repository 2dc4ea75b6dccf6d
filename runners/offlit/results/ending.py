"""How a run ends: what it prints last, and whether it was a success."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from offlit.base.terminal import printable, say
from offlit.engine.records import Record
from offlit.results.summary import (
    describe_job,
    fails_run,
    headline,
    is_unexpected,
    verdict_table,
)
from offlit.toolchains.devices import Kind
from offlit.verdicts.kinds import BUILD_FAULTS, UNJUDGED, Outcome, Verdict

_FULL_REPORTS = 5


def closing_report(
    records: Sequence[Record], reports_were_shown: bool, all_are_in: str = "lit -v"
) -> str:
    surprises = [record for record in records if is_unexpected(record)]
    parts = []
    if not reports_were_shown:
        parts += [
            f"---- {printable(record.name)}\n{describe_job(record)}".rstrip()
            for record in surprises[:_FULL_REPORTS]
        ]
        if len(surprises) > _FULL_REPORTS:
            parts.append(f"The first {_FULL_REPORTS} are shown in full; {all_are_in} shows all.")
    if surprises:
        parts.append("\n".join(["Unexpected:", *map(_surprise_line, surprises)]))
    if records:
        parts.append(verdict_table(records))
    return "".join(f"\n{part}\n" for part in parts)


def conclude(
    records: Sequence[Record], results: Path, parameters: Mapping[str, str], gap: str | None
) -> int:
    """Ends a run that was put together from stored jobs, and returns lit's status for it."""
    print(closing_report(records, reports_were_shown=False, all_are_in="`offlit report`"))
    print(printable(f"Results: {results}"), flush=True)
    if problem := problem_of_stored_run(records, parameters, gap):
        say("error", problem)
    lenient = allows_unexpected_pass(parameters)
    return int(bool(problem) or any(fails_run(record, lenient) for record in records))


def problem_of_stored_run(
    records: Sequence[Record], parameters: Mapping[str, str], gap: str | None
) -> str | None:
    build_only = is_build_only(parameters.get("device", "").split(","))
    return gap or why_evidence_is_lacking(records, build_only)


def allows_unexpected_pass(parameters: Mapping[str, str]) -> bool:
    return parameters.get("unexpected_pass") == "allow"


def is_build_only(device_names: Iterable[str]) -> bool:
    return any(name.strip().startswith(Kind.NONE) for name in device_names)


def why_evidence_is_lacking(records: Sequence[Record], build_only_was_asked: bool) -> str | None:
    """A reason to fail the run, though no job may be unexpected."""
    return why_unproven(records) or _why_nothing_was_judged(records, build_only_was_asked)


def why_unproven(records: Sequence[Record]) -> str | None:
    """No other job makes up for it: neither another toolchain's pass nor a known failure."""
    counts = Counter(
        f"{record.toolchain} on {record.device}"
        for record in records
        if record.verdict is Verdict.UNPROVEN or Verdict.UNPROVEN in record.runs
    )
    listed = ", ".join(f"{count} with {pair}" for pair, count in sorted(counts.items()))
    return f"nothing proves that the device was used in these jobs: {listed}" if counts else None


def _why_nothing_was_judged(records: Sequence[Record], build_only_was_asked: bool) -> str | None:
    verdicts = {record.verdict for record in records}
    if build_only_was_asked and verdicts - {Verdict.SKIPPED}:
        return None
    # Known refusals must not turn a run green whose programs never ran.
    if verdicts - UNJUDGED - (BUILD_FAULTS if Verdict.BUILT in verdicts else frozenset()):
        return None
    what = " or ".join(sorted(verdicts)) or "lost"
    hint = "; to only build, ask for -Ddevice=none" if Verdict.BUILT in verdicts else ""
    return f"nothing could be judged: every job is {what}{hint}"


def _surprise_line(record: Record) -> str:
    stale = "unexpected pass, " if record.outcome is Outcome.UNEXPECTED_PASS else ""
    return f"  {printable(record.name)}: {stale}{headline(record)}"
