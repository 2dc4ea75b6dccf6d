"""The one way through a job: build, run, judge, hold against the expectations, record."""

import hashlib
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from offlit.base.limits import Limits
from offlit.base.process import Completed
from offlit.bugs.expectations import hold_against
from offlit.engine import command_lines, judge, steps
from offlit.engine.evidence.executions import Region
from offlit.engine.evidence.verdict import RIGHT_BUT, judge_launches, with_fallback_note
from offlit.engine.filecheck import judge_checked_output, run_filecheck
from offlit.engine.jobs import Job
from offlit.engine.privacy.shell_values import ShellValues
from offlit.engine.products.oracle import Oracle
from offlit.engine.records import Record, Step, expectation_record
from offlit.engine.reference import Reference, References
from offlit.engine.shell_script import reproduction_script
from offlit.toolchains.devices import DEFAULT_SEED, Kind
from offlit.verdicts.kinds import RUN_FAULTS, Finding, Outcome, Verdict

# Runs of a binary that fails unexpectedly, before the failure counts as steady.
RUNS_TO_CONFIRM = 3


@dataclass(frozen=True)
class Context:
    """What the jobs of one run share."""

    scratch: Path
    limits: Limits
    filecheck: str | None = None
    repeat: int = 1
    seed: int = DEFAULT_SEED
    keep_files: bool = False
    # After a failure at run time, go on to this many runs, each with a new seed, to get its rate.
    runs_for_rate: int = 0
    # For jobs in another scratch folder that share a run's references.
    references: Path | None = None


class Steps(Protocol):
    """Where a job's evidence comes from: from doing the work here, or from a record of it."""

    def prepare_reference(self) -> None: ...

    def reference(self) -> Reference: ...

    def build(self) -> steps.Build: ...

    def run(self, seed: int, *, recorded: bool = True) -> steps.Run: ...

    def can_run_again(self) -> bool: ...

    def locate(self, regions: Sequence[Region]) -> dict[str, str]: ...


class LocalSteps:
    def __init__(self, job: Job, context: Context) -> None:
        self.directory = job_directory(job, context)
        self._job = job
        self._limits = context.limits
        self._references = references_of(context)
        self._places: dict[frozenset[str], dict[str, str]] = {}

    def prepare_reference(self) -> None:
        self._references.prepare(self._job.target, self._job.test)

    def reference(self) -> Reference:
        return self._references.get(self._job.target, self._job.test)

    def build(self) -> steps.Build:
        job = self._job
        return steps.build(job.target, job.test, job.opt, self.directory, self._limits)

    def run(self, seed: int, *, recorded: bool = True) -> steps.Run:
        target, test = self._job.target, self._job.test
        return steps.run(target, test, self.directory, self._limits, seed, recorded=recorded)

    def can_run_again(self) -> bool:
        return True

    def locate(self, regions: Sequence[Region]) -> dict[str, str]:
        job, symbols = self._job, frozenset(region.symbol for region in regions)
        if symbols not in self._places:
            self.directory.mkdir(parents=True, exist_ok=True)
            self._places[symbols] = steps.locate(
                job.target, job.test, job.opt, self.directory, self._limits, regions
            )
        return self._places[symbols]


def job_directory(job: Job, context: Context) -> Path:
    return context.scratch / hashlib.sha256(ascii(job.name).encode()).hexdigest()[:12]


def references_of(context: Context) -> References:
    return References(context.references or context.scratch / "references", context.limits)


def run_job(job: Job, context: Context, evidence: Steps | None = None) -> Record:
    started = time.monotonic()
    attempt = _Attempt(job, context, evidence or LocalSteps(job, context))
    try:
        finding = attempt.verdict()
    except OSError as error:
        finding = Finding(Verdict.ERROR, f"offlit could not do its work: {error}")
    finally:
        if not context.keep_files:
            shutil.rmtree(attempt.directory, ignore_errors=True)
    outcome, expectation = hold_against(finding, job.expectations)
    script = ""
    if outcome is not Outcome.OK:
        seed = context.seed if finding.seed is None else finding.seed
        script = reproduction_script(job, attempt.directory, attempt.runs, seed, context.filecheck)
    record = Record(
        test=job.test.name,
        toolchain=job.target.toolchain.name,
        device=job.target.device.name,
        opt=job.opt,
        verdict=finding.verdict,
        outcome=outcome,
        message=finding.message,
        details=finding.details,
        differences=finding.differences,
        expectation=expectation_record(expectation) if expectation else None,
        kernels=sorted(attempt.kernels),
        launched=sorted(attempt.launched),
        runs=attempt.runs,
        seed=finding.seed,
        steps=attempt.steps,
        reproduce=script,
        seconds=round(time.monotonic() - started, 3),
    )
    return ShellValues([job.target.toolchain.settings]).hide_in_record(record)


