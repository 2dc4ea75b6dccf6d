"""Programs that pass on both sides, but now take much longer on the same real GPU."""

import math
from dataclasses import dataclass

from offlit.engine.records import Record
from offlit.reports.compare.pairing import ComparedColumn
from offlit.toolchains.devices import GPU_KINDS
from offlit.verdicts.kinds import Verdict

# A run's time is mostly the driver's start-up, which varies by tenths of a second.
FACTOR = 2.0
SECONDS = 0.5


@dataclass(frozen=True)
class Slowdown:
    test: str
    opt: str
    old_seconds: float
    new_seconds: float


def is_same_real_gpu(old: ComparedColumn, new: ComparedColumn) -> bool:
    """By serial number; where the driver gives none, by all else that is known of it."""
    before, after = old.device, new.device
    if before.kind not in GPU_KINDS or before.kind != after.kind:
        return False
    if "uuid" in before.attributes or "uuid" in after.attributes:
        return before.attributes.get("uuid") == after.attributes.get("uuid")
    return old.device_name == new.device_name and before == after


def find_slowdowns(
    old: ComparedColumn, new: ComparedColumn, changed_tests: frozenset[str]
) -> list[Slowdown]:
    slowdowns = []
    for (test, opt), after in new.results.items():
        before = old.results.get((test, opt))
        if not (before and before.verdict is after.verdict is Verdict.PASS):
            continue
        if test in changed_tests or not SECONDS <= (seconds := _fastest_run(after)) < math.inf:
            continue
        earlier = _fastest_run(before)
        if seconds >= max(earlier * FACTOR, earlier + SECONDS):
            slowdowns.append(Slowdown(test, opt, earlier, seconds))
    return sorted(slowdowns, key=lambda each: each.old_seconds / each.new_seconds)


def _fastest_run(result: Record) -> float:
    return min((step.seconds for step in result.steps if step.name == "run"), default=math.inf)
