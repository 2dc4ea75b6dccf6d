"""Counts the kernels judged per CPU second, in packs and with one compile for each.

usage: fuzz_packing.py [--toolchains A,B] [--device X,Y] [--opt O0,O2] [--languages c,c++]

Both ways get the kernels that a campaign would try after its probes and its first batch. Both
count generating, the serial reference, the run and the verdict, and neither counts shrinking.
A pack pays for finding its own bad kernels. Kernels that run into the time limit are left out.
"""

import argparse
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from offlit.base.terminal import format_table
from offlit.engine.pipeline import Context
from offlit.engine.records import Record
from offlit.fuzz.campaign.command import read_request, search_of
from offlit.fuzz.campaign.plan import BATCH, Batch, CampaignPlan
from offlit.fuzz.campaign.searcher import Searcher
from offlit.fuzz.generate.kernels import Kernel, generate
from offlit.fuzz.triage.packs import PackJudge
from offlit.run.options import add_parameters
from offlit.run.setup import open_run
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import Verdict

BATCHES = 2
# Of the packed kernels, every so many is judged alone too.
SAMPLE_STRIDE = 15


@dataclass
class Tally:
    kernels: int = 0
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return self.kernels / self.seconds


@contextmanager
def timed(*tallies: Tally) -> Iterator[list[Record]]:
    records: list[Record] = []
    before = sum(os.times()[:4])
    yield records
    for tally in tallies:
        tally.kernels += len(records)
        tally.seconds += sum(os.times()[:4]) - before


def compare(searcher: Searcher, bench: PackJudge, seed: int) -> Iterator[list[str]]:
    """A row for each language, and one for all."""
    all_packed, all_alone = Tally(), Tally()
    for language in searcher.languages:
        packed, alone, numbers = Tally(), Tally(), list[int]()
        for start in range(BATCH, (1 + BATCHES) * BATCH, BATCH):
            batch = Batch(language, bench.opt, range(start, start + BATCH))
            ending = that_end(searcher.wanted_of(batch), bench)
            with timed(packed, all_packed) as records:
                wanted = searcher.wanted_of(batch)
                records += bench.judge_packed([wanted[number] for number in ending])
            numbers += ending
        with timed(alone, all_alone) as records:
            for number in numbers[::SAMPLE_STRIDE]:
                records.append(bench.judge_alone(generate(seed, language, number)))
        yield [language.label, *figures(packed, alone)]
    yield ["all", *figures(all_packed, all_alone)]


def that_end(kernels: dict[int, Kernel], bench: PackJudge) -> list[int]:
    """One that spins costs whatever the time limit is, in a pack or alone."""
    judged = zip(kernels, bench.judge_packed(list(kernels.values())), strict=True)
    return [number for number, record in judged if "time limit" not in record.message]


def figures(packed: Tally, alone: Tally) -> list[str]:
    ratio = packed.rate / alone.rate
    return [str(packed.kernels), f"{packed.rate:.1f}", f"{alone.rate:.2f}", f"{ratio:.1f}"]


def warmed_up(target: Target, plan: CampaignPlan, context: Context) -> Searcher:
    """After the probes and a first batch, which teach it what to pass over."""
    search, first = search_of(target), replace(plan, kernels=BATCH)
    searcher = Searcher(search, target, first, context, threading.Condition(), lambda *_: None)
    while task := searcher.take_task():
        task()
        # Nothing is passed over for a wrong result, so to shrink one would change nothing here.
        search.waiting = [each for each in search.waiting if each.verdict != Verdict.WRONG_RESULT]
    return searcher


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    add_parameters(parser, "toolchains", "device", "opt", "config", "run_timeout")
    parser.add_argument("--languages")
    parameters, plan = read_request(parser.parse_args())
    rows = [["toolchain", "device", "level", "language", "kernels", "packed", "alone", "ratio"]]
    with open_run(parameters) as run:
        context = run.context
        for target in run.select().targets:
            searcher = warmed_up(target, plan, context)
            for opt in plan.opts:
                lead = [target.toolchain.name, target.device.name, opt]
                bench = PackJudge(target, opt, context)
                rows += ([*lead, *row] for row in compare(searcher, bench, plan.seed))
    print(f"Kernels judged per CPU second:\n{format_table(rows, left_aligned=4)}")


if __name__ == "__main__":
    main()
