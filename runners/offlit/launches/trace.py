"""The shapes and the requests in a trace."""

from typing import NamedTuple

from offlit.engine.evidence.trace import Trace
from offlit.launches.occupancy import Multiprocessor, occupancy
from offlit.launches.report import Occupancy, Shape, Span, Tallies, Tally, add_tally
from offlit.toolchains.families.base import Family, Origin


class LaunchRequest(NamedTuple):
    teams: Span | None
    threads: Span | None


class _Resources(NamedTuple):
    """Negative where the driver did not answer."""

    registers: int
    static_shared: int
    resident_blocks: int
    major: int
    minor: int
    sm_count: int
    threads_per_sm: int
    blocks_per_sm: int
    registers_per_sm: int
    shared_per_sm: int
    reserved_shared: int


def tallies_in(trace: Trace, *, timed: bool) -> Tallies:
    tallies: Tallies = {}
    for each in trace.launches:
        times = (each.timed_launches, each.nanoseconds / 1e9) if timed and each.shape else ()
        shape = _shape(each.shape) if each.shape else Shape()
        add_tally(tallies, each.kernel, shape, Tally(each.launches, *times))
    return tallies


def requests_in(trace: Trace, family: Family) -> dict[Origin, LaunchRequest]:
    requests: dict[Origin, LaunchRequest] = {}
    for region in trace.regions:
        origin = family.origin_of(region.symbol)
        request = LaunchRequest(
            _span(region.least_teams, region.most_teams),
            _span(region.least_threads, region.most_threads),
        )
        requests[origin] = LaunchRequest(*map(_join, requests.get(origin, request), request))
    return requests


def _shape(numbers: tuple[int, ...]) -> Shape:
    teams, threads, *_, dynamic_shared = numbers[:9]
    grid, block, resources = numbers[2:5], numbers[5:8], _Resources(*numbers[9:])
    shared = resources.static_shared + dynamic_shared if resources.static_shared >= 0 else None
    return Shape(
        _span(teams, teams),
        _span(threads, threads),
        tuple(grid),
        tuple(block),
        registers=resources.registers if resources.registers >= 0 else None,
        shared_bytes=shared,
        sm_count=resources.sm_count if resources.sm_count > 0 else None,
        occupancy=_occupancy(resources, block[0] * block[1] * block[2], shared),
    )


def _occupancy(gpu: _Resources, threads: int, shared: int | None) -> Occupancy | None:
    limits = (gpu.threads_per_sm, gpu.blocks_per_sm, gpu.registers_per_sm, gpu.shared_per_sm)
    if shared is None or gpu.registers < 0 or min(threads, gpu.major, *limits) <= 0:
        return None
    sm = Multiprocessor(gpu.major * 10 + gpu.minor, *limits, max(gpu.reserved_shared, 0))
    return occupancy(sm, threads, gpu.registers, shared, max(gpu.resident_blocks, 0))


def _span(least: int, most: int) -> Span | None:
    return (least, most) if least >= 0 else None


def _join(one: Span | None, other: Span | None) -> Span | None:
    return (min(one[0], other[0]), max(one[1], other[1])) if one and other else None
