"""Proves toolchains, once each, and only as far as one program needs them."""

import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.process import Completed
from offlit.discovery.canary import Unusable, c_canary, prove
from offlit.discovery.machine import BUILD_ONLY
from offlit.engine import command_lines
from offlit.engine.host_runs import Host
from offlit.repro.troubles import cure_for_canary
from offlit.source.languages import Language
from offlit.toolchains.devices import Device
from offlit.toolchains.families.base import Offload
from offlit.toolchains.toolchain import Target, Toolchain


@dataclass
class Prover:
    languages: Collection[Language]
    scratch: Path
    limits: Limits
    _on_devices: dict[tuple[str, ...], Target | Unusable] = field(default_factory=dict, init=False)
    _on_host: dict[str, Target | None] = field(default_factory=dict, init=False)

    def on_device(self, toolchain: Toolchain, device: Device) -> Target | Unusable:
        key = (toolchain.name, device.name, device.description)
        if key not in self._on_devices:
            self._on_devices[key] = self._prove(toolchain, device)
        return self._on_devices[key]

    def on_host(self, toolchain: Toolchain) -> Target | None:
        """For builds without offloading. None if its OpenMP does not work."""
        if toolchain.name not in self._on_host and toolchain.compilers.keys() - {Language.FORTRAN}:
            with tempfile.TemporaryDirectory(dir=self.scratch) as name:
                questions = _Questions(toolchain, Path(name), self.limits)
                libraries = toolchain.family.library_flags(questions)
                target = Target(toolchain, BUILD_ONLY, Offload("host", ()), libraries)
                host = Host(questions.canary, self.limits)
                runs = host.with_openmp(target, "O0", Path(name), 1).runs
            self._on_host[toolchain.name] = target if runs and runs[0].succeeded else None
        return self._on_host.get(toolchain.name)

    def _prove(self, toolchain: Toolchain, device: Device) -> Target | Unusable:
        # The Fortran canary is the dearest part of a proof.
        unused = {Language.FORTRAN} & toolchain.compilers.keys() - {*self.languages}
        needed = {each: found for each, found in toolchain.compilers.items() if each not in unused}
        answer = prove(replace(toolchain, compilers=needed), device, self.scratch, self.limits)
        if isinstance(answer, Unusable):
            cure = cure_for_canary(toolchain, device.kind, answer.cause)
            return replace(answer, cure=cure or answer.cure)
        missing = {
            each: why for each, why in answer.missing_languages.items() if each not in unused
        }
        return replace(answer, toolchain=toolchain, missing_languages=missing)


class _Questions:
    """The Prober through which a family finds its own libraries."""

    def __init__(self, toolchain: Toolchain, directory: Path, limits: Limits) -> None:
        self.canary = c_canary(toolchain, "device.c")
        self._toolchain = toolchain
        self._directory = directory
        self._seconds = limits.build_seconds

    def run(self, *argv: str) -> Completed:
        return process.run(self._toolchain.command(argv, self._directory), self._seconds)

    def ask(self, *arguments: str) -> Completed:
        toolchain, language = self._toolchain, self.canary.language
        flags = command_lines.user_flags(toolchain, language)
        return self.run(toolchain.compilers[language].path, *flags, *arguments)

    def build_canary(self, *flags: str) -> Completed:
        return self.ask(*flags, str(self.canary.path), "-o", "question")
