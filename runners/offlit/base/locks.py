"""File locks, which hold across workers and across runs and die with their holder."""

import fcntl
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from offlit.base.process import raise_if_stopped

# Not TMPDIR, which lit makes private to each run.
_MACHINE_WIDE = Path("/tmp")


@contextmanager
def try_lock(path: Path) -> Iterator[bool]:
    descriptor = _open(path)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            held = True
        except BlockingIOError:
            held = False
        yield held
    finally:
        os.close(descriptor)


@contextmanager
def lock_any(paths: Sequence[Path]) -> Iterator[None]:
    """Waits for one of the locks. It polls, so that an interrupt is noticed."""
    while True:
        for path in paths:
            with try_lock(path) as held:
                if held:
                    yield
                    return
        raise_if_stopped()
        time.sleep(0.005)


def gpu_slot(gpu_identity: str, slots: int) -> AbstractContextManager[None]:
    name = re.sub(r"[^\w-]", "_", gpu_identity)
    return lock_any([_MACHINE_WIDE / f"offlit-{name}.{slot}.lock" for slot in range(slots)])


def _open(path: Path) -> int:
    # Linux refuses O_CREAT on another user's file in /tmp, so create only what is missing.
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL)
    except FileExistsError:
        mode = os.O_RDWR if os.access(path, os.W_OK) else os.O_RDONLY
        return os.open(path, mode | os.O_NOFOLLOW)
    os.fchmod(descriptor, 0o644)
    return descriptor
