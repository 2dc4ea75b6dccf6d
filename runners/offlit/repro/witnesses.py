"""The further builds and runs that place a fault. Each is made once, when it is first needed."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from offlit.base.process import Completed
from offlit.engine.host_runs import (
    RUNS_FOR_RACES,
    Host,
    HostRuns,
    data_race,
    data_race_in_one_line,
    has_unread_race,
    undefined_behaviour,
)
from offlit.engine.jobs import Job
from offlit.engine.judge import ends_by_itself
from offlit.engine.pipeline import Context, references_of
from offlit.repro.bench import Bench
from offlit.repro.placing import ProgramCheck
from offlit.repro.trials import Trial, run_trial, with_test
from offlit.suite.recipe import Invocation
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import Verdict

_MOST_WITNESSES = 3


class Witnesses:
    def __init__(self, bench: Bench, context: Context) -> None:
        self._bench = bench
        self._context = context
        self._folders = itertools.count()
        self._host_runs: dict[tuple[str, str], HostRuns] = {}
        self._trials: dict[tuple[object, ...], Trial] = {}

    def on_host(self, job: Job, runs: int) -> HostRuns:
        key = (job.target.toolchain.name, job.opt)
        if key not in self._host_runs:
            host = self._host(job)
            self._host_runs[key] = host.with_openmp(job.target, job.opt, self._folder(), runs)
        return self._host_runs[key]

    def stranger_job(self, trial: Trial) -> Job | None:
        """The program for a toolchain of another family, to be built without offloading."""
        target = trial.job.target
        for toolchain in self._bench.witnesses(target.toolchain):
            if toolchain.family is not target.toolchain.family and (
                host := self._bench.host_target(toolchain)
            ):
                return self._job(host, trial)
        return None

    def on_devices(self, trial: Trial, known: Sequence[Trial]) -> list[Trial]:
        """Other toolchains' jobs, until one is right on the same kind of device."""
        target = trial.job.target
        found: list[Trial] = []
        asked_for = {each.job.target.toolchain.name for each in known}
        for toolchain in self._bench.witnesses(target.toolchain):
            if len(found) == _MOST_WITNESSES or any(
                _settles(peer, trial) for peer in (*known, *found)
            ):
                break
            if toolchain.name not in asked_for and (
                near := self._bench.target_near(toolchain, target.device)
            ):
                found.append(self._trial(self._job(near, trial)))
        return [each for each in found if each.verdict not in (Verdict.SKIPPED, Verdict.ERROR)]

    def named(self, name: str, trial: Trial) -> Trial | None:
        target = self._bench.target_near(self._bench.named(name), trial.job.target.device)
        return self._trial(self._job(target, trial)) if target else None

    def on_simulator(self, trial: Trial) -> Trial | None:
        target = self._bench.simulated(trial.job.target)
        if target is None:
            return None
        test = replace(trial.job.test, invocation=_without_device_prefix(trial.job))
        simulated = self._trial(replace(trial.job, target=target, test=test))
        # These show the simulator's limits, and nothing of the device code.
        untested = simulated.verdict in (Verdict.ERROR, Verdict.HOST_FALLBACK)
        return None if untested or simulated.timed_out or not simulated.record.runs else simulated

    def without_device_prefix(self, trial: Trial) -> Trial | None:
        """None if it has none."""
        invocation = _without_device_prefix(trial.job)
        if invocation == trial.job.test.invocation:
            return None
        return with_test(trial, replace(trial.job.test, invocation=invocation), self._context)

    def without_openmp(self, job: Job) -> HostRuns:
        return self._host(job).serial(job.target, job.opt, self.stubs(job), self._folder())

    def check_program(
        self, jobs: Sequence[Job], differs: Callable[[Job, Completed], bool]
    ) -> ProgramCheck:
        """Each check uses the first of these jobs' toolchains that can make it.

        `differs` says whether a run is not like that of the job's plain serial build.
        """
        check = ProgramCheck()
        for job in jobs:
            built = self._host(job).sanitized(job.target, self.stubs(job), self._folder())
            if not (built and built.runs):
                continue
            (run,) = built.runs
            if line := undefined_behaviour(run):
                return ProgramCheck(f"built without OpenMP, a sanitizer reports {line}")
            has_ended = _has_ended(job, run)
            if has_ended and differs(job, run):
                return ProgramCheck(
                    "it reads a variable that was never set, since a serial build gives "
                    "other results when fresh memory holds rubbish."
                )
            check = ProgramCheck(is_defined=has_ended)
            break
        return next(filter(None, (self._with_races(check, job) for job in jobs)), check)

    def _with_races(self, check: ProgramCheck, job: Job) -> ProgramCheck | None:
        host, folder, directives = self._host(job), self._folder(), job.test.directives
        built = host.race_checked(job.target, 1, folder)
        if not (built and built.runs):
            return None
        (run,) = built.runs
        # The race detector is exact for one team only.
        is_exact = not directives.mention("num_teams")
        has_teams = directives.mention("teams")
        more = host.race_checked_again(job.target, folder) if directives.may_run_in_parallel else ()
        clean_runs = 0
        for each in itertools.chain([run], more):
            if line := data_race(each):
                if is_exact and (each is run or not has_teams):
                    family = job.target.toolchain.family
                    return ProgramCheck(f"built without offloading, {line}", raced_under=family)
                return replace(check, team_race=data_race_in_one_line(each))
            if has_unread_race(each) or not _has_ended(job, each):
                return check
            clean_runs += 1
        # It sees neither simd lanes, nor all that tasks and a waiting host can do.
        sees_all = not directives.mention("simd", "loop", "nowait", r"task\w*")
        return replace(check, is_race_free=sees_all and clean_runs > RUNS_FOR_RACES)

    def stubs(self, job: Job) -> Path:
        return references_of(self._context).stubs(job.target.toolchain)

    def _job(self, target: Target, trial: Trial) -> Job:
        """With offlit's own flags, since exact ones are for one compiler."""
        test = self._bench.test
        if test.recipe.exact:
            family = trial.job.target.toolchain.family
            flags = family.without_offload(test.flags)
            test = replace(test, flags=flags, recipe=replace(test.recipe, exact=False))
        oracle = trial.job.test
        test = replace(
            test,
            expected_output=oracle.expected_output,
            agreed_run=oracle.agreed_run,
            checks_itself=oracle.checks_itself,
        )
        return self._bench.job(target, trial.job.opt, test)

    def _trial(self, job: Job) -> Trial:
        key = (
            job.name,
            job.target.device.description,
            job.test.expected_output,
            job.test.checks_itself,
        )
        if key not in self._trials:
            # Its name may be that of a job that was asked for.
            references = references_of(self._context).folder
            context = replace(self._context, scratch=self._folder(), references=references)
            self._trials[key] = run_trial(job, context)
        return self._trials[key]

    def _host(self, job: Job) -> Host:
        return Host(job.test, self._context.limits)

    def _folder(self) -> Path:
        return self._context.scratch / f"witness-{next(self._folders)}"


def _has_ended(job: Job, run: Completed) -> bool:
    """A sanitizer that gives up exits with 1 as well, so another status needs its silence."""
    family = job.target.toolchain.family
    is_own = job.test.compares_all and b"Sanitizer" not in run.stderr
    return run.succeeded or (is_own and ends_by_itself(family, run))


def _settles(peer: Trial, trial: Trial) -> bool:
    if peer.record.toolchain == trial.record.toolchain:
        return False
    if not trial.record.runs:
        return peer.was_built
    return peer.is_right and peer.job.target.device.kind is trial.job.target.device.kind


def _without_device_prefix(job: Job) -> Invocation:
    """compute-sanitizer and its like need a real driver."""
    invocation = job.test.invocation
    return replace(invocation, prefix=invocation.host_prefix)
