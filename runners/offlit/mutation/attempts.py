"""Builds and runs a test and its mutants, by the same path as any job."""

import hashlib
import os.path
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.engine import command_lines, steps
from offlit.engine.jobs import Job
from offlit.engine.pipeline import Context, LocalSteps, run_job
from offlit.engine.project import Suite
from offlit.mutation.faults import Fault, Race
from offlit.mutation.images import digest_of_programs
from offlit.mutation.sources import Sources
from offlit.mutation.targets import Configuration, Targets
from offlit.portable.supervision import Ending
from offlit.suite.header import Test, read_test
from offlit.verdicts.kinds import Verdict

# On the simulator, each run has another schedule.
RUNS_OF_A_RACE = 5
# A mutant hangs when it takes this much longer than the test itself.
_HANG_FACTOR = 10
_HANG_MARGIN_SECONDS = 10
# Compilers do hang on mutants, which are then invalid.
_BUILD_SECONDS = 90


@dataclass(frozen=True)
class Attempt:
    """The test, or one mutant, in one configuration."""

    configuration: str
    verdict: Verdict
    message: str
    run_seconds: float = 0
    # The mutant's code and data equal the test's own.
    is_same_program: bool = False


@dataclass(frozen=True)
class Facilities:
    """What all tests share."""

    suite: Suite
    targets: Targets
    context: Context
    _planning = threading.Lock()

    def job(self, test: Test, configuration: Configuration) -> Job:
        target, scratch = self.targets.proven(configuration), self.context.scratch
        with self._planning:
            return self.suite.plan(test, [target], [configuration.opt], scratch)[0]


class Workshop:
    """The device build comes from a copy of the test; the oracle, from the test itself."""

    def __init__(self, facilities: Facilities, sources: Sources) -> None:
        self._facilities = facilities
        self._sources = sources
        self._test = sources.test
        digest = hashlib.sha256(ascii(self._test.name).encode()).hexdigest()[:12]
        self._folder = facilities.context.scratch / f"copy-{digest}"
        self._images: dict[Configuration, str] = {}

    def try_original(self, configuration: Configuration) -> Attempt:
        job = self._facilities.job(self._test, configuration)
        if job.expectations and not job.skip_reason:
            why = f"expected to fail: {job.expectations[0].origin}"
            return Attempt(configuration.name, Verdict.SKIPPED, why)
        attempt, self._images[configuration] = self._try(
            None, configuration, self._facilities.context
        )
        return attempt

    def try_mutant(self, fault: Fault, configuration: Configuration, original: Attempt) -> Attempt:
        context = self._facilities.context
        patience = _HANG_FACTOR * original.run_seconds + _HANG_MARGIN_SECONDS
        limits = replace(
            context.limits,
            build_seconds=min(context.limits.build_seconds, _BUILD_SECONDS),
            run_seconds=min(context.limits.run_seconds, patience),
        )
        repeat = 1 if fault.race is Race.NONE else RUNS_OF_A_RACE
        context = replace(context, limits=limits, repeat=repeat)
        attempt, image = self._try(fault, configuration, context)
        if attempt.verdict is not Verdict.PASS or fault.lost_setting or fault.is_in_breach:
            return attempt
        if configuration not in self._images:
            self.try_original(configuration)
        return replace(attempt, is_same_program=image == self._images.get(configuration))

    def _try(
        self, fault: Fault | None, configuration: Configuration, context: Context
    ) -> tuple[Attempt, str]:
        job = replace(self._facilities.job(self._test, configuration), expectations=())
        planted = self._facilities.job(self._copy(fault), configuration).test
        evidence = _PlantedSteps(job, planted, context, self._facilities.context)
        record = run_job(job, context, evidence)
        seconds = max((step.seconds for step in record.steps if step.name == "run"), default=0)
        return Attempt(configuration.name, record.verdict, record.message, seconds), evidence.image

    def _copy(self, fault: Fault | None) -> Test:
        test = self._test
        # The files are written in place, because kernels are named after their inodes.
        for outline in self._sources.outlines:
            text = fault.mutated_text() if fault and fault.outline is outline else outline.text
            path = self._place_of(outline.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="surrogateescape"))
        copy = read_test(self._place_of(test.path.name), test.name, test.language)
        if not fault:
            return copy
        env = tuple(each for each in copy.env if "=".join(each) != fault.lost_setting)
        return replace(copy, env=env, refused_with=copy.refused_with if fault.is_in_breach else "")

    def _place_of(self, name: str) -> Path:
        """Under the whole path, so that `..` in a name stays inside the copy."""
        original = Path(os.path.normpath(self._test.path.absolute().parent / name))
        return self._folder / original.relative_to(original.anchor)


class _PlantedSteps(LocalSteps):
    def __init__(self, job: Job, planted: Test, context: Context, for_reference: Context) -> None:
        super().__init__(job, for_reference)
        self.image = ""
        self._planted = LocalSteps(replace(job, test=planted), context)
        self._programs: Sequence[str] = (command_lines.PROGRAM, *planted.recipe.shared_objects)
        self._runs_left = context.repeat

    def prepare_reference(self) -> None:
        """A test that does not build for the device needs none."""

    def build(self) -> steps.Build:
        build = self._planted.build()
        if build.kernels is not None:
            self.image = digest_of_programs([self.directory / name for name in self._programs])
        return build

    def run(self, seed: int, *, recorded: bool = True) -> steps.Run:
        run = self._planted.run(seed, recorded=recorded)
        self._runs_left = self._runs_left - recorded if run.process.ending is Ending.EXITED else 0
        return run

    def can_run_again(self) -> bool:
        return self._runs_left > 0
