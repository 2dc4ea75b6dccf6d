"""Builds and runs that use no device. They are evidence about the program and the oracle."""

import itertools
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.process import Completed
from offlit.engine import command_lines, judge
from offlit.engine.steps import watch_on_host
from offlit.portable.supervision import Ending
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Target

THREADS = 5
_TEAMS = 3
_SECONDS_FOR_REPEATS = 2
RUNS_FOR_RACES = 40
_SECONDS_FOR_RACES = 90
# Teams and threads. Many threads part iterations that are neighbours, as a GPU does.
_SHAPES_FOR_RACES = ((_TEAMS, THREADS), (2, 2), (_TEAMS, THREADS), (1, 61), (16, 3))
_SANITIZER_ENV = {
    "ASAN_OPTIONS": "detect_leaks=0:detect_stack_use_after_return=1",
    "TSAN_OPTIONS": "ignore_noninstrumented_modules=1:exitcode=0",
}
_UNDEFINED = re.compile(
    r"^(?:\S+|.+:\d+): runtime error: .*|(?<=^SUMMARY: )AddressSanitizer: .*"
    r"|^Fortran runtime error: .*",
    re.MULTILINE,
)
# The sanitizer's own appetite for memory and stack is no fault of the program.
_OUT_OF_ROOM = re.compile(r"AddressSanitizer: (stack-overflow|out-of-memory|allocation-size)")
_INNERMOST_LINE = re.compile(r"#0 .*?([^/\s]+:\d+)(?::\d+)? \(")
_RACE_REPORT = re.compile(r"WARNING: ThreadSanitizer: data race.*?SUMMARY: ([^\n]*?) in ", re.S)
_ACCESS = re.compile(
    r"^  (?:Previous )?(?:[Aa]tomic )?(?:[Rr]ead|[Ww]rite) of .*\n(?: {4}.*\n)+", re.M
)


@dataclass(frozen=True)
class HostRuns:
    """One build and its runs, of which there are none if it failed."""

    target: Target
    build: Completed
    runs: tuple[Completed, ...] = ()


@dataclass(frozen=True)
class Host:
    test: Test
    limits: Limits

    def with_openmp(self, target: Target, opt: str, directory: Path, runs_wanted: int) -> HostRuns:
        """OpenMP without offloading: first on one thread, then on several."""
        built = self._build(target, self._openmp_flags(target, f"-{opt}"), (), directory)
        if judge.judge_build(target.toolchain.family, built):
            return HostRuns(target, built)
        runs = [self._run(target, directory, _shape(1, 1))]
        deadline = time.monotonic() + _SECONDS_FOR_REPEATS
        while runs[-1].ending is Ending.EXITED:
            runs.append(self._run(target, directory, _shape(_TEAMS, THREADS)))
            kept = sum(map(_bytes_kept, runs))
            if len(runs) >= runs_wanted or kept > process.OUTPUT_LIMIT:
                break
            if time.monotonic() > deadline:
                break
        return HostRuns(target, built, tuple(runs))

    def serial(self, target: Target, opt: str, stubs: Path, directory: Path) -> HostRuns:
        flags = (target.toolchain.family.no_openmp_flag, f"-{opt}")
        return self._once(target, lambda _: flags, (str(stubs),), directory, {})

    def sanitized(self, target: Target, stubs: Path, directory: Path) -> HostRuns | None:
        """Serial. None if the family has no sanitizers for these languages."""
        family = target.toolchain.family
        if not set(self.test.languages) <= family.sanitizer_flags.keys():
            return None

        def flags(language: Language) -> tuple[str, ...]:
            return (family.no_openmp_flag, "-O0", *family.sanitizer_flags[language])

        return self._once(target, flags, (str(stubs),), directory, _sanitizer_env(target))

    def race_checked(self, target: Target, teams: int, directory: Path) -> HostRuns | None:
        checking = target.toolchain.family.race_check_flags
        if not checking or Language.FORTRAN in self.test.languages:
            return None
        flags = self._openmp_flags(target, "-O0", *checking)
        return self._once(
            target, flags, (), directory, _sanitizer_env(target) | _shape(teams, THREADS)
        )

    def race_checked_again(self, target: Target, directory: Path) -> Iterator[Completed]:
        """The program that race_checked left there. One run sees a race only now and then."""
        deadline = time.monotonic() + _SECONDS_FOR_RACES
        for shape in itertools.islice(itertools.cycle(_SHAPES_FOR_RACES), RUNS_FOR_RACES):
            if time.monotonic() > deadline:
                return
            yield self._run(target, directory, _sanitizer_env(target) | _shape(*shape))

    def _openmp_flags(self, target: Target, *more: str) -> Callable[[Language], Sequence[str]]:
        family = target.toolchain.family
        # The user's own choice of a version must stay the last word.
        versions = [flag for flag in self.test.flags if flag.startswith("-fopenmp-version")]
        return lambda language: (
            *family.openmp_flags(language, self.test.openmp),
            *family.host_flags,
            *versions,
            *more,
        )

    def _once(
        self,
        target: Target,
        flags: Callable[[Language], Sequence[str]],
        objects: Sequence[str],
        directory: Path,
        env: Mapping[str, str],
    ) -> HostRuns:
        built = self._build(target, flags, objects, directory)
        runs = (self._run(target, directory, env),) if built.succeeded else ()
        return HostRuns(target, built, runs)

    def _build(
        self,
        target: Target,
        flags: Callable[[Language], Sequence[str]],
        objects: Sequence[str],
        directory: Path,
    ) -> Completed:
        directory.mkdir(parents=True, exist_ok=True)
        command = command_lines.build_for_host(target, self.test, flags, objects, directory)
        return process.run(command, self.limits.build_seconds)

    def _run(self, target: Target, directory: Path, env: Mapping[str, str]) -> Completed:
        # The user's settings hold, but no device can be demanded here.
        own = [(name, value) for name, value in self.test.env if name != "OMP_TARGET_OFFLOAD"]
        test = replace(self.test, env=(*env.items(), *own))
        return watch_on_host(target, test, directory, self.limits)


