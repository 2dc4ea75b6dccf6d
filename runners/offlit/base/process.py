"""Runs one command within limits, and leaves none of its processes behind."""

import contextlib
import os
import re
import selectors
import shlex
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from offlit.portable.fence import Fence, met_file_limit

ENVIRONMENT_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
OUTPUT_LIMIT = 4 << 20
# A launch record is scanned and not kept, so it may be far larger.
SCANNED_OUTPUT_LIMIT = 256 << 20
_STDERR_TAIL = 16 << 10
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0
_LONGEST_TURN_SECONDS = 1.0

_stop_requested = False
_running: set[object] = set()


class Stopped(BaseException):
    """The run is being interrupted; whatever was running has been ended."""


def request_stop() -> None:
    """Safe in a signal handler: each running command sees it, and ends its own group."""
    global _stop_requested
    _stop_requested = True


def is_busy() -> bool:
    return bool(_running)


def raise_if_stopped() -> None:
    if _stop_requested:
        raise Stopped


@dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]
    directory: Path
    env: Mapping[str, str] = field(default_factory=dict)
    unset: tuple[str, ...] = ()
    stdin: Path | None = None
    # Must succeed first. Its output and its time count as this command's.
    after: "Command | None" = None

    def shell(self) -> str:
        """The command as a line for a POSIX shell that is in its directory."""
        settings = [f"{name}={shlex.quote(value)}" for name, value in self.env.items()]
        removals = ["env", *(f"-u {shlex.quote(name)}" for name in self.unset)]
        line = " ".join([*(removals if self.unset else ()), *settings, shlex.join(self.argv)])
        if self.stdin:
            line += f" < {shlex.quote(str(self.stdin))}"
        return f"{self.after.shell()} && {line}" if self.after else line


class Ending(Enum):
    EXITED = auto()
    TIMED_OUT = auto()
    FLOODED = auto()
    MEMORY_LIMIT = auto()
    FILE_LIMIT = auto()
    NOT_STARTED = auto()


@dataclass(frozen=True)
class WrittenFile:
    digest: str
    # None if it is too large to keep.
    content: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Completed:
    command: Command
    ending: Ending
    status: int
    stdout: bytes
    stderr: bytes
    seconds: float
    # These are gathered only of someone's own program.
    files: Mapping[str, WrittenFile] = field(default_factory=dict)
    files_elsewhere: tuple[str, ...] = ()
    reads_clock: bool = False
    process_ids: frozenset[int] = frozenset()

    @property
    def succeeded(self) -> bool:
        return self.ending is Ending.EXITED and self.status == 0

    @property
    def text(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")

    def describe(self) -> str:
        if self.ending is Ending.TIMED_OUT:
            return f"was stopped at its time limit, after {self.seconds:.0f} s"
        if self.ending is Ending.FLOODED:
            return "was stopped at its output limit"
        if self.ending is Ending.MEMORY_LIMIT:
            return "was stopped at its memory limit (memory_limit sets it)"
        if self.ending is Ending.FILE_LIMIT:
            return "was stopped at its limit on a file's size (file_limit sets it)"
        if self.ending is Ending.NOT_STARTED:
            return f"could not be started: {self.text}"
        if self.status < 0:
            return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exited with status {self.status}"


def run(
    command: Command,
    time_limit: float,
    scan_stderr: Callable[[bytes], None] | None = None,
    fence: Fence | None = None,
) -> Completed:
    """With `scan_stderr`, standard error streams through it and only its tail is kept."""
    if command.after:
        first = run(command.after, time_limit)
        if not first.succeeded:
            return replace(first, command=command)
        last = run(replace(command, after=None), time_limit - first.seconds, scan_stderr, fence)
        outputs = (first.stdout + last.stdout, first.stderr + last.stderr)
        return Completed(command, last.ending, last.status, *outputs, first.seconds + last.seconds)
    token = object()
    _running.add(token)
    try:
        return _run_one(command, time_limit, scan_stderr, fence)
    finally:
        _running.remove(token)


def _run_one(
    command: Command,
    time_limit: float,
    scan_stderr: Callable[[bytes], None] | None,
    fence: Fence | None,
) -> Completed:
    raise_if_stopped()
    environment = {name: value for name, value in os.environ.items() if name not in command.unset}
    started = time.monotonic()
    try:
        with open(command.stdin or os.devnull, "rb") as stdin:
            child = subprocess.Popen(
                command.argv,
                cwd=command.directory,
                env=environment | dict(command.env),
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
    except (OSError, ValueError) as error:
        return Completed(command, Ending.NOT_STARTED, 127, b"", str(error).encode(), 0.0)
    stdout, stderr = _Capture(None), _Capture(scan_stderr)
    with child:
        try:
            if fence:
                fence.limit_files(child.pid)
            ending = _watch(child, stdout, stderr, time_limit, fence)
        finally:
            _end_group(child)
            if fence:
                fence.end_all()
    raise_if_stopped()
    if fence and met_file_limit(child.returncode):
        ending = Ending.FILE_LIMIT
    seconds = time.monotonic() - started
    return Completed(
        command, ending, child.returncode, bytes(stdout.kept), bytes(stderr.kept), seconds
    )


class _Capture:
    def __init__(self, scan: Callable[[bytes], None] | None) -> None:
        self.kept = bytearray()
        self._scan = scan
        self._room = SCANNED_OUTPUT_LIMIT if scan else OUTPUT_LIMIT

    def add(self, chunk: bytes) -> bool:
        """False once the limit is passed."""
        self.kept += chunk
        self._room -= len(chunk)
        if self._scan:
            self._scan(chunk)
            del self.kept[:-_STDERR_TAIL]
        return self._room >= 0


def _watch(
    child: subprocess.Popen[bytes],
    stdout: _Capture,
    stderr: _Capture,
    time_limit: float,
    fence: Fence | None,
) -> Ending:
    assert child.stdout
    assert child.stderr
    with selectors.PollSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, stdout)
        selector.register(child.stderr, selectors.EVENT_READ, stderr)
        for _ in _turns_within(time_limit):
            raise_if_stopped()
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
            for key, _ in ready:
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


def _exits_within(child: subprocess.Popen[bytes], seconds: float) -> bool:
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(seconds)
    return child.returncode is not None


def _end_group(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if child.poll() is None:
            # Launchers such as srun need SIGTERM to end what they started elsewhere.
            os.killpg(child.pid, signal.SIGTERM)
            _exits_within(child, _GRACE_SECONDS)
        os.killpg(child.pid, signal.SIGKILL)
