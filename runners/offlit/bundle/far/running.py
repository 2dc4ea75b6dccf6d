"""Runs one program within the limits that the bundle states, and says what happened."""

import os
import re
import time
from typing import Mapping, Sequence

from ...portable.fence import Fence
from ...portable.output import Capture, Matches
from ...portable.supervision import Ending, supervise
from ...portable.tracer import Tracing
from . import Json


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
    matches = {
        name: Matches(re.compile(p.encode("latin-1"))) for name, p in (patterns or {}).items()
    }

    def scan(lines: bytes) -> None:
        for each in matches.values():
            each.scan(lines)

    stdout = Capture(limits["output_bytes"])
    stderr = (
        Capture(limits["output_bytes"]) if whole_stderr else Capture(limits["scanned_bytes"], scan)
    )
    variables = {name: value for name, value in os.environ.items() if name not in unset}
    fence, tracing = Fence(limits["memory_bytes"], limits["file_bytes"]), Tracing(tracer, directory)
    variables.update({**env, **fence.mark, **tracing.env})
    started = time.monotonic()
    ending, status = supervise(
        argv, directory, variables, stdin, stdout, stderr, limits["seconds"], fence
    )
    traces = tracing.finish()
    if tracing.broke_a_start and ending is Ending.EXITED and status:
        return run(argv, directory, env, unset, limits, patterns, stdin, whole_stderr)
    if whole_stderr:
        scan(bytes(stderr.kept))
    return {
        "command": {"argv": argv, "directory": directory, "env": env, "unset": unset},
        "stdin": stdin,
        "ending": ending.name,
        "status": status,
        "seconds": round(time.monotonic() - started, 3),
        "stdout": stdout.kept.decode("latin-1"),
        "stderr": stderr.kept.decode("latin-1"),
        "found": {name: list(each.found) for name, each in matches.items()},
        "launch_counts": dict(matches["launched"].found) if "launched" in matches else {},
        "traces": [trace.decode("latin-1") for trace in traces],
    }


def succeeded(outcome: Json) -> bool:
    return bool(outcome["ending"] == "EXITED" and outcome["status"] == 0)
