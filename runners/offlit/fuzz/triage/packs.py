"""Judges many kernels with one compile. Each gets its own verdict from the suite's own pipeline."""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from offlit.base.limits import Limits
from offlit.base.process import Completed
from offlit.engine import command_lines, judge, steps
from offlit.engine.evidence.executions import Region
from offlit.engine.jobs import Job, plan_jobs
from offlit.engine.pipeline import Context, LocalSteps, references_of, run_job
from offlit.engine.records import Record
from offlit.engine.reference import Reference
from offlit.fuzz.generate import programs
from offlit.fuzz.generate.kernels import Kernel
from offlit.portable.supervision import Ending
from offlit.suite.header import Test
from offlit.suite.recipe import Invocation
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import BUILD_FAULTS, RUN_FAULTS, Outcome, Verdict

OPENMP = (5, 1)
SEPARATE_MEMORY = "separate-memory"
# Idle threads that spin would cost more than the kernels.
ENVIRONMENT = (("OMP_WAIT_POLICY", "passive"),)
# Of a kernel that failed among others. On a simulator, each has another schedule.
_RUNS_ALONE = 3
# Of the time limit. Kernels that take so much of it may take it all on a busy machine.
_SLOW_SHARE = 0.5
_STEM = "kernels"
_DIAGNOSTIC = re.compile(
    rf"{_STEM}\.\w+[\":, line]+(\d+)(?s:.*?)\b(error|sorry|warning|note)\b", re.I
)

# Kernels' positions with their records.
Judged = Iterator[tuple[int, Record]]


@dataclass(frozen=True)
class PackJudge:
    """A toolchain on a device, at one level."""

    target: Target
    opt: str
    context: Context

    def can_judge(self, kernel: Kernel) -> bool:
        has_own_memory = SEPARATE_MEMORY in self.target.features
        return has_own_memory or not self.target.device.runs_programs or not kernel.own_output

    def with_run_limit(self, share: float) -> "PackJudge":
        limits = self.context.limits
        limits = replace(limits, run_seconds=limits.run_seconds * share)
        return replace(self, context=replace(self.context, limits=limits))

    def job(self, kernel: Kernel, path: Path) -> Job:
        test = Test(path.name, path, kernel.language, OPENMP, env=ENVIRONMENT)
        test = replace(test, expected_output=kernel.own_output)
        return plan_jobs(test, [self.target], [self.opt], ())[0]

    def judge_alone(self, kernel: Kernel, runs: int = 1) -> Record:
        """As a program of its own, with nothing of a pack about it."""
        with self._folder() as context:
            path = context.scratch / f"kernel{programs.SUFFIXES[kernel.language]}"
            path.write_text(programs.standalone(kernel))
            job = self.job(kernel, path)
            try:
                return run_job(job, replace(context, repeat=runs))
            finally:
                _forget_reference(job, context)

    def judge_packed(self, kernels: Sequence[Kernel]) -> list[Record]:
        """The kernels share a language."""
        records = dict(self._judge(dict(enumerate(kernels)))) if kernels else {}
        return [records[position] for position in range(len(kernels))]

    def _judge(self, kernels: dict[int, Kernel]) -> Judged:
        positions = list(kernels)
        with self._folder() as context:
            pack = _Pack(list(kernels.values()), replace(self, context=context))
            if len(kernels) == 1 or pack.is_sound:
                yield from ((positions[n], record) for n, record in pack.records())
                return
            suspects = [positions[number] for number in pack.suspects()]
        was_told_right = False
        for position in suspects:
            for _, record in self._judge({position: kernels.pop(position)}):
                was_told_right |= record.verdict in BUILD_FAULTS
                yield position, record
        rest = list(kernels.items())
        middle = 0 if was_told_right else len(rest) // 2
        for part in filter(None, (rest[:middle], rest[middle:])):
            yield from self._judge(dict(part))

    @contextmanager
    def _folder(self) -> Iterator[Context]:
        folder = Path(tempfile.mkdtemp(dir=self.context.scratch))
        shared = references_of(self.context).folder
        try:
            yield replace(self.context, scratch=folder, references=shared)
        finally:
            if not self.context.keep_files:
                shutil.rmtree(folder, ignore_errors=True)


