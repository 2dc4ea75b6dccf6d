"""Times the simulator: the suite's runs against its builds, and a matrix product against serial."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from overhead import LIT, SUITES, timed

from offlit.base.paths import DEFAULT_WORK_FOLDER
from offlit.discovery.simulator import simulated_device
from offlit.engine.command_lines import device_environment
from offlit.toolchains.devices import DEFAULT_SEED

SOURCE = Path(__file__).with_name("matrix_product.cpp")
OFFLOAD = ("-fopenmp", "-foffload=nvptx-none", "-foffload-options=nvptx-none=-march=sm_80")
ROUNDS = 5


def matrix_product(work: Path) -> None:
    device = simulated_device("sim", "", DEFAULT_WORK_FOLDER)
    settings = [
        f"{name}={value}" for name, value in device_environment(device, DEFAULT_SEED, {}).items()
    ]
    serial, simulated = [str(work / "serial")], ["env", *settings, str(work / "offloaded")]
    timed(("g++-12", "-O0", str(SOURCE), "-o", serial[-1]))
    timed(("g++-12", "-O2", *OFFLOAD, str(SOURCE), "-o", simulated[-1]))
    checked = subprocess.run(["env", "GOMP_DEBUG=1", *simulated], capture_output=True, check=True)
    if checked.stdout != subprocess.check_output(serial) or b": launch [" not in checked.stderr:
        sys.exit("the simulated product is wrong, or did not run on the simulator")
    rounds = [(timed(simulated), timed(serial)) for _ in range(ROUNDS)]
    slow, fast = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(
        f"matrix product: simulated {slow:.2f} s, serial -O0 {fast:.2f} s, "
        f"ratio {slow / fast:.1f} (target: 8)"
    )


def suite(work: Path) -> None:
    results = work / "results.json"
    timed((*LIT, str(SUITES), "-Dtoolchains=gcc-12", "-Ddevice=sim", f"-Dresults={results}"))
    jobs = [
        {step["name"]: step["seconds"] for step in result["steps"]}
        for result in json.loads(results.read_text())["results"]
        if result["runs"]
    ]
    share = statistics.median(job["run"] / job["build"] for job in jobs)
    print(f"suite: the median of {len(jobs)} runs takes {share:.1%} of its build (target: 10%)")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as work:
        matrix_product(Path(work))
        suite(Path(work))


if __name__ == "__main__":
    main()
