"""`offlit sim` and `offlit check-sim`."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from offlit.base.errors import UsageError
from offlit.base.terminal import say
from offlit.base.workspace import make_scratch
from offlit.discovery.machine import Machine
from offlit.discovery.native_tools import COMPARISON, SIMULATOR, ToolBuildError, ensure_built
from offlit.discovery.simulator import DEFAULT_PROFILE, find_profile
from offlit.engine.command_lines import device_environment
from offlit.engine.evidence.executions import count_executions
from offlit.engine.evidence.places import describe_host_runs, places_by_debug_information
from offlit.engine.evidence.trace import Trace, read_trace
from offlit.engine.evidence.verdict import UNTRACED
from offlit.portable.tracer import Tracing, tracer_for
from offlit.toolchains.families import FAMILIES

_PASSED_ON = (signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2, signal.SIGINT)


def run_on_simulator(
    argv: Sequence[str], profile: str, seed: int, host_executions: int, work_folder: Path
) -> int:
    """The program's own status, unless it succeeded with regions on the host."""
    device = Machine(work_folder).device(f"sim:{profile}")
    scratch = make_scratch(work_folder)
    try:
        tracing = Tracing(tracer_for(argv, device.tracer), str(scratch), start=os.getcwd())
        env = device_environment(device, seed, os.environ)
        status = _run(argv, {**env, **tracing.env})
        trace = read_trace(tracing.finish())
        if status and tracing.broke_a_start and not trace.launches:
            say("warning", "it does not start with the tracer, so its kernels are not counted")
            status, fell_back = _run(argv, env), False
        elif not tracing.env:
            say("warning", "it runs without the tracer, so its kernels are not counted")
            fell_back = False
        else:
            fell_back = _report(trace, argv[0], host_executions)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if status < 0:
        _die_of(-status)
    return status or int(fell_back)


def compare_with_gpu(work_folder: Path) -> NoReturn:
    try:
        argv = [str(ensure_built(tool, work_folder)) for tool in (COMPARISON, SIMULATOR)]
    except ToolBuildError as error:
        raise UsageError(f"the comparison could not be built: {error}") from None
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    env = {**os.environ, "OFFLIT_SIM_PROFILE": str(find_profile(DEFAULT_PROFILE))}
    try:
        os.execve(argv[0], argv, env)
    except OSError as error:
        raise UsageError(f"cannot run {argv[0]}: {error.strerror}") from None


def _run(argv: Sequence[str], env: Mapping[str, str]) -> int:
    try:
        child = subprocess.Popen(argv, env={**os.environ, **env}, close_fds=False)
    except OSError as error:
        raise UsageError(f"cannot run {argv[0]}: {error.strerror}") from None

    def pass_on(number: int, _: object) -> None:
        # A terminal has sent its own to the whole group.
        if number != signal.SIGINT or not _is_in_foreground():
            child.send_signal(number)

    for number in _PASSED_ON:
        signal.signal(number, pass_on)
    return child.wait()


def _is_in_foreground() -> bool:
    try:
        with open("/dev/tty") as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def _report(trace: Trace, program: str, host_executions: int) -> bool:
    """True if more regions ran on the host than were meant to."""
    counts = trace.launch_counts
    # Only GCC's and LLVM's programs run here, and their kernels' names tell them apart.
    families = [FAMILIES["gcc"], FAMILIES["llvm"]]
    names = [*counts, *(region.symbol for region in trace.regions)]
    family = max(families, key=lambda each: sum(map(each.is_region, names)))
    executions = count_executions(family, trace, None)
    launches = sum(counts[name] for name in executions.launched)
    untraced = f"; {UNTRACED}" if launches and not executions.is_complete else ""
    kernels = _counted(len(executions.launched), "kernel", "kernels")
    say(
        "note",
        f"{kernels} ran on the simulator, in {_counted(launches, 'launch', 'launches')}{untraced}",
    )
    if executions.on_host <= host_executions:
        return False
    symbols = {region.symbol for region in executions.regions if region.on_host}
    places = places_by_debug_information(Path(shutil.which(program) or program).absolute(), symbols)
    for line in describe_host_runs(executions.regions, places):
        say("error", line)
    say("note", f"if the program means to run there, give --on-host {executions.on_host}")
    return True


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _die_of(number: int) -> None:
    """So that the caller sees what it would have seen of the program, without a second core."""
    sys.stderr.flush()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if number != signal.SIGKILL:
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
