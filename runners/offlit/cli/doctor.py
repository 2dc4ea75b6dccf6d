"""`offlit doctor`: what is installed, and what will work."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.limits import Limits
from offlit.base.terminal import printable
from offlit.base.versions import format_version
from offlit.discovery.canary import Unusable, c_canary, distrust, prove
from offlit.discovery.machine import BUILD_ONLY, CPU, Machine
from offlit.discovery.nvidia import find_nvidia_gpus
from offlit.discovery.selection import HOW_TO_GET_ONE
from offlit.discovery.simulator import known_profiles, profile_text
from offlit.engine import judge, steps
from offlit.run.setup import Run
from offlit.source.languages import Language
from offlit.toolchains.devices import Device
from offlit.toolchains.families.base import NOT_YET_RUN
from offlit.toolchains.toolchain import Target, Toolchain


def doctor(run: Run) -> bool:
    """Prints the report. True when a test can pass with some toolchain on some device."""
    scratch, machine = run.scratch, run.machine
    _print("Devices", _describe_devices(machine))
    _print("FileCheck", [run.filecheck or "none; install LLVM's, or PyPI's filecheck"])
    toolchains, notices = run.toolchains_at_hand()
    real = [device for gpus in machine.gpus.values() for device in gpus.numbered]
    found = (*real, machine.simulator, CPU)
    devices = [machine.ready(each) for each in found if isinstance(each, Device)]
    usable = [each for toolchain in toolchains for each in _examine(toolchain, devices, scratch)]
    if notices:
        _print("Passed over", notices)
    if not usable:
        print(f"No toolchain can run programs on a device and prove it. {HOW_TO_GET_ONE}")
        return False
    languages = (each for each in Language if any(each not in t.missing_languages for t in usable))
    # tools/quickstart reads this line.
    print(f"Tests can pass in: {', '.join(language.label for language in languages)}")
    return True


def save_profile(path: Path, work_folder: Path) -> None:
    gpus = find_nvidia_gpus(work_folder)
    if not gpus.numbered:
        raise UsageError(f"there is no GPU to save: {gpus.absence}")
    try:
        with path.open("x") as file:
            file.write(profile_text(gpus.numbered))
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
    print(f"Saved. Use it with -Ddevice=sim:{path.absolute()}")


def _describe_devices(machine: Machine) -> Iterator[str]:
    for kind, gpus in machine.gpus.items():
        if not gpus.numbered:
            yield f"{kind}: {gpus.absence}"
        for device in gpus.numbered:
            yield f"{device.name}: {device.description}"
            yield f"  features: {' '.join(sorted(device.features))}"
    simulator = machine.simulator
    yield f"sim: {simulator.description if isinstance(simulator, Device) else simulator}"
    yield f"  profiles: {' '.join(known_profiles())}"
    yield f"{CPU.name}: {CPU.description}"


def _examine(toolchain: Toolchain, devices: Sequence[Device], scratch: Path) -> list[Target]:
    """Prints its section, and returns the pairs that `auto` may run programs on."""
    lines = [f"{language.label}: {each.path}" for language, each in toolchain.compilers.items()]
    lines += [f"build tree: {root}" for root in toolchain.build_trees]
    if not toolchain.family.has_been_run:
        lines.append(f"note: {NOT_YET_RUN}")
    limits = Limits()
    runnable = False
    usable = []
    for device in [*devices, BUILD_ONLY]:
        if device is BUILD_ONLY and runnable:
            break
        target = prove(toolchain, device, scratch, limits)
        if isinstance(target, Unusable):
            what = "offload will not work" if device.runs_programs else "cannot even build"
            lines.append(f"{device.name}: {what}: {target}")
            continue
        runnable |= device.runs_programs
        lines += _describe_target(target, scratch, limits)
        if doubt := distrust(target, toolchain_named=False, device_named=False):
            lines.append(f"  left out of auto: {doubt}")
        elif device.runs_programs:
            usable.append(target)
    _print(f"{toolchain.name} ({toolchain.family.name} {format_version(toolchain.version)})", lines)
    return usable


def _describe_target(target: Target, scratch: Path, limits: Limits) -> Iterator[str]:
    device, arch = target.device, target.offload.arch
    if device.runs_programs:
        yield f"{device.name}: offload works, built for {arch}"
        yield f"  features: {' '.join(sorted(target.features))}"
        record = "read" if target.has_launch_record else "none, so nothing proves a launch"
        yield f"  launch record: {record}"
    else:
        yield f"{device.name}: builds for {arch}, and has no device to run on"
    if runtime := target.runtime:
        yield f"  runtime: {runtime.path}, version {format_version(runtime.version)}"
    for language, why in target.missing_languages.items():
        yield f"  {language.label} will not work: {why}"
    for language, why in target.unlinked_languages.items():
        if device.runs_programs:
            yield f"  {language.label} can be compiled without the link, on the device 'none'"
        else:
            yield f"  {language.label} is compiled, and not linked: {why}"
    yield from (f"  {line}" for line in _describe_usm(target, scratch, limits))


def _describe_usm(target: Target, scratch: Path, limits: Limits) -> list[str]:
    obstacles = target.usm_obstacles()
    # Trying it on a GPU that cannot reach host memory would only fault the GPU.
    if target.device.runs_programs and not target.device.usm_obstacles:
        failure = _try_usm(target, scratch / "usm", limits)
        if not failure:
            return ["USM works"]
        obstacles.append(failure)
    if not obstacles:
        return ["USM: not tried, as it depends on the GPU"]
    return ["USM will not work:", *(f"  - {obstacle}" for obstacle in obstacles)]


def _try_usm(target: Target, directory: Path, limits: Limits) -> str | None:
    family = target.toolchain.family
    test = c_canary(target.toolchain, "unified_memory.c")
    build = steps.build(target, test, "O0", directory, limits)
    if fault := judge.judge_build(family, build.process):
        return f"a minimal program is {fault.verdict}: {fault.message}"
    run = steps.run(target, test, directory, limits)
    if fault := judge.judge_ending(family, test, run):
        return f"in a minimal test, {fault.message}"
    if b"on_host=1" in run.process.stdout:
        return f"a minimal program ran on the host. {run.fallback_notice}".strip()
    return None if b"value=42" in run.process.stdout else "a minimal program gave a wrong value"


def _print(title: str, lines: Iterable[str]) -> None:
    print(title, textwrap.indent(printable("\n".join(lines)), "  "), "", sep="\n", flush=True)
