"""Reads sysfs and the environment on the machine where programs run."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from offlit.base.process import Command
from offlit.toolchains.launcher import Launcher, run_through

_SECONDS = 60
_SCRIPT = """
cd "$1" 2>/dev/null && grep -sH . $2
shift 2
for name; do value=$(printenv "$name") && echo "=$name:$value"; done
true
"""


@dataclass(frozen=True)
class Survey:
    # The lines of each file that can be read, by its path below the folder.
    files: Mapping[str, Sequence[str]]
    variables: Mapping[str, str]
    # Why the machine could not be asked.
    failure: str = ""


def survey(
    folder: Path, pattern: str, variables: Sequence[str], launcher: Launcher | None
) -> Survey:
    """Through a launcher it takes one turn in the queue."""
    files: dict[str, list[str]] = defaultdict(list)
    if not launcher:
        for path in folder.glob(pattern):
            # A GPU outside this job's cgroup cannot be read.
            with contextlib.suppress(OSError):
                files[str(path.relative_to(folder))] = path.read_text().splitlines()
        return Survey(files, {name: os.environ[name] for name in variables if name in os.environ})
    argv = ("sh", "-c", _SCRIPT, "sh", str(folder), pattern, *variables)
    answer = run_through(launcher, Command(argv, Path("/")), _SECONDS)
    if not answer.succeeded:
        return Survey({}, {}, f"the search for GPUs {answer.describe()}")
    values = {}
    for line in answer.stdout.decode(errors="replace").splitlines():
        name, _, text = line.partition(":")
        if name.startswith("="):
            values[name[1:]] = text
        else:
            files[name].append(text)
    return Survey(files, values)