class _Attempt:
    """One job in progress, with the evidence gathered so far."""

    def __init__(self, job: Job, context: Context, evidence: Steps) -> None:
        self.job = job
        self.context = context
        self.evidence = evidence
        self.directory = job_directory(job, context)
        self.steps: list[Step] = []
        self.runs: list[Verdict] = []
        self.kernels: frozenset[str] = frozenset()
        self.launched: frozenset[str] = frozenset()

    def verdict(self) -> Finding:
        job, test, target = self.job, self.job.test, self.job.target
        if job.skip_reason:
            return Finding(Verdict.SKIPPED, job.skip_reason)
        unlinked = command_lines.why_not_linked(target, test)
        needs_reference = target.device.runs_programs and test.runs_reference and not unlinked
        if needs_reference:
            self.evidence.prepare_reference()
        if fault := self._build():
            return fault
        if unlinked:
            message = f"compiled for {target.offload.arch}, not linked and not run"
            return Finding(Verdict.BUILT, message, unlinked)
        if not target.device.runs_programs:
            return Finding(Verdict.BUILT, f"built for {target.offload.arch}, not run")
        reference = self._reference() if needs_reference else None
        family = target.toolchain.family
        if reference and (fault := judge.judge_as_oracle(family, test, reference)):
            return fault
        oracle = Oracle(test, reference)
        findings = [self._run(oracle, self.context.seed)]
        while self.evidence.can_run_again() and (seed := self._next_seed(findings)) is not None:
            findings.append(self._run(oracle, seed))
        return judge.judge_repeats(findings)

    def _next_seed(self, findings: Sequence[Finding]) -> int | None:
        """None when there have been enough runs."""
        context, done = self.context, len(findings)
        if done < context.repeat:
            return context.seed + done
        so_far = judge.judge_repeats(findings)
        if done < context.runs_for_rate and so_far.verdict in RUN_FAULTS:
            return context.seed + done
        # These keep the seed, so that a verdict does not depend on whether it was expected.
        return context.seed if done < RUNS_TO_CONFIRM and self._is_surprise(so_far) else None

    def _build(self) -> Finding | None:
        job, family = self.job, self.job.target.toolchain.family
        build = self.evidence.build()
        self._note("build", build.process)
        self._note("breach-build", build.breach)
        self.kernels = build.kernels or frozenset()
        fault = judge.judge_build(family, build.process)
        if fault and fault.verdict in (Verdict.REJECTED, Verdict.LINK_ERROR):
            return judge.blame_refusal(fault, self._reference())
        return fault or judge.judge_program(family, job.test, build)

    def _reference(self) -> Reference:
        reference = self.evidence.reference()
        self._note("stubs", reference.stubs)
        self._note("reference-build", reference.build)
        self._note("reference-run", reference.run)
        return reference

    def _run(self, oracle: Oracle, seed: int) -> Finding:
        test, target = self.job.test, self.job.target
        run = self._observe(seed)
        self.launched = self.launched & run.launched if self.runs else run.launched
        finding = (
            judge.judge_ending(target.toolchain.family, test, run)
            or self._check(oracle, run.process)
            or self._check_stderr(run, seed)
        )
        if finding is None or finding.is_doubt:
            where = judge_launches(target, test, self.kernels, run, self.evidence.locate)
            if where.verdict is not Verdict.PASS:
                # Where it ran comes before a doubt about its output.
                said = where.message.removeprefix(RIGHT_BUT) if finding else where.message
                finding = replace(where, message=said)
            finding = finding or oracle.gap() or where
        if finding.verdict is Verdict.WRONG_RESULT or finding.is_doubt:
            finding = with_fallback_note(finding, target, test, run, self.evidence.locate)
        if finding.verdict is not Verdict.PASS:
            finding = judge.with_own_messages(finding, test, run)
        self.runs.append(finding.verdict)
        return replace(finding, seed=seed) if target.device.kind is Kind.SIM else finding

    def _observe(self, seed: int) -> steps.Run:
        """The launch record would spoil the standard error of someone's program."""
        test, family = self.job.test, self.job.target.toolchain.family
        run = self.evidence.run(seed, recorded=not test.judged_whole)
        self._note("run", run.process)
        is_settled = run.is_recorded or run.launched or test.launches == 0
        if is_settled or not judge.ends_by_itself(family, run.process):
            return run
        # The tracer may be blind here, and the runtime may say why it stayed on the host.
        recorded = self.evidence.run(seed)
        self._note("recorded-run", recorded.process)
        return replace(
            run, executions=recorded.executions, fallback_notice=recorded.fallback_notice
        )

    def _check_stderr(self, run: steps.Run, seed: int) -> Finding | None:
        test, family = self.job.test, self.job.target.toolchain.family
        if not test.stderr:
            return None
        if run.is_recorded:
            run = self.evidence.run(seed, recorded=False)
            self._note("stderr-run", run.process)
        ending = judge.judge_ending(family, test, run)
        return ending or judge.judge_stderr(test.stderr, run.process.stderr)

    def _check(self, oracle: Oracle, run: Completed) -> Finding | None:
        test, filecheck, actual = self.job.test, self.context.filecheck, run.stdout
        if test.checks_itself:
            return None
        if not test.checks:
            return oracle.judge(run)
        if not filecheck:
            return Finding(Verdict.ERROR, "the test has CHECK lines, and there is no FileCheck")
        self.directory.mkdir(parents=True, exist_ok=True)
        checked = run_filecheck(filecheck, test, actual, self.directory)
        self._note("check", checked)
        return judge_checked_output(test, actual, checked)

    def _is_surprise(self, finding: Finding) -> bool:
        outcome, _ = hold_against(finding, self.job.expectations)
        steady_fault = finding.verdict in RUN_FAULTS - {Verdict.FLAKY}
        return steady_fault and outcome is Outcome.UNEXPECTED_FAILURE

    def _note(self, name: str, completed: Completed | None) -> None:
        if completed:
            command = completed.command
            seconds = round(completed.seconds, 3)
            self.steps.append(
                Step(name, command.shell(), str(command.directory), completed.status, seconds)
            )
