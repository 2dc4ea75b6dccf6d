"""What a smaller program must keep. Each check returns why it does not, or None."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from offlit.base.process import Completed
from offlit.engine import judge
from offlit.engine.host_results import is_right
from offlit.engine.host_runs import Host, data_race, undefined_behaviour
from offlit.engine.jobs import Job
from offlit.engine.pipeline import Context, references_of, run_job
from offlit.engine.products.oracle import Oracle
from offlit.engine.records import Record
from offlit.source.languages import Language
from offlit.verdicts.causes import cause
from offlit.verdicts.kinds import BUILD_FAULTS, Verdict

# Undefined behaviour that sanitizers miss, and that reducers are fond of.
_STRICT_CXX = ("-Werror=return-type", "-Werror=uninitialized", "-Werror=format")
_STRICT = {
    Language.CXX: _STRICT_CXX,
    Language.C: (*_STRICT_CXX, "-Werror=implicit-int", "-Werror=implicit-function-declaration"),
}


@dataclass(frozen=True)
class Candidate:
    """One version of the file that is being reduced, in a folder of its own."""

    original: Path
    path: Path
    context: Context

    def in_place(self, job: Job) -> Job:
        test = job.test
        others = tuple(
            replace(source, path=self.path) if source.path == self.original else source
            for source in test.recipe.other_sources
        )
        test = replace(
            test,
            # Names and paths tell the folders of jobs and references apart.
            name=f"{self.path.parent.name}/{test.name}",
            path=self.path if test.path == self.original else self._alias(test.path),
            flags=(*test.flags, f"-I{self.original.parent}", f"-I{test.path.parent}"),
            recipe=replace(test.recipe, other_sources=others),
        )
        return replace(job, test=test)

    def is_right(self, job: Job, runs: Sequence[Completed]) -> bool:
        """False too if the reference fails."""
        test, family = job.test, job.target.toolchain.family
        reference = (
            references_of(self.context).get(job.target, test) if test.runs_reference else None
        )
        if reference and judge.judge_as_oracle(family, test, reference):
            return False
        oracle = Oracle(test, reference)
        return bool(runs) and all(is_right(family, test, oracle, run) for run in runs)

    def _alias(self, path: Path) -> Path:
        return Path(shutil.copy(path, self.path.with_name(f"main-{path.name}")))


class Guard(Protocol):
    @property
    def job(self) -> Job: ...

    def describe(self) -> str: ...

    def objection(self, candidate: Candidate) -> str | None: ...


@dataclass(frozen=True)
class StaysDefined:
    """The sanitized build fills fresh memory with rubbish, so reading it changes the output."""

    job: Job
    strict: bool

    def describe(self) -> str:
        return f"a serial build by {self.job.target.toolchain.name} is clean under ASan and UBSan"

    def objection(self, candidate: Candidate) -> str | None:
        job = candidate.in_place(self.job)
        test, context = job.test, candidate.context
        if self.strict:
            own = test.recipe.language_flags
            flags = {each: (*own.get(each, ()), *_STRICT.get(each, ())) for each in Language}
            test = replace(test, recipe=replace(test.recipe, language_flags=flags))
        stubs = references_of(context).stubs(job.target.toolchain)
        checked = Host(test, context.limits).sanitized(job.target, stubs, candidate.path.parent)
        if not (checked and checked.runs) or undefined_behaviour(checked.runs[0]):
            return "it does not build or run under the sanitizers"
        if not test.uses_reference:
            return None if checked.runs[0].succeeded else "it fails under the sanitizers"
        if not candidate.is_right(job, checked.runs):
            return "it does something else under the sanitizers"
        return None


@dataclass(frozen=True)
class KeepsFailing:
    job: Job
    verdict: Verdict
    cause: str | None

    @classmethod
    def like(cls, job: Job, record: Record) -> "KeepsFailing":
        has_cause = record.verdict in BUILD_FAULTS | {Verdict.CRASH}
        return cls(job, record.verdict, cause(record.message) if has_cause else None)

    def describe(self) -> str:
        return f"{self.job.configuration} is {self.verdict}"

    def objection(self, candidate: Candidate) -> str | None:
        record = run_job(candidate.in_place(self.job), candidate.context)
        # A race that shows in every run is the better reproducer.
        steadier = self.verdict is Verdict.FLAKY and record.verdict is Verdict.WRONG_RESULT
        if record.verdict is not self.verdict and not steadier:
            return f"it is {record.verdict}: {record.message}"
        if self.cause is not None and cause(record.message) != self.cause:
            return f"it fails in another way: {record.message}"
        return None


@dataclass(frozen=True)
class KeepsPassing:
    job: Job

    def describe(self) -> str:
        return f"{self.job.configuration} passes"

    def objection(self, candidate: Candidate) -> str | None:
        record = run_job(candidate.in_place(self.job), candidate.context)
        return None if record.verdict is Verdict.PASS else f"it is {record.verdict}"


@dataclass(frozen=True)
class RightOnHost:
    """For want of a toolchain that passes: at least the oracle stays fair."""

    job: Job

    def describe(self) -> str:
        return f"{self.job.target.toolchain.name} is right without offloading"

    def objection(self, candidate: Candidate) -> str | None:
        job = candidate.in_place(self.job)
        host = Host(job.test, candidate.context.limits)
        runs = host.with_openmp(job.target, job.opt, candidate.path.parent, 2).runs
        return None if candidate.is_right(job, runs) else "it is wrong without offloading"


@dataclass(frozen=True)
class StaysRaceFree:
    job: Job
    teams: int

    def describe(self) -> str:
        return f"a host build by {self.job.target.toolchain.name} is clean under ThreadSanitizer"

    def objection(self, candidate: Candidate) -> str | None:
        job = candidate.in_place(self.job)
        host = Host(job.test, candidate.context.limits)
        checked = host.race_checked(job.target, self.teams, candidate.path.parent)
        if not (checked and checked.runs and checked.runs[0].succeeded):
            return "it does not build or run under ThreadSanitizer"
        return data_race(checked.runs[0])
