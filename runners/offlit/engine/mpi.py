"""Turns the job of a test with RANKS into an ordinary one, or skips it for want of an MPI."""

import os
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.paths import CANARIES
from offlit.base.process import Completed
from offlit.engine import command_lines, judge, steps
from offlit.engine.jobs import Job
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.suite.recipe import StderrRules
from offlit.toolchains.mpi_installation import Mpi, NoMpi, find_mpi
from offlit.toolchains.toolchain import Target

_LIMITS = Limits(run_seconds=30)
_CANARY_RANKS = 2
_CANARY_REPORT = b"2 ranks\n"
# The status with which mpi_device_memory.c says that the MPI faulted or summed wrongly.
_UNREADABLE = 77
_GPU_IS_TAKEN = re.compile(r"busy or unavailable|DEVICE_UNAVAILABLE|CONTEXT_ALREADY_IN_USE")
_LIBRARY_FOLDER = re.compile(r"(?:^-L|[,=]|^)(/[^,]+)")
# The line of a failure that is worth quoting, the best first.
_TELLING_WORDS = (r"(?i)\b(cannot|undefined)\b", r"(?i)\berror\b", "")
# They left the standard with MPI 3, and take longer to compile than any test.
_NO_CXX_BINDINGS = ("-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX")

_Answer = TypeVar("_Answer")


