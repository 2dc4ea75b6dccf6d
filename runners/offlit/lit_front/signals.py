"""Interrupts, in lit's main process and in its workers."""

import math
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.pool import ApplyResult
from types import FrameType
from typing import NoReturn

from offlit.base import process

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_LOOK_SECONDS = 0.1
_NUDGE_SECONDS = 2


class Interrupts:
    """The main process's view. lit knows only KeyboardInterrupt, so every signal becomes one.

    lit's wait for a result raises it. From the signal's handler it could land in a fork hook or a
    finaliser, where Python swallows it and a lock stays held.
    """

    def __init__(self) -> None:
        self.received: int | None = None
        # False during set-up and at exit, when nothing would stop the timer that nudges the pool.
        self.pool_may_run = False
        self._main_process = os.getpid()
        for number in _SIGNALS:
            # Under nohup, SIGHUP stays ignored.
            if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._handle)
        # Workers must inherit these handlers; from Python 3.14 on they would come from a server.
        multiprocessing.set_start_method("fork", force=True)
        os.register_at_fork(after_in_child=self._end_late_worker)
        self._hook_wait_for_result()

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
            if self.pool_may_run:
                signal.signal(signal.SIGALRM, _nudge_pool)
                signal.setitimer(signal.ITIMER_REAL, _NUDGE_SECONDS, _NUDGE_SECONDS)

    def _hook_wait_for_result(self) -> None:
        """lit waits for days at a time, and a signal that another thread takes does not wake it."""
        plain_wait = ApplyResult.wait

        def wait(result: "ApplyResult[object]", timeout: float | None = None) -> None:
            deadline = math.inf if timeout is None else time.monotonic() + timeout
            while not result.ready() and (left := deadline - time.monotonic()) > 0:
                if self.received:
                    raise KeyboardInterrupt
                plain_wait(result, min(left, _LOOK_SECONDS))

        ApplyResult.wait = wait  # type: ignore[assignment, method-assign]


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
    if "worker" not in _pool_functions(frame):
        # It is still being forked: it holds no lock, and Python would swallow the exception.
        os._exit(1)
    raise SystemExit(1)


def _nudge_pool(number: int, frame: FrameType | None) -> None:
    """A worker can miss a signal while it is forked, or die with a lock that lit then waits for."""
    workers = multiprocessing.active_children()
    for worker in workers:
        worker.terminate()
    if not workers and _pool_functions(frame) & {"terminate", "join"}:
        raise KeyboardInterrupt


def _pool_functions(frame: FrameType | None) -> set[str]:
    return {
        each.f_code.co_name
        for each, _ in traceback.walk_stack(frame)
        if each.f_globals.get("__name__") == "multiprocessing.pool"
    }