def undefined_behaviour(run: Completed) -> str | None:
    """A sanitizer's own line."""
    match = _UNDEFINED.search(run.stderr.decode(errors="replace"))
    return match[0].strip() if match and not _OUT_OF_ROOM.match(match[0]) else None


def data_race(run: Completed) -> str | None:
    """Between two threads of a construct. The detector misses the join that ends a league of
    teams, so what it says of the code after a region is false."""
    return next((summary for summary, _ in _races(run)), None)


def has_unread_race(run: Completed) -> bool:
    """Without a symbolizer, a report does not say whether it is about a construct."""
    return b"ThreadSanitizer: data race" in run.stderr and b"#0 <null> <null>" in run.stderr


def data_race_in_one_line(run: Completed) -> str | None:
    """With several teams, one kernel also seems to race with the next; this leaves those out."""
    return next((summary for summary, lines in _races(run) if len(lines) == 1), None)


def _races(run: Completed) -> Iterator[tuple[str, set[str]]]:
    """Each summary, with the source lines of its two accesses."""
    for report in _RACE_REPORT.finditer(run.stderr.decode(errors="replace")):
        inside = [stack for stack in _ACCESS.findall(report[0]) if "omp_outlined" in stack]
        if len(inside) == 2 and "reduction_func" not in report[0]:
            yield report[1], {line for stack in inside for line in _INNERMOST_LINE.findall(stack)}


def _sanitizer_env(target: Target) -> dict[str, str]:
    """Debian's sanitizers seek the symbolizer only in /usr/bin, where an unpacked one is not."""
    compiler = Path(next(iter(target.toolchain.compilers.values())).path)
    symbolizer = compiler.resolve().with_name("llvm-symbolizer")
    if not (target.toolchain.family.race_check_flags and symbolizer.exists()):
        return _SANITIZER_ENV
    tools = ("ASAN", "TSAN", "UBSAN")
    return _SANITIZER_ENV | {f"{tool}_SYMBOLIZER_PATH": str(symbolizer) for tool in tools}


def _bytes_kept(run: Completed) -> int:
    files = (file.content or b"" for file in run.files.values())
    return sum(map(len, (run.stdout, run.stderr, *files)))


def _shape(teams: int, threads: int) -> dict[str, str]:
    return {
        "OMP_NUM_TEAMS": str(teams),
        "OMP_NUM_THREADS": str(threads),
        "OMP_TEAMS_THREAD_LIMIT": str(threads),
        # libomp would hold all teams together to the number of cores.
        "KMP_TEAMS_THREAD_LIMIT": "256",
    }
