"""Tells what an investigation found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from offlit.base.document import Block, Bullets, Code, Heading, Paragraph, Rows
from offlit.engine.records import Record
from offlit.launches import LaunchReport, launch_table
from offlit.repro.investigation import Findings
from offlit.repro.trials import Trial
from offlit.repro.troubles import Recognised
from offlit.toolchains.devices import Kind
from offlit.verdicts.causes import cause
from offlit.verdicts.kinds import Verdict


@dataclass(frozen=True)
class Account:
    findings: Findings
    troubles: Sequence[Recognised]
    launches: Sequence[LaunchReport]

    def blocks(self) -> Iterator[Block]:
        yield from self.verdicts()
        yield from self.failures()
        yield from self.launch_blocks()
        yield from self.conclusions()

    def verdicts(self) -> Iterator[Block]:
        trials = self.findings.trials
        rows: dict[tuple[str, str], list[str]] = {}
        for trial in trials:
            rows.setdefault((trial.record.toolchain, trial.record.device), []).append(_cell(trial))
        levels = dict.fromkeys(f"-{trial.job.opt}" for trial in trials)
        body = [[*pair, *cells] for pair, cells in rows.items()]
        yield Rows([["toolchain", "device", *levels], *body])
        if any(trial.job.target.device.kind is Kind.SIM for trial in trials):
            yield Paragraph("sim is a simulated GPU: it runs the PTX, without a driver or a card.")
        yield from map(Paragraph, self.findings.notes)
        if unused := [trial for trial in trials if trial.is_right and _unlaunched(trial)]:
            names = sorted({name for trial in unused for name in _unlaunched(trial)})
            more = f" and {len(names) - 3} more" if len(names) > 3 else ""
            yield Paragraph(
                f"Regions that were never reached are untested: {', '.join(names[:3])}{more}."
            )

    def failures(self) -> Iterator[Block]:
        for trials in alike_failures(self.findings.trials):
            record = trials[0].record
            yield Heading(f"{record.verdict}: {', '.join(trial.name for trial in trials)}")
            yield from what_happened(record)
            if record.seed is not None and trials[0].varies:
                yield Paragraph(f"--seed {record.seed} replays this schedule.")

    def launch_blocks(self) -> Iterator[Block]:
        if self.launches:
            table = launch_table(self.launches)
            yield Heading("Launches")
            if table.rows:
                yield Rows([table.header, *table.rows])
            if table.notes:
                yield Bullets(table.notes)

    def conclusions(self) -> Iterator[Block]:
        for trouble in self.troubles:
            yield Heading(f"Known trouble: {', '.join(trouble.jobs)}")
            yield Paragraph(f"{trouble.title} {trouble.cure} {trouble.link}")
            if trouble.unmet_conditions:
                yield Bullets(trouble.unmet_conditions)
        explained = {job for trouble in self.troubles for job in trouble.jobs}
        for conclusion in self.findings.conclusions:
            if not explained.issuperset(conclusion.jobs):
                yield Heading(f"Where the fault lies: {', '.join(conclusion.jobs)}")
                yield Paragraph(conclusion.statement)
                yield Bullets(conclusion.evidence)


def what_happened(record: Record) -> Iterator[Block]:
    yield Paragraph(record.message)
    if record.differences:
        yield Code(record.differences.side_by_side())
    if record.details.strip():
        yield Code(record.details)


def alike_failures(trials: Sequence[Trial]) -> list[list[Trial]]:
    """What did not pass, with those together that have the same to say."""
    groups: dict[object, list[Trial]] = {}
    for trial in trials:
        record = trial.record
        if record.verdict is not Verdict.PASS:
            own = record.toolchain if record.details or record.differences else None
            groups.setdefault((record.verdict, cause(record.message), own), []).append(trial)
    alike: dict[object, list[Trial]] = {}
    for group in groups.values():
        first = group[0].record
        said = (first.verdict, cause(first.message), first.details, first.differences)
        alike.setdefault(said, []).extend(group)
    return list(alike.values())


def _cell(trial: Trial) -> str:
    if trial.verdict is Verdict.FLAKY:
        return f"{trial.verdict} ({trial.failures} of {len(trial.record.runs)} fail)"
    return trial.verdict


def _unlaunched(trial: Trial) -> set[str]:
    if not trial.job.test.is_foreign or not trial.job.target.has_launch_record:
        return set()
    return set(trial.record.kernels) - set(trial.record.launched)
