"""The toolchains and devices on which mutants are tried, in their order."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.discovery.targets import discover_targets
from offlit.engine.parameters import Parameters
from offlit.toolchains.config import find_config, read_config
from offlit.toolchains.devices import Kind, split_device_name
from offlit.toolchains.toolchain import Target

# The cheapest first; real GPUs come after these.
_ORDER = {Kind.CPU: 0, Kind.SIM: 1}


@dataclass(frozen=True)
class Configuration:
    toolchain: str
    device: str
    opt: str

    @property
    def name(self) -> str:
        return f"{self.toolchain}/{self.device} -{self.opt}"

    @property
    def kind(self) -> Kind:
        return split_device_name(self.device)[0]


def parse_pairs(text: str) -> list[tuple[str, str]]:
    """Raises UsageError."""
    pairs = []
    for word in dict.fromkeys(each.strip() for each in text.split(",")):
        toolchain, _, device = word.partition("/")
        try:
            if not (toolchain and device):
                raise ValueError(f"'{word}' is not TOOLCHAIN/DEVICE, such as gcc-12/sim")
            if split_device_name(device)[0] is Kind.NONE:
                raise ValueError(f"'{word}' runs no programs, so it can catch no fault")
        except ValueError as error:
            raise UsageError(f"--targets: {error}") from None
        pairs.append((toolchain, device))
    return pairs


class Targets:
    """A pair that was named is proven only when a test first needs it. Raises UsageError."""

    def __init__(
        self, parameters: Parameters, pairs: Sequence[tuple[str, str]], project: Path, scratch: Path
    ) -> None:
        self._parameters = parameters
        self._scratch = scratch
        self._configured = read_config(find_config(parameters.config, project))
        self._lock = threading.Lock()
        self._proven: dict[tuple[str, str], Target] = {}
        if not pairs:
            found = [each for each in self._discover(parameters) if each.device.runs_programs]
            found.sort(key=lambda each: _ORDER.get(each.device.kind, len(_ORDER)))
            self._proven = {(each.toolchain.name, each.device.name): each for each in found}
            if not found:
                raise UsageError("no toolchain can run programs here, so no fault can be caught")
        self.configurations = [
            Configuration(toolchain, device, opt)
            for opt in parameters.opts
            for toolchain, device in pairs or self._proven
        ]

    def proven(self, configuration: Configuration) -> Target:
        toolchain, device = pair = configuration.toolchain, configuration.device
        with self._lock:
            if pair not in self._proven:
                asked = replace(self._parameters, toolchains=(toolchain,), devices=(device,))
                self._proven[pair] = self._discover(asked)[0]
            return self._proven[pair]

    def _discover(self, parameters: Parameters) -> list[Target]:
        search_path = os.get_exec_path()
        return discover_targets(
            parameters, self._configured, search_path, self._scratch, languages=()
        ).targets
