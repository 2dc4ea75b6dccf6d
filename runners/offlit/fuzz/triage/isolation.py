"""From a kernel that failed in a pack to the smallest program that fails by itself."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace

from offlit.engine.records import Record
from offlit.fuzz.faults import MISBEHAVIOUR, signature, without_place
from offlit.fuzz.generate.kernels import Kernel
from offlit.fuzz.state import Failure, Group, StoredKernel
from offlit.fuzz.triage import shrinking
from offlit.fuzz.triage.packs import PackJudge
from offlit.fuzz.triage.reproducers import reproducer
from offlit.source.languages import Language
from offlit.toolchains.devices import DEFAULT_SEED
from offlit.verdicts.kinds import Verdict

# Only hangs come near it, as each of their trials runs into a time limit.
_SECONDS_TO_SHRINK = 240
_RUNS_TO_CONFIRM = 5
# Of the time limit, for the trials of a hang. The result must still outlast the whole limit.
_SHARE_FOR_HANGS = 0.2


def failure_of(kernel: Kernel, number: int | None, record: Record) -> Failure:
    traits, message = tuple(sorted(kernel.traits)), without_place(record.message)
    stored, schedule = StoredKernel.of(kernel), DEFAULT_SEED if record.seed is None else record.seed
    return Failure(stored, traits, number, record.opt, record.verdict, message, schedule)


def group_of(failure: Failure) -> Group:
    return Group(failure, reproducer(failure), [list(failure.traits)])


def triage(failure: Failure, bench: PackJudge, languages: Collection[Language]) -> Group | None:
    """None if it does not fail as a program of its own."""
    deadline = time.monotonic() + _SECONDS_TO_SHRINK
    bench = replace(bench, context=replace(bench.context, seed=failure.schedule))
    for_trials = bench.with_run_limit(_SHARE_FOR_HANGS if failure.verdict is Verdict.HANG else 1)
    runs = max(_RUNS_TO_CONFIRM, bench.context.repeat) if failure.verdict in MISBEHAVIOUR else 1

    def is_same(record: Record) -> bool:
        return signature(record.verdict, record.message) == failure.signature

    def those_that_fail(kernels: Sequence[Kernel]) -> list[Kernel]:
        if time.monotonic() > deadline:
            return []
        kernels = list(filter(bench.can_judge, kernels))
        judged = zip(kernels, for_trials.judge_packed(kernels), strict=True)
        # A race is kept as lively as it was.
        return [kernel for kernel, r in judged if is_same(r) and r.verdict is not Verdict.FLAKY]

    original = failure.kernel.load()
    # An error may be a trouble of the machine that is over.
    if failure.verdict is Verdict.ERROR and not those_that_fail([original]):
        return None
    if failure.verdict in MISBEHAVIOUR or failure.verdict is Verdict.HOST_FALLBACK:
        stages = [original, *shrinking.in_packs(original, those_that_fail)]
    else:
        # Most candidates would spoil their pack.
        stages = [original, *shrinking.one_by_one(original, lambda k: bool(those_that_fail([k])))]
    in_c = replace(stages[-1], language=Language.C)
    if original.language is Language.CXX and Language.C in languages and in_c.conforms:
        stages.append(in_c)
    for kernel in reversed(stages):
        if is_same(record := bench.judge_alone(kernel, runs)):
            return group_of(failure_of(kernel, failure.number, record))
    return None
