"""Words for people: one job's report, and the table that ends a run."""

import textwrap
from collections import Counter
from collections.abc import Sequence

from offlit.base.terminal import format_table, printable
from offlit.engine.records import Record
from offlit.verdicts.kinds import Outcome, Verdict


def headline(record: Record) -> str:
    return printable(f"{record.verdict}: {record.message}")


def describe_job(record: Record) -> str:
    parts = [headline(record)]
    if differences := record.differences:
        parts.append(differences.side_by_side())
    if record.details.strip():
        parts.append(textwrap.indent(record.details, "  "))
    if len(record.runs) > 1 and record.verdict is not Verdict.FLAKY:
        parts.append(f"Steady: {record.runs[0]} in each of {len(record.runs)} runs.")
    if record.seed is not None and record.verdict is not Verdict.PASS:
        parts.append(f"Simulated, not a GPU's result. -Dseed={record.seed} replays this schedule.")
    if known := record.expectation:
        verdicts = " or ".join(known.verdicts)
        lead = {
            Outcome.EXPECTED_FAILURE: f"Expected by {known.origin}",
            Outcome.UNEXPECTED_PASS: f"If this is a fix, narrow or remove {known.origin}, "
            f"which expects {verdicts}",
        }.get(record.outcome, f"This is not the {verdicts} that {known.origin} expects")
        parts.append(f"{lead} ({known.evidence}): {known.reason} {known.link}".rstrip())
    if script := record.reproduce:
        parts.append(f"To reproduce:\n{script}")
    return printable("\n\n".join(parts)) + "\n"


def verdict_table(records: Sequence[Record]) -> str:
    """A row for each toolchain and device: devices are never added together."""
    alike = Counter((r.toolchain, r.device, r.verdict, r.outcome) for r in records)
    counts = Counter[tuple[str, str, Verdict]]()
    surprises = Counter[tuple[str, str]]()
    for (toolchain, device, verdict, outcome), count in alike.items():
        counts[toolchain, device, verdict] += count
        surprises[toolchain, device] += count * outcome.is_unexpected
    verdicts = [verdict for verdict in Verdict if any(verdict is key[2] for key in counts)]
    rows = [["toolchain", "device", *verdicts, "unexpected"]]
    for pair in sorted(surprises):
        cells = [str(counts[*pair, verdict] or "-") for verdict in verdicts]
        rows.append([*pair, *cells, str(surprises[pair])])
    return format_table(rows, left_aligned=2)


def is_unexpected(record: Record) -> bool:
    return record.outcome.is_unexpected


def fails_run(record: Record, allow_unexpected_pass: bool) -> bool:
    if record.outcome is Outcome.UNEXPECTED_PASS:
        return not allow_unexpected_pass
    return record.outcome is Outcome.UNEXPECTED_FAILURE
