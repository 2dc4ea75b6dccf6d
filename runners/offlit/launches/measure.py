"""One more run of a built program, to see its launches."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from offlit.base.limits import Limits
from offlit.base.process import Completed
from offlit.engine import command_lines
from offlit.engine.evidence.trace import Trace
from offlit.engine.jobs import Job
from offlit.engine.steps import kernels_in, watch_on_device
from offlit.launches.names import place_kernels
from offlit.launches.ptxas import ptxas_registers
from offlit.launches.record import RecordCounter
from offlit.launches.report import LaunchReport, Shape, Tallies, add_tally
from offlit.launches.trace import LaunchRequest, requests_in, tallies_in
from offlit.portable.supervision import Ending
from offlit.source.languages import Language
from offlit.toolchains.devices import Kind, compute_capability

_NO_REQUEST = LaunchRequest(None, None)


def measure_launches(job: Job, directory: Path, limits: Limits, seed: int) -> LaunchReport:
    """`directory` holds the job's program. What cannot be measured is explained in the notes."""
    target = job.target
    report = LaunchReport(
        target.toolchain.name, target.device.name, job.opt, target.device.kind is Kind.SIM
    )
    if not (directory / command_lines.PROGRAM).is_file():
        return replace(report, notes=("No launches, as no program was built.",))
    try:
        return _Measurement(job, directory.absolute(), limits).complete(report, seed)
    except OSError as error:
        return replace(report, notes=(f"The launches could not be measured: {error.strerror}.",))


class _Measurement:
    def __init__(self, job: Job, directory: Path, limits: Limits) -> None:
        self.job = job
        self.directory = directory
        self.limits = limits
        self.program = directory / command_lines.PROGRAM
        self.family = job.target.toolchain.family
        self.device = job.target.device
        # The simulator's times say nothing about a GPU.
        self.is_timed = self.device.kind is Kind.CUDA
        self.notes: list[str] = []

    def complete(self, report: LaunchReport, seed: int) -> LaunchReport:
        tallies = None
        if self.device.runs_programs:
            tallies = self._count(seed)
        else:
            self.notes.append("The program was built and not run.")
        names = {*kernels_in(self.program, self.family), *(tallies or ())}
        if not names and tallies is not None:
            self.notes.append("No kernel was launched.")
        registers = self._ptxas_registers(names)
        languages = self.job.test.languages
        placed = place_kernels(
            names, self.family, self.directory, has_fortran=Language.FORTRAN in languages
        )
        kernels = tuple(
            replace(
                kernel,
                ptxas_registers=registers.get(kernel.name),
                shapes=(tallies or {}).get(kernel.name, {}),
            )
            for kernel in placed
        )
        if self.family.block_note and any(s.block for k in kernels for s in k.shapes):
            self.notes.append(f"In its blocks, {self.family.block_note}.")
        return replace(
            report, is_counted=tallies is not None, kernels=kernels, notes=tuple(self.notes)
        )

    def _count(self, seed: int) -> Tallies | None:
        """None where launches may have gone unseen."""
        run, trace, recorded = self._run(seed)
        if run.ending is Ending.NOT_STARTED:
            self.notes.append(f"The program {run.describe()}")
            return None
        if not run.succeeded:
            self.notes.append(f"The program {run.describe()}; these are its launches until then.")
        if trace.launching_processes > 1:
            self.notes.append(f"Launches are summed over {trace.launching_processes} processes.")
        if trace.uncounted_launches:
            self.notes.append(
                f"{trace.uncounted_launches} launches are left out: the driver did not name their "
                "kernels, or the trace was full."
            )
        if not (trace.launches or recorded or self.job.target.has_launch_record):
            self.notes.append("This runtime gives no launch record that offlit can read.")
            return None
        if unseen := recorded.keys() - trace.launch_counts.keys():
            self.notes.append(self._why_only_recorded(trace, len(unseen)))
        return self._merge(trace, recorded)

    def _run(self, seed: int) -> tuple[Completed, Trace, Tallies]:
        counter = RecordCounter(self.family.launch_record(self.device.kind))
        run, trace = watch_on_device(
            self.job.target,
            self.job.test,
            self.directory,
            self.limits,
            seed,
            counter.scan,
            timed=self.is_timed,
        )
        return run, trace, counter.tallies()

    def _why_only_recorded(self, trace: Trace, kernels: int) -> str:
        if self.device.kind is Kind.CPU:
            return "The CPU device has no grid, blocks or registers."
        if self.device.kind not in (Kind.CUDA, Kind.SIM):
            return "From the runtime's launch record: registers and times need NVIDIA's driver."
        if trace.launches:
            return f"The driver did not launch {kernels} of the kernels that the runtime recorded."
        if trace.processes:
            return "From the runtime's launch record: the driver was not seen to launch a kernel."
        return "From the runtime's launch record: the tracer did not load where the program ran."

    def _merge(self, trace: Trace, recorded: Tallies) -> Tallies:
        """The driver's view, or else the runtime's, with the requests that go with each kernel."""
        requests = requests_in(trace, self.family)
        merged: Tallies = {}
        for name, shapes in (recorded | tallies_in(trace, timed=self.is_timed)).items():
            of_region = requests.get(self.family.origin_of(name), _NO_REQUEST)
            for shape, tally in shapes.items():
                of_record = _recorded_request(shape, recorded.get(name, {}))
                asked = replace(
                    shape,
                    teams_asked=shape.teams_asked or of_region.teams or of_record.teams,
                    threads_asked=shape.threads_asked or of_region.threads or of_record.threads,
                )
                if self.device.kind is Kind.CPU:
                    # Its record always says one block of one thread, however many then run.
                    asked = replace(asked, grid=None, block=None)
                add_tally(merged, name, asked, tally)
        return merged

    def _ptxas_registers(self, kernels: set[str]) -> Mapping[str, int]:
        arch = self.device.arch or self.job.target.offload.arch
        if self.device.kind not in (Kind.SIM, Kind.NONE) or not compute_capability(arch):
            return {}
        if not kernels:
            return {}
        cache = self.directory.parent / "cubins"
        counts, note = ptxas_registers(
            self.program, kernels, arch, cache, self.limits.build_seconds
        )
        self.notes += filter(None, [note])
        return counts


def _recorded_request(shape: Shape, recorded: Mapping[Shape, object]) -> LaunchRequest:
    """What the record says was asked for in launches of this shape, if they all agree."""
    requests = {
        LaunchRequest(other.teams_asked, other.threads_asked)
        for other in recorded
        if (other.grid, other.block) == (shape.grid, shape.block)
    }
    return requests.pop() if len(requests) == 1 else _NO_REQUEST
