"""The toolchains and devices at hand for one program: those asked for, and witnesses."""

import tempfile
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.discovery.canary import distrust
from offlit.discovery.machine import CPU
from offlit.discovery.simulator import DEFAULT_PROFILE, profile_text
from offlit.engine.jobs import Job, plan_jobs
from offlit.engine.mpi import MpiJobs
from offlit.engine.products.streams import outline
from offlit.repro.prover import Prover
from offlit.run.setup import Run
from offlit.suite.header import Test
from offlit.toolchains.devices import GPU_KINDS, Device, Kind
from offlit.toolchains.launcher import run_through
from offlit.toolchains.toolchain import Target, Toolchain
from offlit.verdicts.differences import split_lines


class Bench:
    def __init__(self, test: Test, run: Run) -> None:
        """Raises UsageError if what was asked for cannot be used."""
        self.test = test
        self._run = run
        self._scratch = run.scratch
        self._machine = run.machine
        self._said: dict[str, frozenset[str]] = {}
        self._mpi = MpiJobs(run.scratch)
        languages = set(test.languages)
        self._prover = Prover(languages, run.scratch, run.parameters.limits)
        self.targets = run.select(
            languages=languages, prover=self._prover.on_device, compile_unlinked=True
        ).targets

    def job(self, target: Target, opt: str, test: Test | None = None) -> Job:
        test = test or self.test
        (job,) = plan_jobs(test, [target.compiling_unlinked()], [opt], ())
        missing = set(test.languages) - target.toolchain.compilers.keys()
        for language in missing:
            return replace(
                job, skip_reason=f"{target.toolchain.name} has no {language.label} compiler"
            )
        job = self._mpi.adapt(job)
        if job.skip_reason or not (test.compares_all and target.device.runs_programs):
            return job
        invocation = replace(job.test.invocation, prefix_says=self._prefix_says(job))
        return replace(job, test=replace(job.test, invocation=invocation))

    def witnesses(self, accused: Toolchain) -> list[Toolchain]:
        """Other toolchains for these languages: other families first, then the newest."""
        asked_for = {target.toolchain.name: target.toolchain for target in self.targets}
        others = [
            toolchain
            for toolchain in (self._installed | asked_for).values()
            if toolchain.name != accused.name
            and set(self.test.languages) <= toolchain.compilers.keys()
        ]
        others.sort(key=lambda toolchain: toolchain.version, reverse=True)
        return sorted(others, key=lambda t: (t.family is accused.family, t.name not in asked_for))

    def named(self, name: str) -> Toolchain:
        return self._run.find_toolchains([name])[0][0]

    def host_target(self, toolchain: Toolchain) -> Target | None:
        """Good for builds without offloading only."""
        asked_for = (each for each in self.targets if each.toolchain.name == toolchain.name)
        target = next(asked_for, None) or self._prover.on_host(toolchain)
        if target is None:
            return None
        return replace(target, device=replace(target.device, tracer=self._machine.tracer))

    def target_near(self, toolchain: Toolchain, device: Device) -> Target | None:
        """On that device if it can, and otherwise on the simulator or the CPU device."""
        for target in self.targets:
            if target.toolchain.name == toolchain.name and target.device.name == device.name:
                return target
        cpu = self._machine.ready(CPU)
        spare = [each for each in (self._machine.simulator, cpu) if isinstance(each, Device)]
        proven = (self._prove(toolchain, each) for each in (device, *spare))
        return next(filter(None, proven), None)

    def simulated(self, target: Target) -> Target | None:
        """The toolchain on a simulation of its GPU."""
        if target.device.kind is not Kind.CUDA:
            return None
        profile = self._scratch / "this-gpu.toml"
        profile.write_text(profile_text([target.device]), encoding="utf-8")
        for name in (str(profile), DEFAULT_PROFILE):
            try:
                device = self._machine.device(f"{Kind.SIM}:{name}")
            except UsageError:
                continue
            if proven := self._prove(target.toolchain, replace(device, name=Kind.SIM.value)):
                return proven
        return None

    def _prefix_says(self, job: Job) -> frozenset[str]:
        """What they write around a program that writes nothing."""
        target, own = job.target, self.test.invocation.prefix
        settings = target.toolchain.settings
        if not (own or settings.run_prefix):
            return frozenset()
        if job.configuration not in self._said:
            with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
                prefix = (*settings.run_prefix, *own)
                command = target.toolchain.command(["true"], Path(name), {"TMPDIR": name}, prefix)
                seconds = self._run.parameters.limits.run_seconds
                said = run_through(target.device.launcher, command, seconds).stderr
            self._said[job.configuration] = frozenset(map(outline, split_lines(said)))
        return self._said[job.configuration]

    @cached_property
    def _installed(self) -> dict[str, Toolchain]:
        return {toolchain.name: toolchain for toolchain in self._run.toolchains_at_hand()[0]}

    def _prove(self, toolchain: Toolchain, device: Device) -> Target | None:
        # Only a GPU needs the launcher's machine, and its queue.
        here = device if device.kind in GPU_KINDS else replace(device, launcher=None)
        answer = self._prover.on_device(toolchain, here)
        if isinstance(answer, Target) and not distrust(
            answer, toolchain_named=False, device_named=False
        ):
            return answer
        return None
