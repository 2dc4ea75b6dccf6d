"""Runs one program within the limits that the bundle states, and says what happened."""

import contextlib
import os
import re
import select
import signal
import subprocess
import time
from typing import Mapping, Sequence

from ...portable.fence import Fence, met_file_limit
from ...portable.tracer import Tracing
from . import Json

STDERR_TAIL = 16 << 10
_MAX_MATCHES = 10_000
_TURN_SECONDS = 0.05


class _Stream:
    """With patterns, it is scanned as it passes, and only its tail is kept."""

    def __init__(self, room: int, patterns: Mapping[str, str]) -> None:
        self.room = room
        self.kept = bytearray()
        self.found: dict[str, dict[str, int]] = {name: {} for name in patterns}
        self._patterns = {name: re.compile(p.encode("latin-1")) for name, p in patterns.items()}
        self._open_line = b""

    def add(self, chunk: bytes) -> None:
        self.room -= len(chunk)
        self.kept += chunk
        if self._patterns:
            # An empty chunk ends the stream, and with it the last line.
            lines, newline, rest = (self._open_line + (chunk or b"\n")).rpartition(b"\n")
            self.scan(lines + newline)
            self._open_line = rest[-STDERR_TAIL:]
            del self.kept[:-STDERR_TAIL]

    def scan(self, text: bytes) -> None:
        for name, pattern in self._patterns.items():
            found = self.found[name]
            for match in pattern.finditer(text):
                key = match[match.lastindex or 0].decode(errors="replace")
                if key in found or len(found) < _MAX_MATCHES:
                    found[key] = found.get(key, 0) + 1


def run(
    argv: Sequence[str],
    directory: str,
    env: Mapping[str, str],
    unset: Sequence[str],
    limits: Json,
    patterns: "Mapping[str, str] | None" = None,
    stdin: "str | None" = None,
    whole_stderr: bool = True,
    tracer: "str | None" = None,
) -> Json:
    """Output is stored as Latin-1, which keeps every byte."""
    scanner = _Stream(limits["scanned_bytes"], patterns or {})
    stdout = _Stream(limits["output_bytes"], {})
    stderr = _Stream(limits["output_bytes"], {}) if whole_stderr else scanner
    variables = {name: value for name, value in os.environ.items() if name not in unset}
    fence, tracing = Fence(limits["memory_bytes"], limits["file_bytes"]), Tracing(tracer, directory)
    variables.update({**env, **fence.mark, **tracing.env})
    started = time.monotonic()
    try:
        with open(stdin or os.devnull, "rb") as source:
            child = subprocess.Popen(
                [_encode(word) for word in argv],
                cwd=directory,
                env={_encode(name): _encode(value) for name, value in variables.items()},
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
    except (OSError, ValueError) as error:
        ending, status = "NOT_STARTED", 127
        stderr.add(_encode(str(error)))
    else:
        with child:
            try:
                fence.limit_files(child.pid)
                ending = _follow(child, stdout, stderr, limits["seconds"], fence)
            finally:
                _end_group(child)
                fence.end_all()
        status = child.returncode
        ending = "FILE_LIMIT" if met_file_limit(status) else ending
    traces = tracing.finish()
    if tracing.broke_a_start and ending == "EXITED" and status:
        return run(argv, directory, env, unset, limits, patterns, stdin, whole_stderr)
    if whole_stderr:
        scanner.scan(bytes(stderr.kept))
    return {
        "command": {"argv": argv, "directory": directory, "env": env, "unset": unset},
        "stdin": stdin,
        "ending": ending,
        "status": status,
        "seconds": round(time.monotonic() - started, 3),
        "stdout": stdout.kept.decode("latin-1"),
        "stderr": stderr.kept.decode("latin-1"),
        "found": {name: list(matches) for name, matches in scanner.found.items()},
        "launch_counts": scanner.found.get("launched", {}),
        "traces": [trace.decode("latin-1") for trace in traces],
    }


def succeeded(outcome: Json) -> bool:
    return bool(outcome["ending"] == "EXITED" and outcome["status"] == 0)


def _encode(text: str) -> bytes:
    # In the C locale, Python 3.6 would insist on ASCII.
    return text.encode("utf-8", "surrogateescape")


def _follow(
    child: "subprocess.Popen[bytes]", out: _Stream, err: _Stream, seconds: float, fence: Fence
) -> str:
    assert child.stdout
    assert child.stderr
    streams = {child.stdout.fileno(): out, child.stderr.fileno(): err}
    while seconds > 0:
        turn = time.monotonic()
        if fence.is_overgrown():
            return "MEMORY_LIMIT"
        # A child of its own may keep the pipes open after it has gone.
        gone = child.poll() is not None
        wait = 0 if gone else _TURN_SECONDS if streams else _TURN_SECONDS / 10
        readable = select.select(list(streams), [], [], wait)[0]
        if gone and not readable:
            return "EXITED"
        for descriptor in readable:
            chunk = os.read(descriptor, 1 << 16)
            streams[descriptor].add(chunk)
            if streams[descriptor].room < 0:
                return "FLOODED"
            if not chunk:
                del streams[descriptor]
        # Time for which the recorder was suspended is not the program's.
        seconds -= min(time.monotonic() - turn, 1)
    return "TIMED_OUT"


def _end_group(child: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGTERM)
            child.wait(1)
    with contextlib.suppress(OSError):
        os.killpg(child.pid, signal.SIGKILL)
