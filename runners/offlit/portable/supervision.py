"""The one way to run a process within limits, and to leave nothing of it behind."""

import contextlib
import os
import selectors
import signal
import subprocess
import time
from enum import Enum, auto
from typing import Callable, Iterator, Mapping, Sequence

from .fence import Fence, met_file_limit
from .output import Capture

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0
_LONGEST_TURN_SECONDS = 1.0


class Ending(Enum):
    """A bundle's record stores these by name."""

    EXITED = auto()
    TIMED_OUT = auto()
    FLOODED = auto()
    MEMORY_LIMIT = auto()
    FILE_LIMIT = auto()
    NOT_STARTED = auto()


def supervise(
    argv: Sequence[str],
    directory: str,
    environment: Mapping[str, str],
    stdin: "str | None",
    stdout: Capture,
    stderr: Capture,
    time_limit: float,
    fence: "Fence | None" = None,
    each_turn: Callable[[], None] = lambda: None,
) -> "tuple[Ending, int]":
    """How it ended, and its status. If `each_turn` raises, the process is ended first."""
    try:
        with open(stdin or os.devnull, "rb") as source:
            child = subprocess.Popen(
                [_encode(word) for word in argv],
                cwd=directory,
                env={_encode(name): _encode(value) for name, value in environment.items()},
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and isinstance(error.filename, bytes):
            error.filename = os.fsdecode(error.filename)
        stderr.add(_encode(str(error)))
        return Ending.NOT_STARTED, 127
    with child:
        try:
            if fence:
                fence.limit_files(child.pid)
            ending = _follow(child, stdout, stderr, time_limit, fence, each_turn)
        finally:
            _end_group(child)
            if fence:
                fence.end_all()
    stderr.finish()
    if fence and met_file_limit(child.returncode):
        ending = Ending.FILE_LIMIT
    return ending, child.returncode


def _encode(text: str) -> bytes:
    try:
        return os.fsencode(text)
    except UnicodeEncodeError:
        # In the C locale, Python 3.6 insists on ASCII.
        return text.encode("utf-8", "surrogateescape")


def _follow(
    child: "subprocess.Popen[bytes]",
    stdout: Capture,
    stderr: Capture,
    time_limit: float,
    fence: "Fence | None",
    each_turn: Callable[[], None],
) -> Ending:
    assert child.stdout
    assert child.stderr
    with selectors.PollSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, stdout)
        selector.register(child.stderr, selectors.EVENT_READ, stderr)
        for _ in _turns_within(time_limit):
            each_turn()
            if fence and fence.is_overgrown():
                return Ending.MEMORY_LIMIT
            if not selector.get_map():
                if _exits_within(child, _POLL_SECONDS):
                    return Ending.EXITED
                continue
            # A background child may hold the pipes open, so their end cannot be waited for.
            exited = child.poll() is not None
            ready = selector.select(0 if exited else _POLL_SECONDS)
            if exited and not ready:
                return Ending.EXITED
            for key, _events in ready:
                chunk = os.read(key.fd, 1 << 16)
                if not chunk:
                    selector.unregister(key.fileobj)
                elif not key.data.add(chunk):
                    return Ending.FLOODED
    return Ending.TIMED_OUT


def _turns_within(seconds: float) -> Iterator[None]:
    """A long turn means that this process was suspended, which is not the command's time."""
    while seconds > 0:
        started = time.monotonic()
        yield
        seconds -= min(time.monotonic() - started, _LONGEST_TURN_SECONDS)


def _exits_within(child: "subprocess.Popen[bytes]", seconds: float) -> bool:
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(seconds)
    return child.returncode is not None


def _end_group(child: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if child.poll() is None:
            # Launchers such as srun need SIGTERM to end what they started elsewhere.
            os.killpg(child.pid, signal.SIGTERM)
            _exits_within(child, _GRACE_SECONDS)
        os.killpg(child.pid, signal.SIGKILL)
