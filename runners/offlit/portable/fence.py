"""Keeps all the processes of one run within their limits, and ends them with it."""

import contextlib
import os
import resource
import signal
import time
import uuid

_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_SWEEPS = 100


class Fence:
    """A process belongs to the run if it has inherited `mark`, in whatever group or session."""

    def __init__(self, memory_bytes: int, file_bytes: int) -> None:
        self.mark = {f"OFFLIT_RUN_{uuid.uuid4().hex}": "1"}
        self._memory_bytes = memory_bytes
        self._file_bytes = file_bytes
        self._earlier = _processes()
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    def limit_files(self, pid: int) -> None:
        with contextlib.suppress(OSError):
            soft, hard = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            if soft == resource.RLIM_INFINITY or soft > self._file_bytes:
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (self._file_bytes, hard))

    def is_overgrown(self) -> bool:
        """By resident memory: drivers and sanitizers reserve far more addresses than they use."""
        if time.monotonic() < self._next_look:
            return False
        members = self._members()
        # A child may have been started before its parent had the limit.
        for pid in members:
            self.limit_files(pid)
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return sum(map(_own_memory, members)) > self._memory_bytes

    def end_all(self) -> None:
        for _ in range(_MOST_SWEEPS):
            members = self._members()
            if not members:
                return
            for pid in members:
                with contextlib.suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(0.01)

    def _members(self) -> "list[int]":
        (name,) = self.mark
        later = _processes() - self._earlier
        return [pid for pid in later if name.encode() in _read(pid, "environ")]


def met_file_limit(status: int) -> bool:
    """A shell or a launcher adds 128 to the signal."""
    return status in (-signal.SIGXFSZ, 128 + signal.SIGXFSZ)


def _processes() -> "set[int]":
    return {int(name) for name in os.listdir("/proc") if name.isdigit()}


def _own_memory(pid: int) -> int:
    pages = _read(pid, "statm").split()
    return (int(pages[1]) - int(pages[2])) * resource.getpagesize() if pages else 0


def _read(pid: int, name: str) -> bytes:
    """Empty for a process that has ended, or that is another user's."""
    try:
        with open(f"/proc/{pid}/{name}", "rb") as file:
            return file.read()
    except OSError:
        return b""
