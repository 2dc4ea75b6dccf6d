"""Runs the tests' serial builds under the address and undefined behaviour sanitizers."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base.parallel import in_parallel
from offlit.base.process import Completed
from offlit.engine.host_runs import Host, undefined_behaviour
from offlit.engine.jobs import Job
from offlit.engine.mpi import MpiJobs
from offlit.engine.parameters import Parameters
from offlit.engine.pipeline import Context, job_directory, references_of
from offlit.run.setup import open_run
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Target

# An older omp.h lacks the routine, and C would cut a pointer that it returns down to an int.
_UNDECLARED_ROUTINE = re.compile(r"implicit declaration of function .omp_")


@dataclass(frozen=True)
class Sanitized:
    test: Test
    # False where no toolchain builds it, as when omp.h lacks a routine.
    was_run: bool
    problem: str | None = None


def sanitize(tests: Sequence[Test], parameters: Parameters, project: Path) -> list[Sanitized]:
    """Each with the first toolchain that builds it. Raises UsageError."""
    with open_run(parameters, project) as run:
        targets, mpi = run.select().targets, MpiJobs(run.scratch)
        # A serial build has no device memory for an MPI to refuse.
        serial = [replace(test, passes_device_memory_to_mpi=False) for test in tests]
        plans = [
            (test, [mpi.adapt(Job(test, each, "O0")) for each in targets if _has(each, test)])
            for test in serial
        ]
        return in_parallel(lambda plan: _run_first(*plan, run.context), plans)


def _has(target: Target, test: Test) -> bool:
    return all(each not in target.missing_languages for each in test.languages)


def _run_first(test: Test, jobs: Sequence[Job], context: Context) -> Sanitized:
    for job in jobs:
        if job.skip_reason:
            continue
        stubs = references_of(context).stubs(job.target.toolchain)
        directory = job_directory(job, context)
        done = Host(job.test, context.limits).sanitized(job.target, stubs, directory)
        shutil.rmtree(directory, ignore_errors=True)
        if done and done.runs and not _UNDECLARED_ROUTINE.search(done.build.text):
            return Sanitized(test, True, _problem(test, done.runs[0]))
    return Sanitized(test, False)


def _problem(test: Test, run: Completed) -> str | None:
    if report := undefined_behaviour(run):
        return f"its serial build is not clean: {report}"
    # Only a reference must end well: other tests may fail or skip for want of OpenMP.
    if test.uses_reference and not run.succeeded:
        return f"its serial build, with the sanitizers, {run.describe()}"
    return None