def _forget_reference(job: Job, context: Context) -> None:
    shutil.rmtree(references_of(context).directory(job.target, job.test), ignore_errors=True)


class _Pack:
    """One program, with its build, its serial reference and its runs."""

    def __init__(self, kernels: Sequence[Kernel], bench: PackJudge) -> None:
        self.kernels = kernels
        self.bench = bench
        self.context = context = bench.context
        self.source = programs.pack(kernels)
        self.path = context.scratch / f"{_STEM}{programs.SUFFIXES[kernels[0].language]}"
        self.path.write_text(self.source.text)
        job = bench.job(kernels[0], self.path)
        self.job = replace(job, test=replace(job.test, expected_output=None))
        self.folder = context.scratch / "device"
        self.build = steps.build(job.target, self.job.test, job.opt, self.folder, context.limits)
        self.fault = judge.judge_build(job.target.toolchain.family, self.build.process)
        is_linked = not command_lines.why_not_linked(job.target, job.test)
        self.is_run = not self.fault and is_linked and job.target.device.runs_programs
        # By a seed and the kernel that ended a run: those that came before it in that run.
        self._before: dict[tuple[int, int], list[int]] = {}

    @cached_property
    def reference(self) -> Reference:
        try:
            return references_of(self.context).get(self.job.target, self.job.test)
        finally:
            _forget_reference(self.job, self.context)

    @property
    def is_sound(self) -> bool:
        """False if it fails in a way that would be charged to every kernel."""
        if not self.is_run:
            return not self.fault
        return not judge.judge_reference(self.reference) and programs.has_begun(
            self._first_run.process.stdout
        )

    def suspects(self) -> list[int]:
        """The kernels at which the compiler points."""
        if not self.fault:
            return []
        text = self.build.process.text
        grave = ("warning",) if self.fault.verdict is Verdict.IGNORED else ("error", "sorry")
        lines = [int(line) for line, kind in _DIAGNOSTIC.findall(text) if kind.lower() in grave]
        found = {number for number in map(self.source.kernel_at, lines) if number is not None}
        named = map(int, programs.NUMBER_IN_NAME.findall(text)[-1:])
        return sorted(found) or [number for number in named if number < len(self.kernels)]

    def records(self) -> Judged:
        seeds = range(self.context.seed, self.context.seed + self.context.repeat)
        rounds = [self._run_all(seed) for seed in seeds] if self.is_run else []
        for number in range(len(self.kernels)):
            record = self._record(number, [runs[number] for runs in rounds])
            if self.is_run and len(self.kernels) > 1 and record.verdict is not Verdict.PASS:
                failed = next((n for n, each in enumerate(record.runs) if each != Verdict.PASS), 0)
                record = self._look_again(number, record, seeds[failed], rounds[failed][number])
            yield number, record

    def _look_again(self, number: int, first: Record, first_seed: int, run: steps.Run) -> Record:
        """Another kernel may have done the damage, or used up the time."""
        if first.verdict is Verdict.UNPROVEN:
            return first
        for seed in range(first_seed, first_seed + _RUNS_ALONE):
            alone = _whole(self._run([number], seed), number)
            record = self._record(number, [alone], seed)
            if record.verdict is not Verdict.PASS:
                return record
            is_late = seed == first_seed and run.process.ending is Ending.TIMED_OUT
            if is_late and self._are_slow(self._before[seed, number], seed, alone):
                return record
        if first.verdict not in RUN_FAULTS:
            return record
        message = f"right in {_RUNS_ALONE} runs alone; among other kernels: {first.message}"
        return replace(first, verdict=Verdict.FLAKY, message=message)

    def _are_slow(self, before: Sequence[int], seed: int, last: steps.Run) -> bool:
        """Whether the kernels of a run that was stopped need that long without any hang."""
        limits = self.bench.with_run_limit(_SLOW_SHARE).context.limits
        earlier = self._run(before, seed, limits).process.seconds if before else 0
        return earlier + last.process.seconds >= limits.run_seconds

    def _record(self, number: int, runs: list[steps.Run], seed: int | None = None) -> Record:
        kernel = self.kernels[number]
        job = self.bench.job(kernel, self.path)
        context = self.context if seed is None else replace(self.context, seed=seed)
        record = run_job(job, context, _Share(job, context, self, number, runs))
        modelled = kernel.modelled_serial_output
        if self.is_run and modelled and modelled != self.serial_outputs.get(number):
            message = "the mapping model and the serial build disagree where they must agree"
            failure = Outcome.UNEXPECTED_FAILURE
            return replace(record, verdict=Verdict.ERROR, outcome=failure, message=message)
        return record

    @cached_property
    def serial_outputs(self) -> dict[int, bytes]:
        run = self.reference.run
        return programs.finished_outputs(run.stdout) if run else {}

    @cached_property
    def device_kernels(self) -> dict[int, frozenset[str]]:
        found = defaultdict[int, frozenset[str]](frozenset)
        for name in self.build.kernels or ():
            if match := programs.NUMBER_IN_NAME.search(name):
                found[int(match[1])] |= {name}
        return found

    @cached_property
    def _first_run(self) -> steps.Run:
        return self._run(range(len(self.kernels)), self.context.seed)

    def _run_all(self, seed: int) -> dict[int, steps.Run]:
        """After a kernel has ended the program, it starts again with the next."""
        runs: dict[int, steps.Run] = {}
        waiting = list(range(len(self.kernels)))
        while waiting:
            is_first = not runs and seed == self.context.seed
            run = self._first_run if is_first else self._run(waiting, seed)
            outputs = programs.finished_outputs(run.process.stdout)
            # If all came to their end, a bad ending goes to the last.
            culprit = next((n for n in waiting if n not in outputs), waiting[-1])
            *before, _ = waiting[: waiting.index(culprit) + 1]
            for number in before:
                ended = Completed(run.process.command, Ending.EXITED, 0, outputs[number], b"", 0)
                runs[number] = steps.Run(ended, run.executions, run.fallback_notice)
            runs[culprit] = _whole(run, culprit)
            self._before[seed, culprit] = before
            waiting = waiting[len(before) + 1 :]
        return runs

    def _run(self, numbers: Sequence[int], seed: int, limits: Limits | None = None) -> steps.Run:
        test = replace(self.job.test, invocation=Invocation(tuple(map(str, numbers))))
        return steps.run(self.job.target, test, self.folder, limits or self.context.limits, seed)


