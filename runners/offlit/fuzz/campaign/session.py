"""Runs the searches of a campaign in several threads, until the work or the budget is at an end."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from offlit.base import process
from offlit.engine.pipeline import Context
from offlit.fuzz.campaign.plan import CampaignPlan
from offlit.fuzz.campaign.progress import Progress
from offlit.fuzz.campaign.report import headline
from offlit.fuzz.campaign.searcher import Searcher, Task
from offlit.fuzz.state import Campaign, Group, Search, write_campaign
from offlit.fuzz.triage.reproducers import write_reproducer
from offlit.toolchains.toolchain import Target

_TICK_SECONDS = 0.5
_SAVE_SECONDS = 10


class Stretch:
    """One stretch of a campaign. Work that is cut short is done again by the next."""

    def __init__(
        self,
        folder: Path,
        campaign: Campaign,
        targets: Sequence[Target],
        plan: CampaignPlan,
        context: Context,
    ) -> None:
        self._folder = folder
        self._campaign = campaign
        self._lock = threading.Condition()
        self._progress = Progress()
        self._searchers = [
            Searcher(search, target, plan, context, self._lock, self._announce)
            for search, target in zip(campaign.searches, targets, strict=True)
        ]
        self._busy: list[Searcher] = []
        self._clocks = _clocks()

    def run(self, budget_seconds: float, workers: int) -> None:
        """Raises Stopped after an interrupt, with the state saved."""
        campaign = self._campaign
        campaign.is_finished = False
        saved = self._save()
        pool = ThreadPoolExecutor(workers)
        try:
            running = [pool.submit(self._work) for _ in range(workers)]
            while campaign.wall_seconds < budget_seconds and wait(running, _TICK_SECONDS).not_done:
                process.raise_if_stopped()
                if any(each.done() and each.exception() for each in running):
                    break
                with self._lock:
                    self._add_time()
                    self._progress.show(campaign, budget_seconds)
                if time.monotonic() > saved + _SAVE_SECONDS:
                    saved = self._save()
            process.raise_if_stopped()
            for finished in filter(lambda each: each.done(), running):
                finished.result()
            campaign.is_finished = True
        finally:
            process.request_stop()
            pool.shutdown()
            self._progress.clear()
            self._save()

    def _work(self) -> None:
        while taken := self._take_task():
            searcher, task = taken
            started = time.monotonic()
            try:
                task()
            finally:
                with self._lock:
                    searcher.search.seconds += time.monotonic() - started
                    self._busy.remove(searcher)
                    self._lock.notify_all()

    def _take_task(self) -> tuple[Searcher, Task] | None:
        """The toolchains get equal time, and not equal numbers of kernels."""
        with self._lock:
            while True:
                process.raise_if_stopped()
                in_turn = sorted(
                    self._searchers, key=lambda each: (self._busy.count(each), each.search.seconds)
                )
                for searcher in in_turn:
                    if task := searcher.take_task():
                        self._busy.append(searcher)
                        return searcher, task
                if not self._busy:
                    return None
                self._lock.wait(_TICK_SECONDS)

    def _announce(self, search: Search, group: Group) -> None:
        path = write_reproducer(self._folder, search, group)
        self._progress.tell(f"{search.name}: {headline(search, group)}: {path}")

    def _add_time(self) -> None:
        (wall, cpu), self._clocks = self._clocks, _clocks()
        self._campaign.wall_seconds += self._clocks[0] - wall
        self._campaign.cpu_seconds += self._clocks[1] - cpu

    def _save(self) -> float:
        with self._lock:
            self._add_time()
            write_campaign(self._folder, self._campaign)
        return time.monotonic()


def _clocks() -> tuple[float, float]:
    """The wall's, and the CPU's with all the compilers and programs that have ended."""
    return time.monotonic(), sum(os.times()[:4])
