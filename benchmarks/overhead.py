"""Times a lit run against its own commands replayed with xargs -P, and times discovery."""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from offlit.base.paths import CHECKOUT, DEFAULT_WORK_FOLDER

SUITES = CHECKOUT / "suites"
LIT = (sys.executable, "-c", "from lit.main import main; main()")
REFERENCE_STEPS = ("reference-build", "reference-run")


def timed(argv: Sequence[str], stdin: str = "") -> float:
    started = time.monotonic()
    finished = subprocess.run(argv, input=stdin, capture_output=True, text=True)
    if finished.returncode:
        sys.exit(f"{shlex.join(argv)} failed:\n{finished.stdout}{finished.stderr}")
    return time.monotonic() - started


def shell_script(steps: Sequence[dict[str, Any]]) -> str:
    """Fails if a build ends otherwise than it did under lit, so that both do the same work."""
    folder = shlex.quote(steps[0]["directory"])
    lines = [f"mkdir -p {folder} && cd {folder} || exit"]
    for step in steps:
        output = "actual.txt" if step["name"] == "run" else "/dev/null"
        test = "-eq" if step["status"] == 0 else "-ne"
        lines.append(f"{step['command']} >{output} 2>/dev/null")
        # A faulty program need not fail the same way twice.
        if step["name"] not in ("run", "check"):
            lines.append(f"[ $? {test} 0 ] || exit 1")
    return "\n".join([*lines, "true"])


def replay(results: Sequence[dict[str, Any]], workers: int) -> float:
    """Each job and each reference is one item for xargs. The stubs come first, as they must."""
    stubs: dict[str, None] = {}
    items: dict[str, None] = {}
    for result in results:
        steps = result["steps"]
        stubs |= {shell_script([step]): None for step in steps if step["name"] == "stubs"}
        reference = [step for step in steps if step["name"] in REFERENCE_STEPS]
        own = [step for step in steps if step["name"] not in ("stubs", *REFERENCE_STEPS)]
        items |= {shell_script(group): None for group in (reference, own) if group}
    xargs = ("xargs", "-0", "-r", "-n1", f"-P{workers}", "sh", "-c")
    return timed(xargs, "\0".join(stubs)) + timed(xargs, "\0".join(items))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", default=str(SUITES))
    parser.add_argument("--toolchains", default="clang-22,gcc-12")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("-j", type=int, default=len(os.sched_getaffinity(0)), dest="workers")
    options = parser.parse_args()
    discoveries, ratios = [], []
    with tempfile.TemporaryDirectory() as work:
        results = Path(work) / "results.json"
        common = (options.path, f"-j{options.workers}", f"-Dtoolchains={options.toolchains}")
        lit = (*LIT, *common, f"-Dworkdir={work}", f"-Dresults={results}")
        # The C++ tools are built once in a checkout, and that is not part of a run.
        (DEFAULT_WORK_FOLDER / "native").mkdir(parents=True, exist_ok=True)
        (Path(work) / "native").symlink_to(DEFAULT_WORK_FOLDER / "native")
        timed((*lit, "--show-tests"))
        for number in range(1, options.rounds + 1):
            discoveries.append(timed((*lit, "--show-tests")))
            run = timed(lit)
            jobs = json.loads(results.read_text())["results"]
            replayed = replay(jobs, options.workers)
            shutil.rmtree(Path(work) / "runs")
            ratios.append(run / replayed)
            print(
                f"round {number}: {len(jobs)} jobs; lit {run:.1f} s, xargs {replayed:.1f} s, "
                f"ratio {ratios[-1]:.3f}; discovery {discoveries[-1]:.2f} s",
                flush=True,
            )
    print(f"median ratio, discovery included: {statistics.median(ratios):.3f} (target: 1.10)")
    print(
        f"median discovery, start-up included: {statistics.median(discoveries):.2f} s (target: 3)"
    )


if __name__ == "__main__":
    main()
