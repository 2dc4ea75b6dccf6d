"""Runs C-Vise."""

import json
import os
import pickle
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError
from offlit.base.parallel import CORES
from offlit.base.paths import PACKAGE
from offlit.base.process import Command
from offlit.engine.judge import excerpt
from offlit.portable.supervision import Ending
from offlit.repro.reduction.guards import Guard
from offlit.repro.reduction.interest import Interest
from offlit.source.languages import Language

# A pass is a name and an argument. `lines N` takes out what ends within N pairs of braces.
_UNUSED_FUNCTIONS = "clangbinarysearch remove-unused-function"
_STATEMENTS = (_UNUSED_FUNCTIONS, "lines 1", _UNUSED_FUNCTIONS, "lines 0")
_FORTRAN_EXPRESSIONS = ("balanced parens", "balanced parens-only", "ints a", "ints b")
# Settles in the shell, without a build, that a step is too small for this stage.
_SCRIPT = """#!/bin/sh
size() {{ tr -d ' \\t\\n' <"$1" | wc -c; }}
before=$(size {current})
gain=$((before - $(size {candidate})))
[ $gain -gt 0 ] && [ $((gain * 100)) -lt $((before * {least_percent})) ] && exit 1
PYTHONPATH={python_path} exec {check}
"""


@dataclass(frozen=True)
class Schedule:
    """With no passes at all, C-Vise's own."""

    first: Sequence[str] = ()
    repeated: Sequence[str] = ()
    last: Sequence[str] = ()
    # A step that works costs several builds, so early stages take only large ones. Otherwise
    # C-Vise whittles at each function before it finds that the whole can go.
    least_percent: int = 0

    def pass_group(self) -> dict[str, list[dict[str, str]]]:
        phases = {"first": self.first, "main": self.repeated, "last": self.last}
        return {
            phase: [dict(zip(("pass", "arg"), each.split(), strict=False)) for each in passes]
            for phase, passes in phases.items()
        }


FORMATTING = Schedule(last=["blank", "indent final"])


def find_cvise() -> str:
    if found := shutil.which("cvise"):
        return found
    raise UsageError("C-Vise is not installed (Debian: apt-get install cvise)")


def schedules(language: Language, quick: bool) -> list[Schedule]:
    if language is Language.FORTRAN:
        # Most passes take braces, semicolons and // for C's.
        lines = ["lines None"]
        stages = [Schedule(["blank"], lines, least_percent=3), Schedule(repeated=lines)]
        thorough = Schedule(repeated=[*lines, *_FORTRAN_EXPRESSIONS])
    else:
        stages = [
            Schedule(["comments", "blank"], _STATEMENTS, least_percent=3),
            Schedule(repeated=_STATEMENTS, least_percent=1),
            Schedule(["comments", "lines 2", _UNUSED_FUNCTIONS]),
        ]
        thorough = Schedule()
    return stages if quick else [*stages, thorough]


def run_stage(
    schedule: Schedule,
    interest: Interest,
    guards: Sequence[Guard],
    text: bytes,
    seconds: float,
    on_progress: Callable[[bytes], None],
) -> bytes | None:
    """The program as C-Vise leaves it; None if the time ran out."""
    state = interest.context.scratch / "interest.pickle"
    state.write_bytes(pickle.dumps((interest, guards)))
    # C-Vise passes its paths to a shell unquoted, so it works in a folder with a plain name.
    with tempfile.TemporaryDirectory(prefix="offlit-reduce-", dir="/tmp") as name:
        folder = Path(name)
        suffix = interest.original.suffix
        file = folder / f"candidate{'.cpp' if suffix == '.C' else suffix.lower()}"
        file.write_bytes(text)
        script = folder / "interesting"
        check = [
            sys.executable,
            "-P",
            "-m",
            "offlit.repro.reduction.interest",
            str(state),
            file.name,
        ]
        script.write_text(
            _SCRIPT.format(
                current=shlex.quote(str(file)),
                candidate=shlex.quote(file.name),
                least_percent=schedule.least_percent,
                python_path=shlex.quote(os.pathsep.join([str(PACKAGE.parent), *sys.path])),
                check=shlex.join(check),
            )
        )
        script.chmod(0o700)
        options = ["--tidy", "--skip-key-off", "--shaddap", "--skip-interestingness-test-check"]
        options += [
            "--n",
            str(CORES),
            "--timeout",
            str(max(1, int(seconds) + 1)),
        ]
        if schedule != Schedule():
            (folder / "passes.json").write_text(json.dumps(schedule.pass_group()))
            options += ["--pass-group-file", "passes.json"]
        command = Command(
            (find_cvise(), *options, str(script), file.name), folder, {"TMPDIR": name}
        )
        ended = process.run(command, seconds, on_progress)
        if not ended.succeeded and ended.ending is not Ending.TIMED_OUT:
            raise UsageError(f"C-Vise {ended.describe()}:\n{excerpt(ended.text, tail=True)}")
        return file.read_bytes() if ended.succeeded else None
