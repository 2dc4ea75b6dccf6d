"""Holds the times that each target region was entered against its launches. Pure."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from offlit.engine.evidence.trace import Trace, TracedRegion
from offlit.toolchains.families.base import Family, Origin


@dataclass(frozen=True)
class Region:
    """Entries under if(false), or for omp_initial_device, are not counted."""

    # Empty in a stripped program.
    symbol: str
    origin: Origin
    entries: int
    on_host: int
    # Why it stayed on the host, if it did.
    reason: str = ""


@dataclass(frozen=True)
class Executions:
    launched: frozenset[str] = frozenset()
    regions: tuple[Region, ...] = ()
    # False where a region may have been entered unseen.
    is_complete: bool = False

    @property
    def on_host(self) -> int:
        return sum(region.on_host for region in self.regions)

    @property
    def entries(self) -> int:
        return sum(region.entries for region in self.regions)


def count_executions(family: Family, trace: Trace, logged: Mapping[str, int] | None) -> Executions:
    """`logged` has the launches in the runtime's own record, if that was turned on."""
    by_driver = Counter({k: n for k, n in trace.launch_counts.items() if family.is_region(k)})
    launches = by_driver | Counter(logged or {})
    entered: dict[Origin, list[TracedRegion]] = defaultdict(list)
    for traced in trace.regions:
        entered[family.origin_of(traced.symbol)].append(traced)
    # With no driver to ask, the runtime's answers count: its record loses lines when ranks write
    # at once. A record that is turned on must still name some launch.
    answers_count = not trace.launches and (logged is None or bool(logged))
    if answers_count and logged is None:
        launches |= _answers(family, trace.regions)
    by_origin: Counter[Origin] = Counter()
    for kernel in filter(family.is_region, launches):
        by_origin[family.origin_of(kernel)] += launches[kernel]
    # Launches whose region has no symbol, or was entered unseen.
    spare = sum(count for origin, count in by_origin.items() if origin not in entered)
    regions = []
    for origin, parts in entered.items():
        entries, known = sum(p.entries for p in parts), sum(p.on_host for p in parts)
        own = by_origin[origin]
        if not own:
            own = min(spare, entries - known)
            spare -= own
        if answers_count:
            own = max(own, sum(part.on_device for part in parts))
        on_host = max(known, entries - own)
        reason = _reason(parts) if on_host else ""
        regions.append(Region(parts[0].symbol, origin, entries, on_host, reason))
    return Executions(frozenset(+launches), tuple(regions), trace.has_runtime and not spare)


def _answers(family: Family, regions: Sequence[TracedRegion]) -> Counter[str]:
    answers: Counter[str] = Counter()
    for region in regions:
        if name := family.kernel_origin and family.kernel_origin.search(region.symbol):
            answers[name[0]] += region.on_device
    return answers


def _reason(parts: Sequence[TracedRegion]) -> str:
    region = max(parts, key=lambda part: part.on_host)
    device, count = region.device, region.device_count
    if count == 0:
        return "the runtime offers no device"
    if device == count:
        return f"device {device} is the host here"
    if count > 0 and not 0 <= device < count:
        return f"there is no device {device} here"
    return f"the runtime did not launch it on device {device}"
