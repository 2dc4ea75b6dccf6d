"""Commands and their outcomes, and the interrupt that ends all that are running."""

import os
import re
import shlex
import signal
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from offlit.portable.fence import Fence
from offlit.portable.output import Capture
from offlit.portable.supervision import Ending, supervise

ENVIRONMENT_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
OUTPUT_LIMIT = 4 << 20
# A launch record is scanned and not kept, so it may be far larger.
SCANNED_OUTPUT_LIMIT = 256 << 20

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
    """With `scan_stderr`, standard error goes to it in lines, and only its tail is kept."""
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
    inherited = {name: value for name, value in os.environ.items() if name not in command.unset}
    stdout = Capture(OUTPUT_LIMIT)
    stderr = Capture(SCANNED_OUTPUT_LIMIT if scan_stderr else OUTPUT_LIMIT, scan_stderr)
    started = time.monotonic()
    ending, status = supervise(
        command.argv,
        str(command.directory),
        inherited | dict(command.env),
        str(command.stdin) if command.stdin else None,
        stdout,
        stderr,
        time_limit,
        fence,
        raise_if_stopped,
    )
    raise_if_stopped()
    seconds = time.monotonic() - started
    return Completed(command, ending, status, bytes(stdout.kept), bytes(stderr.kept), seconds)
