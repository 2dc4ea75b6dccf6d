"""Runs a program under test: within its limits, traced, and with the files that it writes."""

import contextlib
import os
from collections.abc import Callable, Mapping
from dataclasses import replace

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.locks import gpu_slot
from offlit.base.process import Command, Completed, WrittenFile
from offlit.engine.evidence.trace import Trace, read_trace
from offlit.portable.fence import Fence
from offlit.portable.supervision import Ending
from offlit.portable.tracer import Tracing, tracer_for
from offlit.portable.written import mark_untouched, take_written
from offlit.toolchains.devices import Device

# The command, with these variables added where the program's own are set.
Spelling = Callable[[Mapping[str, str]], Command]
_NO_RESULTS = ("/dev/", "/proc/", "/sys/")


def watch(
    spell: Spelling,
    limits: Limits,
    *,
    tracer: str | None,
    device: Device | None = None,
    settings: Mapping[str, str] | None = None,
    takes_files: bool = False,
    scan_stderr: Callable[[bytes], None] | None = None,
) -> tuple[Completed, Trace]:
    """`settings` are for the tracer. The outcome has the command without any of offlit's own."""
    plain = spell({})
    folder = str(plain.directory)
    if plain.after and not (copied := process.run(plain.after, limits.run_seconds)).succeeded:
        return replace(copied, command=plain), Trace()
    before = mark_untouched(folder) if takes_files else set()
    fence = Fence(limits.memory_bytes, limits.file_bytes)
    tracing = Tracing(tracer_for(plain.argv, tracer), folder)
    try:
        command = replace(spell({**fence.mark, **tracing.env, **(settings or {})}), after=None)
        completed = _run(command, device, limits, scan_stderr, fence)
    finally:
        trace = read_trace(tracing.finish())
    if tracing.broke_a_start and completed.ending is Ending.EXITED and completed.status:
        completed = _run(replace(spell(fence.mark), after=None), device, limits, scan_stderr, fence)
        trace = Trace()
    completed = replace(completed, command=plain)
    if not takes_files:
        return completed, trace
    files = {name: WrittenFile(*each) for name, each in take_written(folder, before).items()}
    return replace(
        completed,
        files=files,
        files_elsewhere=_written_elsewhere(trace),
        reads_clock=trace.reads_clock,
        process_ids=frozenset(trace.process_ids),
    ), trace


def _run(
    command: Command,
    device: Device | None,
    limits: Limits,
    scan_stderr: Callable[[bytes], None] | None,
    fence: Fence,
) -> Completed:
    if device and device.launcher:
        # The scheduler shares out the GPUs, which are on other machines.
        return device.launcher.run(command, limits.run_seconds, scan_stderr, fence)
    gpu = device.gpu_identity if device else None
    with gpu_slot(gpu, limits.runs_per_gpu) if gpu else contextlib.nullcontext():
        return process.run(command, limits.run_seconds, scan_stderr, fence)


def _written_elsewhere(trace: Trace) -> tuple[str, ...]:
    return tuple(
        path
        for path, changed in trace.opened_for_writing.items()
        if not path.startswith(_NO_RESULTS)
        and os.path.isfile(path)
        and os.stat(path).st_mtime_ns != changed
    )
