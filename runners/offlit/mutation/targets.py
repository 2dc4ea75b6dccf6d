"""The toolchains and devices on which mutants are tried, in their order."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from offlit.base.errors import UsageError
from offlit.run.setup import Run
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
                raise ValueError(f"'{word}' runs no programs, so it can catch no mutation")
        except ValueError as error:
            raise UsageError(f"--targets: {error}") from None
        pairs.append((toolchain, device))
    return pairs


class Targets:
    """A pair that was named is proven only when a test first needs it. Raises UsageError."""

    def __init__(self, run: Run, pairs: Sequence[tuple[str, str]]) -> None:
        self._run = run
        self._lock = threading.Lock()
        self._proven: dict[tuple[str, str], Target] = {}
        if not pairs:
            found = [each for each in run.select(languages=()).targets if each.device.runs_programs]
            found.sort(key=lambda each: _ORDER.get(each.device.kind, len(_ORDER)))
            self._proven = {(each.toolchain.name, each.device.name): each for each in found}
            if not found:
                raise UsageError("no toolchain can run programs here, so no mutation can be caught")
        self.configurations = [
            Configuration(toolchain, device, opt)
            for opt in run.parameters.opts
            for toolchain, device in pairs or self._proven
        ]

    def proven(self, configuration: Configuration) -> Target:
        toolchain, device = pair = configuration.toolchain, configuration.device
        with self._lock:
            if pair not in self._proven:
                selection = self._run.select([toolchain], [device], languages=())
                self._proven[pair] = selection.targets[0]
            return self._proven[pair]
