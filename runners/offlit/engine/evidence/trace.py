"""Reads what the tracer wrote. tools/tracer/trace.cpp has the layout."""

import struct
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_TOTALS, _KERNEL, _LAUNCHES, _REGION, _NOTE = range(1, 6)
_RUNTIME_LOADED, _CLOCK_READ, _PROCESS_ID, _OPENED_FOR_WRITING = range(1, 5)


class TracedRegion(NamedTuple):
    """A target region in one process. A number is negative where it is unknown."""

    least_teams: int
    least_threads: int
    most_teams: int
    most_threads: int
    device: int
    device_count: int
    entries: int
    # As far as the runtime's answer, or the device's number, tells.
    on_device: int
    on_host: int
    # Empty in a stripped program.
    symbol: str


class TracedLaunches(NamedTuple):
    """A kernel's launches through the CUDA driver in one shape, or in all the rarer ones."""

    kernel: str
    launches: int
    # The tracer's Shape and Resources.
    shape: tuple[int, ...] = ()
    timed_launches: int = 0
    nanoseconds: int = 0


@dataclass
class Trace:
    """The sum over all processes."""

    processes: int = 0
    launching_processes: int = 0
    has_runtime: bool = False
    regions: list[TracedRegion] = field(default_factory=list)
    launches: list[TracedLaunches] = field(default_factory=list)
    uncounted_launches: int = 0
    # Only of a program that is held against its reference.
    reads_clock: bool = False
    process_ids: set[int] = field(default_factory=set)
    # Outside its folder: when each file had last changed, in nanoseconds.
    opened_for_writing: dict[str, int] = field(default_factory=dict)

    @property
    def launch_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for each in self.launches:
            counts[each.kernel] += each.launches
        return counts


def read_trace(files: Iterable[bytes]) -> Trace:
    """A file that its program overwrote is read up to the damage."""
    trace = Trace()
    for data in files:
        before = len(trace.launches)
        _read_process(data, trace)
        trace.processes += 1
        trace.launching_processes += len(trace.launches) > before
    return trace


def _read_process(data: bytes, trace: Trace) -> None:
    names: dict[int, str] = {}
    for kind, place, body in _records(data):
        numbers = memoryview(body).cast("q").tolist()
        if kind == _TOTALS:
            trace.uncounted_launches += numbers[0]
        elif kind == _KERNEL:
            names[place] = _text(body, 1)
            if numbers[0]:
                trace.launches.append(TracedLaunches(names[place], numbers[0]))
        elif kind == _LAUNCHES and len(numbers) >= 24 and numbers[0] in names:
            shape = tuple(numbers[1:21])
            trace.launches.append(
                TracedLaunches(names[numbers[0]], numbers[21], shape, *numbers[22:24])
            )
        elif kind == _REGION and len(numbers) > 9:
            trace.regions.append(TracedRegion._make([*numbers[:9], _text(body, 9)]))
        elif kind == _NOTE and len(numbers) > 2:
            _read_note(numbers[0], numbers[1], _text(body, 2), trace)


def _read_note(what: int, value: int, text: str, trace: Trace) -> None:
    trace.has_runtime |= what == _RUNTIME_LOADED
    trace.reads_clock |= what == _CLOCK_READ
    if what == _PROCESS_ID:
        trace.process_ids.add(value)
    elif what == _OPENED_FOR_WRITING:
        trace.opened_for_writing.setdefault(text, value)


def _text(body: bytes, after_numbers: int) -> str:
    return body[8 * after_numbers :].partition(b"\0")[0].decode(errors="replace")


def _records(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    place = 0
    while place + 16 <= len(data):
        kind, size = struct.unpack_from("qq", data, place)
        place += 16
        if size % 8 or not 0 < size <= len(data) - place:
            return
        yield kind, place, data[place : place + size]
        place += size