def _whole(run: steps.Run, number: int) -> steps.Run:
    """The run as that of its last kernel, with its ending and its messages."""
    output = programs.last_output(run.process.stdout, number)
    return replace(run, process=replace(run.process, stdout=output))


class _Share(LocalSteps):
    """One kernel's part in the evidence of its pack."""

    def __init__(
        self, job: Job, context: Context, pack: _Pack, number: int, runs: list[steps.Run]
    ) -> None:
        super().__init__(job, context)
        self._pack = pack
        self._number = number
        self._runs = runs

    def prepare_reference(self) -> None:
        pass

    def reference(self) -> Reference:
        whole = self._pack.reference
        if not whole.run:
            return whole
        output = self._pack.serial_outputs.get(self._number, b"")
        return replace(whole, run=replace(whole.run, stdout=output))

    def build(self) -> steps.Build:
        whole = self._pack.build
        if whole.kernels is None:
            return whole
        return replace(whole, kernels=self._pack.device_kernels[self._number])

    def run(self, seed: int, *, recorded: bool = True) -> steps.Run:
        run = self._runs.pop(0)
        own, whole = self._pack.device_kernels[self._number], run.executions
        origins = set(map(self._job.target.toolchain.family.origin_of, own))
        regions = tuple(region for region in whole.regions if region.origin in origins)
        return replace(
            run, executions=replace(whole, launched=whole.launched & own, regions=regions)
        )

    def locate(self, regions: Sequence[Region]) -> dict[str, str]:
        """Lines of a pack would mean nothing in the kernel's own program."""
        return {}

    def can_run_again(self) -> bool:
        return bool(self._runs)