class MpiJobs:
    """Asks nothing until a job needs it, and asks each question once."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._answers: dict[tuple[str, ...], Any] = {}

    def adapt(self, job: Job) -> Job:
        if job.test.ranks is None or job.skip_reason:
            return job
        try:
            return replace(job, test=self._adapt(job.test, job.target))
        except NoMpi as lack:
            return replace(job, skip_reason=f"needs an MPI: {lack}")

    def _adapt(self, test: Test, target: Target) -> Test:
        name, pair = target.toolchain.name, (target.toolchain.name, target.device.name)
        mpi = self._once(("mpi", name), find_mpi, target.toolchain)
        adapted = _with_mpi(test, target, mpi)
        for language in test.languages:
            noise = self._once(("plain", *pair, language), _try_plain, target, mpi, language)
            if noise and (complaint := judge.judge_stderr(_limits_only(test), noise)):
                raise NoMpi(f"even without OpenMP, {complaint.message}")
        shares_gpu = target.device.gpu_identity and test.launches != 0
        if target.device.runs_programs and (shares_gpu or test.passes_device_memory_to_mpi):
            run = self._once(("device", *pair), _try_device_memory, target, mpi)
            if _GPU_IS_TAKEN.search(run.text):
                raise NoMpi("its ranks cannot share the GPU, which serves one process at a time")
            if test.passes_device_memory_to_mpi and not run.succeeded:
                how = "" if run.status == _UNREADABLE else f": a minimal program {_failure(run)}"
                raise NoMpi(
                    f"that of {mpi.folder}/mpicc cannot read the memory of {target.device.name}, "
                    f"which takes a CUDA- or ROCm-aware build{how}"
                )
        return adapted

    def _once(self, key: tuple[str, ...], ask: Callable[..., _Answer], *arguments: Any) -> _Answer:
        """`ask` gets an empty folder as its last argument."""
        if key not in self._answers:
            try:
                with tempfile.TemporaryDirectory(
                    dir=self._scratch, ignore_cleanup_errors=True
                ) as folder:
                    self._answers[key] = ask(*arguments, Path(folder))
            except NoMpi as lack:
                self._answers[key] = lack
        answer: _Answer | NoMpi = self._answers[key]
        if isinstance(answer, NoMpi):
            raise answer
        return answer


def _with_mpi(test: Test, target: Target, mpi: Mpi) -> Test:
    assert test.ranks
    recipe, invocation = test.recipe, test.invocation
    language_flags = dict(recipe.language_flags)
    libraries: tuple[str, ...] = ()
    for language in test.languages:
        flags = mpi.flags(language)
        lean = _NO_CXX_BINDINGS if language is Language.CXX and not test.is_foreign else ()
        language_flags[language] = (*language_flags.get(language, ()), *flags.compile, *lean)
        libraries += flags.link
    guard = () if recipe.exact else _keep_own_runtime(target, libraries)
    link_flags = (*recipe.link_flags, *guard, *libraries)
    # A job that only builds needs no launcher, but it shares its reference with those that run.
    launches = target.device.runs_programs or mpi.launcher_words
    launcher = mpi.launcher(test.ranks) if launches else ()
    return replace(
        test,
        recipe=replace(recipe, language_flags=language_flags, link_flags=link_flags),
        invocation=replace(
            invocation,
            prefix=(*launcher, *invocation.prefix),
            host_prefix=(*launcher, *invocation.host_prefix),
        ),
    )


def _limits_only(test: Test) -> StderrRules:
    """A canary cannot be asked for the lines that the test must write."""
    return replace(test.stderr, required=())


def _keep_own_runtime(target: Target, mpi_flags: Sequence[str]) -> tuple[str, ...]:
    """An MPI from a package manager may share its folder with a libgomp that cannot offload."""
    if target.library_flags or not target.runtime:
        return target.library_flags
    own = Path(target.runtime.path)
    for folder in (found for flag in mpi_flags for found in _LIBRARY_FOLDER.findall(flag)):
        other = Path(folder, own.name)
        if os.path.exists(other) and other.resolve() != own.resolve():
            raise NoMpi(f"its flags would put {other} in the place of {own}")
    return ()


def _canary(file_name: str, language: Language, target: Target, mpi: Mpi) -> Test:
    test = Test(file_name, CANARIES / file_name, language, ranks=_CANARY_RANKS)
    return _with_mpi(test, target, mpi)


def _try_plain(target: Target, mpi: Mpi, language: Language, directory: Path) -> bytes:
    """Proves the MPI with no OpenMP in the program. Returns what it wrote to standard error."""
    test = _canary("mpi.f90" if language is Language.FORTRAN else "mpi.c", language, target, mpi)
    serial = (target.toolchain.family.no_openmp_flag, "-O0")
    command = command_lines.build_for_host(target, test, lambda _: serial, (), directory)
    build = process.run(command, _LIMITS.build_seconds)
    program = f"a minimal {language.label} program without OpenMP"
    if not (build.succeeded and (directory / command_lines.REFERENCE).exists()):
        raise NoMpi(
            f"{program} does not build with {target.toolchain.name} and {mpi.folder}/mpicc: "
            f"the compiler {_failure(build)}"
        )
    if not target.device.runs_programs:
        return b""
    # It runs as the job will: a CUDA-aware MPI calls the device's driver by itself.
    (directory / command_lines.REFERENCE).rename(directory / command_lines.PROGRAM)
    run = steps.run(target, test, directory, _LIMITS, recorded=False).process
    if not run.succeeded:
        raise NoMpi(f"under the launcher in {mpi.folder}, {program} {_failure(run)}")
    if run.stdout != _CANARY_REPORT:
        printed = run.stdout.decode(errors="replace")[:200]
        raise NoMpi(f"the launcher in {mpi.folder} does not start one job of 2 ranks: {printed!r}")
    return run.stderr


def _try_device_memory(target: Target, mpi: Mpi, directory: Path) -> Completed:
    """What an MPI says of itself is not enough: awareness depends on its settings and driver."""
    language = Language.C if Language.C in target.toolchain.compilers else Language.CXX
    test = _canary("mpi_device_memory.c", language, target, mpi)
    build = steps.build(target, test, "O0", directory, _LIMITS).process
    if not build.succeeded:
        return build
    return steps.run(target, test, directory, _LIMITS, recorded=False).process


def _failure(completed: Completed) -> str:
    lines = [line.strip() for line in completed.text.split("\n") if re.search(r"\w", line)]
    telling = [line for words in _TELLING_WORDS for line in lines if re.search(words, line)]
    return completed.describe() + (f" ({telling[0][:300]})" if telling else "")
