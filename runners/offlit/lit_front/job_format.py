"""The lit test format: one lit test for each job."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test

from offlit.engine.jobs import Job
from offlit.engine.pipeline import Context, run_job
from offlit.engine.records import Record
from offlit.lit_front.signals import worker_job
from offlit.results.journal import Journal
from offlit.results.summary import describe_job, fails_run
from offlit.verdicts.kinds import UNJUDGED, Outcome

RunJob = Callable[[Job, Context], Record]


class JobTest(lit.Test.Test):  # type: ignore[misc]
    def __init__(self, suite: Any, path_in_suite: tuple[str, ...], config: Any, job: Job) -> None:
        *folders, file_name = path_in_suite
        super().__init__(suite, (*folders, f"{file_name} {job.configuration}"), config)
        self.job = job

    def getSourcePath(self) -> str:
        return str(self.job.test.path)


class JobFormat(lit.formats.FileBasedTest):  # type: ignore[misc]
    def __init__(
        self,
        context: Context,
        allow_unexpected_pass: bool,
        plan: Callable[[Path], list[Job]],
        run: RunJob = run_job,
    ) -> None:
        self.context = context
        self.run = run
        self.allow_unexpected_pass = allow_unexpected_pass
        self.tests: list[JobTest] = []
        self._plan = plan

    def __getstate__(self) -> dict[str, Any]:
        """lit pickles the format with every test, and a worker needs only this much."""
        return {name: vars(self)[name] for name in ("context", "allow_unexpected_pass", "run")}

    def __deepcopy__(self, memo: dict[int, Any]) -> "JobFormat":
        """lit copies the configuration for a lit.local.cfg; the run stays one run."""
        return self

    def getTestsForPath(
        self, suite: Any, path_in_suite: tuple[str, ...], lit_config: Any, config: Any
    ) -> Iterator[JobTest]:
        for job in self._plan(Path(suite.getSourcePath(path_in_suite))):
            self.tests.append(JobTest(suite, path_in_suite, config, job))
            yield self.tests[-1]

    def execute(self, test: JobTest, lit_config: Any) -> Any:
        job, context = test.job, self.context
        if lit_config.noExecute or test.config.unsupported or test.getUnsupportedFeatures():
            job = replace(job, skip_reason="lit was told not to run it")
        if cap := lit_config.maxIndividualTestTime:
            limits = context.limits
            build, run = min(limits.build_seconds, cap), min(limits.run_seconds, cap)
            context = replace(context, limits=replace(limits, build_seconds=build, run_seconds=run))
        with worker_job():
            record = self.run(job, context)
            Journal(context.scratch).append(record)
        return lit.Test.Result(self._result_code(record), describe_job(record))

    def _result_code(self, record: Record) -> Any:
        if fails_run(record, self.allow_unexpected_pass):
            return lit.Test.XPASS if record.outcome is Outcome.UNEXPECTED_PASS else lit.Test.FAIL
        if record.outcome is Outcome.EXPECTED_FAILURE:
            return lit.Test.XFAIL
        return lit.Test.UNSUPPORTED if record.verdict in UNJUDGED else lit.Test.PASS
