"""Jobs on devices, by the suite's own path, with what each printed."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from offlit.engine import steps
from offlit.engine.jobs import Job
from offlit.engine.judge import STDERR_LEAD
from offlit.engine.pipeline import Context, LocalSteps, job_directory, run_job
from offlit.engine.products.oracle import Oracle, agreeing_with
from offlit.engine.products.streams import STDOUT, Stream, compared_lines
from offlit.engine.records import Record
from offlit.portable.supervision import Ending
from offlit.suite.header import Test
from offlit.verdicts.kinds import RUN_FAULTS, Verdict

# A failure is repeated to learn its rate, within these bounds.
RUNS_FOR_RATE = 10
_SECONDS_FOR_RATE = 15


@dataclass(frozen=True)
class Trial:
    job: Job
    record: Record
    directory: Path
    build: steps.Build | None
    # The first run that failed, or else the last.
    run: steps.Run | None
    # Its runs do not all print the same.
    varies: bool = False
    # What that run got wrong.
    wrong: Mapping[str, Stream | None] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.job.configuration

    @property
    def verdict(self) -> Verdict:
        return self.record.verdict

    @property
    def output(self) -> bytes:
        return self.run.process.stdout if self.run else b""

    @property
    def is_right(self) -> bool:
        """Right on a device; the runtime may not be able to prove the launch."""
        return self.verdict is Verdict.PASS or (
            self.verdict is Verdict.UNPROVEN and not self.job.target.has_launch_record
        )

    @property
    def was_built(self) -> bool:
        return bool(self.record.runs) or self.verdict is Verdict.BUILT

    @property
    def timed_out(self) -> bool:
        """And the simulator, if that ran it, found no deadlock."""
        run = self.run
        return bool(run and run.process.ending is Ending.TIMED_OUT and not run.simulator_report)

    @property
    def ran_out_of_memory(self) -> bool:
        return bool(self.run and self.run.process.ending is Ending.MEMORY_LIMIT)

    @property
    def only_stderr_is_wrong(self) -> bool:
        return self.verdict in RUN_FAULTS and STDERR_LEAD in self.record.message

    @property
    def failures(self) -> int:
        return sum(run not in (Verdict.PASS, Verdict.UNPROVEN) for run in self.record.runs)


def run_trial(job: Job, context: Context, build: steps.Build | None = None) -> Trial:
    """With `build`, the program of an earlier trial is run again."""
    context = replace(context, keep_files=True, runs_for_rate=RUNS_FOR_RATE)
    evidence = _TrialSteps(job, context, build)
    record = run_job(job, context, evidence)
    directory = job_directory(job, context)
    run = evidence.shown(record)
    wrong = evidence.wrong_in(run) if run and record.verdict is not Verdict.PASS else {}
    return Trial(job, record, directory, evidence.built, run, evidence.varies(), wrong)


def with_test(trial: Trial, test: Test, context: Context) -> Trial:
    """The same program, judged by another oracle."""
    return run_trial(replace(trial.job, test=test), context, trial.build)


class _TrialSteps(LocalSteps):
    """Can reuse a build, and keeps the runs that a report may show."""

    def __init__(self, job: Job, context: Context, build: steps.Build | None) -> None:
        super().__init__(job, context)
        self.built = build
        self._asked_for = context.repeat
        self._count = 0
        self._started = 0.0
        # The first runs by their number, and the last: outputs are too large to keep them all.
        self._first: list[steps.Run] = []
        self._last: steps.Run | None = None

    def build(self) -> steps.Build:
        self.built = self.built or super().build()
        return self.built

    def run(self, seed: int, *, recorded: bool = True) -> steps.Run:
        self._started = self._started or time.monotonic()
        run = super().run(seed, recorded=recorded)
        # The other kind of run only adds evidence to the one that is judged.
        if recorded != self._job.test.judged_whole:
            self._count += 1
            self._last = run
            if len(self._first) < RUNS_FOR_RATE:
                self._first.append(run)
        return run

    def can_run_again(self) -> bool:
        if self._last and self._last.process.ending is not Ending.EXITED:
            return False
        return self._count < self._asked_for or time.monotonic() < self._started + _SECONDS_FOR_RATE

    def varies(self) -> bool:
        """By more than its timings."""
        runs, test = [run.process for run in self._first], self._job.test
        if len(runs) < 2 or test.checks_itself or not test.judged_whole:
            return len({(run.status, run.stdout) for run in runs}) > 1
        first = Oracle(agreeing_with(test, runs[0]), self.reference())
        return any(map(first.judge, runs[1:]))

    def wrong_in(self, run: steps.Run) -> Mapping[str, Stream | None]:
        test = self._job.test
        if test.checks or test.checks_itself:
            return {STDOUT: compared_lines(test, run.process.stdout)}
        reference = self.reference() if test.runs_reference else None
        return Oracle(test, reference).wrong_streams(run.process)

    def shown(self, record: Record) -> steps.Run | None:
        pairs = zip(self._first, record.runs, strict=False)
        failed = (run for run, verdict in pairs if verdict not in (Verdict.PASS, Verdict.UNPROVEN))
        return next(failed, self._last)
