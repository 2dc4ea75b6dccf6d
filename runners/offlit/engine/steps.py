"""The build and the run. Only plain data passes between them, and on to the judge."""

import mmap
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.process import Completed
from offlit.engine import command_lines
from offlit.engine.evidence.executions import Executions, Region, count_executions
from offlit.engine.evidence.places import places_by_debug_information, places_by_name
from offlit.engine.evidence.trace import Trace
from offlit.engine.watching import watch
from offlit.portable.output import Matches
from offlit.suite.header import Test
from offlit.toolchains.devices import DEFAULT_SEED, Kind
from offlit.toolchains.families.base import Family
from offlit.toolchains.toolchain import Target

SIMULATOR_LINE = re.compile(rb"offlit-sim: ([^\n]*)\n")


@dataclass(frozen=True)
class Build:
    process: Completed
    # None when no program was written.
    kernels: frozenset[str] | None
    # The compile that must fail, of a MUST-REFUSE test.
    breach: Completed | None = None


@dataclass(frozen=True)
class Run:
    process: Completed
    executions: Executions
    fallback_notice: str
    # What the simulator had to say, in its own words.
    simulator_report: str = ""
    # Standard error is the tail of one that had the launch record in it.
    is_recorded: bool = True

    @property
    def launched(self) -> frozenset[str]:
        return self.executions.launched


def build(target: Target, test: Test, opt: str, directory: Path, limits: Limits) -> Build:
    program = directory / command_lines.PROGRAM
    directory.mkdir(parents=True, exist_ok=True)
    program.unlink(missing_ok=True)
    command = command_lines.build_for_device(target, test, opt, directory)
    completed = process.run(command, limits.build_seconds)
    if not (completed.succeeded and program.is_file() and program.stat().st_size):
        return Build(completed, None)
    images = (program, *(directory / name for name in test.recipe.shared_objects))
    kernels = frozenset().union(*(kernels_in(each, target.toolchain.family) for each in images))
    if not test.refused_with:
        return Build(completed, kernels)
    breach = command_lines.compile_breach(target, test, opt, directory)
    return Build(completed, kernels, process.run(breach, limits.build_seconds))


def kernels_in(program: Path, family: Family) -> frozenset[str]:
    return frozenset(name.decode() for name in matches_in(program, family.kernel_in_binary))


def matches_in(file: Path, pattern: re.Pattern[bytes]) -> list[bytes]:
    if not (file.is_file() and file.stat().st_size):
        return []
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, prot=mmap.PROT_READ) as image:
        return pattern.findall(image)


def locate(
    target: Target, test: Test, opt: str, directory: Path, limits: Limits, regions: Sequence[Region]
) -> dict[str, str]:
    """The file and line of each region, by its symbol."""
    places = places_by_name(regions, [source.path for source in test.sources])
    unplaced = {region.symbol for region in regions} - {"", *places}
    if not unplaced:
        return places
    # The program under test is built without -g, which can change what a compiler does.
    with tempfile.TemporaryDirectory(dir=directory) as folder:
        build(target, replace(test, flags=(*test.flags, "-g1")), opt, Path(folder), limits)
        for name in (command_lines.PROGRAM, *test.recipe.shared_objects):
            places |= places_by_debug_information(Path(folder, name), unplaced)
    return places


def watch_on_device(
    target: Target,
    test: Test,
    directory: Path,
    limits: Limits,
    seed: int,
    scan_record: Callable[[bytes], None] | None,
    *,
    timed: bool = False,
) -> tuple[Completed, Trace]:
    """With `scan_record`, the launch record is turned on and streams through it."""
    return watch(
        lambda extra: command_lines.run_on_device(
            target, test, directory, seed, recorded=bool(scan_record), extra=extra
        ),
        limits,
        tracer=target.device.tracer,
        device=target.device,
        settings={
            **command_lines.tracer_settings(test, command_lines.PROGRAM),
            **({"OFFLIT_TRACE_TIMES": "1"} if timed else {}),
        },
        takes_files=test.judged_whole,
        scan_stderr=scan_record,
    )


def watch_on_host(
    target: Target, test: Test, directory: Path, limits: Limits, clock: str = ""
) -> Completed:
    """Runs a build without offloading. `clock` is fast or slow, for a made-up one."""
    settings = command_lines.tracer_settings(test, command_lines.REFERENCE)
    return watch(
        lambda extra: command_lines.run_reference(target.toolchain, test, directory, extra),
        limits,
        tracer=target.device.tracer if settings else None,
        settings={**settings, **({"OFFLIT_TRACE_CLOCK": clock} if clock else {})},
        takes_files=test.judged_whole,
    )[0]


def run(
    target: Target,
    test: Test,
    directory: Path,
    limits: Limits,
    seed: int = DEFAULT_SEED,
    *,
    recorded: bool = True,
) -> Run:
    """Without the launch record, standard error is the program's own, and is kept whole."""
    family = target.toolchain.family
    launches = Matches(family.launch_record(target.device.kind).launch)
    notices = Matches(family.fallback_notice)
    reports = Matches(SIMULATOR_LINE if target.device.kind is Kind.SIM else None)

    def scan(lines: bytes) -> None:
        for matches in (launches, notices, reports):
            matches.scan(lines)

    completed, trace = watch_on_device(
        target, test, directory, limits, seed, scan if recorded else None
    )
    if not recorded:
        scan(completed.stderr)
    executions = count_executions(family, trace, launches.found if recorded else None)
    return Run(completed, executions, "\n".join(notices.found), "\n".join(reports.found), recorded)
