"""Builds jobs for a device that is on another machine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.limits import Limits
from offlit.base.parallel import open_pool
from offlit.bundle.far.progress import show_progress
from offlit.bundle.plan import BuiltJob
from offlit.discovery.canary import c_canary
from offlit.discovery.machine import Machine
from offlit.discovery.selection import Selection
from offlit.engine import command_lines, judge, steps
from offlit.engine.jobs import Job
from offlit.engine.pipeline import Context, LocalSteps, run_job
from offlit.engine.reference import Reference
from offlit.run.setup import Run
from offlit.toolchains.devices import NVIDIA_ARCH, Device, Kind
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import Verdict

CPU_ARCH = "cpu"


class _FarDevice(Device):
    """Programs are built as for its kind, and not run."""

    @property
    def runs_programs(self) -> bool:
        return False


@dataclass
class _FarMachine(Machine):
    only: Device | None = None

    def candidates(self, request: str) -> list[Device]:
        # References run here, and someone's own needs the tracer.
        return [replace(self.only, tracer=self.tracer)] if self.only else []


def far_device(arch: str, with_simulator: bool) -> Device:
    """Raises UsageError."""
    if arch == CPU_ARCH:
        if with_simulator:
            raise UsageError("the simulator is an NVIDIA GPU, so --with-sim needs --arch sm_NN")
        return _FarDevice(Kind.CPU.value, Kind.CPU, "LLVM's CPU offload target")
    if not NVIDIA_ARCH.fullmatch(arch):
        raise UsageError(
            f"a bundle cannot be made for '{arch}'; name an NVIDIA architecture such as sm_90, "
            f"or {CPU_ARCH}"
        )
    # What is built for the simulator runs on a GPU too, but not the other way round.
    kind = Kind.SIM if with_simulator else Kind.CUDA
    return _FarDevice(arch, kind, "another machine's GPU", arch=arch)


def far_targets(run: Run, device: Device) -> Selection:
    """Raises UsageError."""
    run.machine = _FarMachine(run.parameters.work_folder, only=device)
    return run.select(devices=[device.name])


def build_canary(target: Target, directory: Path, limits: Limits) -> frozenset[str]:
    """Returns its kernels."""
    build = steps.build(target, c_canary(target.toolchain, "device.c"), "O0", directory, limits)
    if build.kernels is None:
        raise UsageError(f"{target.toolchain.name}: the compiler {build.process.describe()}")
    return build.kernels


def build_jobs(
    jobs: Sequence[Job], context: Context, workers: int
) -> list[tuple[BuiltJob, Verdict, Path]]:
    """Each job's evidence, its verdict so far, and the place of its program."""
    results = []
    with open_pool(workers) as pool:
        for result in pool.map(lambda job: _build(job, replace(context, keep_files=True)), jobs):
            results.append(result)
            show_progress(len(results), len(jobs))
    return results


@contextmanager
def stop_on_os_error() -> Iterator[None]:
    """A full disk here must not travel as one job's verdict."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"the bundle could not be made: {error}") from None


class _BundledSteps(LocalSteps):
    """Keeps the build and the reference, which travel in the bundle."""

    kept_build: steps.Build | None = None
    kept_reference: Reference | None = None

    def build(self) -> steps.Build:
        with stop_on_os_error():
            self.kept_build = super().build()
        return self.kept_build

    def reference(self) -> Reference:
        with stop_on_os_error():
            self.kept_reference = super().reference()
        return self.kept_reference


def _build(job: Job, context: Context) -> tuple[BuiltJob, Verdict, Path]:
    if job.test.ranks and not job.skip_reason:
        job = replace(job, skip_reason="needs an MPI, which a bundle does not carry")
    if unlinked := command_lines.why_not_linked(job.target, job.test):
        job = replace(job, skip_reason=job.skip_reason or unlinked)
    kept = _BundledSteps(job, context)
    verdict = run_job(job, context, kept).verdict
    if verdict is Verdict.BUILT and job.test.runs_reference:
        fault = judge.judge_as_oracle(job.target.toolchain.family, job.test, kept.reference())
        verdict = fault.verdict if fault else verdict
    built = BuiltJob(
        job.test.name,
        job.target.toolchain.name,
        job.opt,
        job.skip_reason,
        kept.kept_build,
        kept.kept_reference,
        has_program=verdict is Verdict.BUILT,
    )
    return built, verdict, kept.directory / command_lines.PROGRAM
