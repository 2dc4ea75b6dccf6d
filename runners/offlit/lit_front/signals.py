"""Interrupts, in lit's main process and in its workers."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from offlit import process

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_LOOK_SECONDS = 0.05
_NUDGE_SECONDS = 2
_POOL = "multiprocessing.pool"


class Interrupts:
    """The main process's view. lit knows only KeyboardInterrupt, so every signal becomes one.

    It is raised only while lit waits for a result. In a fork hook or a finaliser Python would
    swallow it, and a lock held there would never be freed.
    """

    def __init__(self) -> None:
        self.received: int | None = None
        # False while offlit's own code runs, which looks for the stop request instead.
        self.tell_lit = False
        self._main_process = os.getpid()
        self._last_nudge = 0.0
        for number in _SIGNALS:
            # Under nohup, SIGHUP stays ignored.
            if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._handle)
        os.register_at_fork(after_in_child=self._end_late_worker)

    def leave(self) -> NoReturn:
        sys.exit(128 + (self.received or signal.SIGINT))

    def end_workers(self) -> None:
        """lit leaves them running when it is interrupted while it ends its pool."""
        signal.setitimer(signal.ITIMER_REAL, 0)
        for worker in multiprocessing.active_children():
            while worker.is_alive():
                worker.terminate()
                worker.join(_NUDGE_SECONDS)

    def _end_late_worker(self) -> None:
        """The pool replaces each worker that ends."""
        if self.received:
            os._exit(1)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if os.getpid() != self._main_process:
            _end_idle_worker(number, frame)
        if self.received is None:
            self.received = number
            process.request_stop()
            if self.tell_lit:
                self._last_nudge = time.monotonic()
                signal.signal(signal.SIGALRM, self._interrupt_lit)
                signal.setitimer(signal.ITIMER_REAL, _LOOK_SECONDS, _LOOK_SECONDS)

    def _interrupt_lit(self, number: int, frame: FrameType | None) -> None:
        if _waits_for_result(frame):
            raise KeyboardInterrupt
        if time.monotonic() - self._last_nudge >= _NUDGE_SECONDS:
            self._last_nudge = time.monotonic()
            _nudge_pool(frame)


@contextmanager
def worker_job() -> Iterator[None]:
    """lit ends its workers with SIGTERM; a busy one must first end what it has started."""
    numbers = [n for n in _SIGNALS if signal.getsignal(n) is not signal.SIG_IGN]
    for number in numbers:
        signal.signal(number, lambda *_: process.request_stop())
    try:
        try:
            yield
        finally:
            for number in numbers:
                signal.signal(number, _end_idle_worker)
            process.raise_if_stopped()
    except process.Stopped:
        # lit would catch an exception, and go on to the next job.
        os._exit(1)


def _end_idle_worker(number: int, frame: FrameType | None) -> None:
    """By an exception, which frees the lock of the pool's queue; lit would hang without it."""
    process.request_stop()
    if "worker" not in _active_functions(_POOL, frame):
        # It is still being forked: it holds no lock, and Python would swallow the exception.
        os._exit(1)
    raise SystemExit(1)


def _waits_for_result(frame: FrameType | None) -> bool:
    # Starting a thread waits too.
    return (
        frame is not None
        and frame.f_code is threading.Condition.wait.__code__
        and "start" not in _active_functions("threading", frame)
    )


def _nudge_pool(frame: FrameType | None) -> None:
    """A worker can miss a signal while it is forked, or die with a lock that lit then waits for."""
    workers = multiprocessing.active_children()
    for worker in workers:
        worker.terminate()
    if not workers and _active_functions(_POOL, frame) & {"terminate", "join"}:
        raise KeyboardInterrupt


def _active_functions(module: str, frame: FrameType | None) -> set[str]:
    return {
        each.f_code.co_name
        for each, _ in traceback.walk_stack(frame)
        if each.f_globals.get("__name__") == module
    }
