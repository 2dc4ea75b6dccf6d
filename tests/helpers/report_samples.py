"""Hand-made results files for the tests of `offlit report`. No compiler made these verdicts."""

import json
import subprocess
import sys

DEVICES = {"cuda": "cuda", "sim": "sim", "cpu": "cpu", "none:sm_80": "none"}
HOSTILE = (
    "</script></style></pre><script>window.hacked=1</script><!-- "
    '<img src=x onerror="window.hacked=1"> &lt; ${title} $data | *a* _b_ [c](d) `e` \''
)


def result(test, toolchain, verdict, device="sim", opt="O0", **fields):
    outcome = "ok" if verdict in ("pass", "skipped", "built", "unproven") else "expected-failure"
    job = {"test": test, "toolchain": toolchain, "device": device, "opt": opt}
    return job | {"verdict": verdict, "outcome": outcome} | fields


def write_results(path, results, driver="12.6", **top):
    devices = {
        name: {"kind": DEVICES.get(name, ""), "driver": driver}
        for name in {each["device"] for each in results}
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format": 1, "devices": devices, "results": results} | top))
    return path


def small_matrix(folder):
    """Three columns, with a test for each filter."""
    columns = (("gcc-9", "sim"), ("gcc-12", "sim"), ("clang-22", "cpu"))
    rows = {
        "loops/everywhere.c": ("4.5", "pass", "pass", "pass"),
        "loops/gcc_12_alone.cpp": ("5.0", "pass", "wrong-result", "pass"),
        "loops/both_gccs.cpp": ("5.1", "rejected", "crash", "pass"),
        "loops/nobody_confirms.f90": ("5.1", "skipped", "crash", "skipped"),
        "address/use_device_ptr_assumed_shape.f90": ("5.1", "pass", "pass", "skipped"),
        "address/use_device_addr_assumed_shape.f90": ("5.0", "rejected", "pass", "skipped"),
        "address/is_device_ptr_c_ptr.f90": ("5.0", "skipped", "unproven", "error"),
        "address/without_is_device_ptr.c": ("5.0", "pass", "pass", "pass"),
        "mpi/allreduce_use_device_addr_array.cpp": ("5.0", "pass", "pass", "pass"),
    }
    results = {
        (test, toolchain): result(test, toolchain, verdict, device)
        for test, (_, *verdicts) in rows.items()
        for (toolchain, device), verdict in zip(columns, verdicts, strict=True)
    }
    results["loops/both_gccs.cpp", "gcc-12"] |= {
        "outcome": "unexpected-failure",
        "message": "an Illegal address",
    }
    results["loops/everywhere.c", "gcc-9"]["outcome"] = "unexpected-pass"
    optimised = result("loops/gcc_12_alone.cpp", "gcc-12", "pass", opt="O2")
    tests = {
        test: {"openmp": openmp, "source": f"// Checks rule{number}.\n// RULE: keyword\n"}
        for number, (test, (openmp, *_)) in enumerate(rows.items())
    }
    return write_results(folder / "small.json", [*results.values(), optimised], tests=tests)


def run_report(*arguments, cwd=None):
    done = subprocess.run(
        [sys.executable, "-m", "offlit", "report", *arguments],
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def markdown_tables(text):
    """Each table as rows of cells, without its rule."""
    tables = [block.splitlines() for block in text.split("\n\n") if block.startswith("|")]
    return [
        [[cell.strip() for cell in line[2:-2].split(" | ")] for line in [lines[0], *lines[2:]]]
        for lines in tables
    ]
