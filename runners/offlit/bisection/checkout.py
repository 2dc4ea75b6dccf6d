"""The compiler's checkout: building it, and what git has been told so far."""

import contextlib
import os
import signal
import subprocess
from itertools import takewhile
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError

_GIT_SECONDS = 60
_COMMAND_NOT_RUN = (126, 127)


def build_compiler(command: str) -> int:
    """Its status. A build may take hours and print much, so it has no limits and our own output."""
    child = subprocess.Popen(command, shell=True, stdin=subprocess.DEVNULL, process_group=0)
    try:
        status = child.wait()
    except BaseException:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGTERM)
        raise
    if status in _COMMAND_NOT_RUN:
        raise UsageError(f"the shell could not run the build command (status {status}): {command}")
    return status


def skips_in_a_row() -> int:
    """At the end of the bisection that is under way in the current folder; 0 if none is."""
    log = process.run(process.Command(("git", "bisect", "log"), Path.cwd()), _GIT_SECONDS)
    steps = [line for line in log.text.splitlines() if line.startswith("git bisect ")]
    return len(list(takewhile(lambda step: step.startswith("git bisect skip"), reversed(steps))))
