"""The devices of this machine, by name."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.terminal import say
from offlit.discovery.amd import find_amd_gpus
from offlit.discovery.intel import find_intel_gpus
from offlit.discovery.native_tools import TRACER, ToolBuildError, ensure_built
from offlit.discovery.nvidia import find_nvidia_gpus
from offlit.discovery.simulator import simulated_device
from offlit.toolchains.devices import AUTO, GPU_KINDS, Device, Gpus, Kind, split_device_name
from offlit.toolchains.launcher import Launcher

CPU = Device(
    "cpu",
    Kind.CPU,
    "LLVM's CPU offload target",
    features=frozenset({"cpu", "host-memory-access"}),
)
BUILD_ONLY = Device("none", Kind.NONE, "build only")


@dataclass
class Machine:
    """It looks for a device only when that is asked for."""

    work_folder: Path
    # With one, the devices are those of the machine on which it starts programs.
    launcher: Launcher | None = None
    _found: dict[Kind, Gpus] = field(default_factory=dict, init=False)

    @property
    def gpus(self) -> dict[Kind, Gpus]:
        return {kind: self._gpus_of(kind) for kind in GPU_KINDS}

    @cached_property
    def simulator(self) -> Device | UsageError:
        try:
            return self.device(Kind.SIM.value)
        except UsageError as error:
            return error

    @cached_property
    def tracer(self) -> str | None:
        try:
            return str(ensure_built(TRACER, self.work_folder))
        except ToolBuildError as error:
            say("warning", f"entries into regions cannot be counted without the tracer: {error}")
            return None

    def candidates(self, request: str) -> list[Device]:
        if request != AUTO:
            return [self.device(request)]
        real = [gpus.default for gpus in self.gpus.values()]
        found = (*real, self.simulator, CPU, BUILD_ONLY)
        return [self.ready(device) for device in found if isinstance(device, Device)]

    def faults(self) -> Iterator[str]:
        """Devices that should be there and are not."""
        for kind, gpus in self.gpus.items():
            if gpus.is_fault:
                yield f"{kind}: {gpus.absence}"
        if isinstance(self.simulator, UsageError):
            yield f"{Kind.SIM}: {self.simulator}"

    def device(self, name: str) -> Device:
        return self.ready(self._named(name))

    def ready(self, device: Device) -> Device:
        """With what its runs need."""
        if not device.runs_programs:
            return device
        return replace(device, launcher=self.launcher, tracer=self.tracer)

    def _gpus_of(self, kind: Kind) -> Gpus:
        if kind not in self._found:
            if kind is Kind.CUDA:
                self._found[kind] = find_nvidia_gpus(self.work_folder, launcher=self.launcher)
            else:
                find = find_amd_gpus if kind is Kind.AMD else find_intel_gpus
                self._found[kind] = find(launcher=self.launcher)
        return self._found[kind]

    def _named(self, name: str) -> Device:
        kind, detail = split_device_name(name)
        if kind is Kind.CPU:
            return CPU
        if kind is Kind.NONE:
            return Device(name, kind, BUILD_ONLY.description, arch=detail or None)
        if kind is Kind.SIM:
            return simulated_device(name, detail, self.work_folder)
        gpus = self._gpus_of(kind)
        if not gpus.default:
            raise UsageError(f"the device '{name}' cannot be used: {gpus.absence}")
        if not detail:
            return gpus.default
        if int(detail) >= len(gpus.numbered):
            present = ", ".join(device.name for device in gpus.numbered)
            raise UsageError(f"there is no device '{name}'; valid choices: {present}")
        return gpus.numbered[int(detail)]
