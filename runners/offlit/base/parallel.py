"""Work on all the cores that this process may use."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0))


@contextmanager
def open_pool(workers: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """On the way out, work that has not begun is dropped, so an interrupt ends it soon."""
    pool = ThreadPoolExecutor(workers or CORES)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def in_parallel(work: Callable[[T], R], items: Iterable[T], workers: int | None = None) -> list[R]:
    with open_pool(workers) as pool:
        return list(pool.map(work, items))
