"""A pass needs evidence for every execution of every region."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from offlit.engine import steps
from offlit.toolchains.families import FAMILIES
from repro_support import ON_CPU, ON_SIM, c_source, gcc_14, repro, verdicts, write_c
from support import CLANG, SIM

BOTH = pytest.mark.parametrize("toolchain", ["gcc-12", "clang-22"])
WARM_UP = "int x = 0;\n#pragma omp target map(x)\n++x;\n"
SHOW = 'printf("%d\\n", x);'
# The directive is on line 8 of the program.
MOSTLY_ON_HOST = (
    "int x = 0;\nfor (int step = 0; step < 100; ++step) {\n"
    "#pragma omp target map(x) device(step ? omp_get_num_devices() : 0)\n"
    f"x += step;\n}}\n{SHOW}"
)


def message(run):
    return run.results[0]["message"]


@BOTH
def test_a_region_on_the_host_is_a_fallback_beside_one_that_launched(judge, toolchain):
    body = f"{WARM_UP}#pragma omp target map(x) device(omp_get_num_devices())\n++x;\n{SHOW}"
    record = judge.c(body, toolchain=toolchain)
    assert record.verdict == "host-fallback"
    assert re.search(r"c:9: 1 of 1 executions .*: device \d is the host here", record.message)


@BOTH
def test_one_launch_does_not_stand_for_the_other_executions(judge, toolchain):
    record = judge.c(MOSTLY_ON_HOST, "--on-host=98", toolchain=toolchain)
    assert record.verdict == "host-fallback"
    assert "program.c:8: 99 of 100 executions" in record.message
    assert judge.c(MOSTLY_ON_HOST, "--on-host=99", toolchain=toolchain).verdict == "pass"


@BOTH
def test_a_stripped_program_is_counted_too(judge, toolchain):
    record = judge.c(MOSTLY_ON_HOST, "--link-flags=-s", toolchain=toolchain)
    assert (record.verdict, "99 of 100 executions" in record.message) == ("host-fallback", True)
    right = f"{WARM_UP}#pragma omp target map(x)\n++x;\n{SHOW}"
    assert judge.c(right, "--link-flags=-s", toolchain=toolchain).verdict == "pass"


def test_a_fortran_region_that_follows_the_default_device_to_the_host_is_named(project):
    project.write(
        "p.f90",
        "use omp_lib\ninteger :: x, k\nx = 0\ndo k = 0, 1\ncall omp_set_default_device(k)\n"
        "!$omp target map(x) nowait\nx = x + 1\n!$omp end target\n!$omp taskwait\nend do\n"
        "print *, x\nend\n",
    )
    run = repro(project, "p.f90", *ON_SIM)
    assert "p.f90:6: 1 of 2 executions ran on the host: device 1 is the host" in message(run)


@BOTH
def test_if_false_and_regions_that_are_never_reached_are_no_fault(judge, toolchain):
    body = (
        "int x = 0;\nfor (int k = 0; k < 4; ++k) {\n#pragma omp target map(x) if (k % 2)\n++x;\n}\n"
        f"if (argc > 5) {{\n#pragma omp target map(x)\n++x;\n}}\n{SHOW}"
    )
    record = judge.c(body, toolchain=toolchain)
    assert (record.verdict, record.message) == ("pass", "the output is right; 1 of 2 kernels ran")


def test_omp_initial_device_is_no_fallback(project):
    body = f"{WARM_UP}#pragma omp target map(x) device(omp_initial_device)\n++x;\n{SHOW}"
    project.write("right.txt", "2\n")
    run = repro(project, write_c(project, body), *gcc_14(), *ON_SIM[2:], "--expect=right.txt")
    assert verdicts(run) == ["pass"], run.output


@pytest.mark.parametrize("where", [ON_SIM, ON_CPU], ids=["gcc", "clang"])
def test_a_run_that_reaches_no_region_shows_why_and_does_not_pass(project, where):
    body = f'if (!fopen("input.dat", "r")) return !puts("cannot open input.dat");\n{WARM_UP}{SHOW}'
    run = repro(project, write_c(project, body), *where)
    assert (run.status, verdicts(run)) == (1, ["unproven"])
    assert "cannot open input.dat" in run.output
    assert "the output is right" not in run.output


def test_every_rank_must_launch(judge):
    body = (
        "int rank, x = 0;\nMPI_Init(0, 0);\nMPI_Comm_rank(MPI_COMM_WORLD, &rank);\n"
        f"#pragma omp target map(x) device(rank * (argc - 1))\n++x;\n{SHOW}\nMPI_Finalize();"
    )
    options = ("--flags=-include mpi.h", "--ranks=2")
    assert judge.c(body, *options).verdict == "pass"
    assert "1 of 2 executions ran on the host" in judge.c(body, *options, "--args=astray").message


def test_a_forked_child_is_counted(judge):
    body = (
        f"{WARM_UP}if (!fork()) {{\n#pragma omp target map(x) device(1)\n++x;\n_exit(0);\n}}\n"
        f"wait(0);\n{SHOW}"
    )
    flags = "--flags=-include unistd.h -include sys/wait.h"
    assert judge.c(body, flags).verdict == "host-fallback"


def test_where_entries_cannot_be_traced_one_launch_counts_and_that_is_said(project):
    run = repro(project, write_c(project, WARM_UP + SHOW), *ON_SIM, "--flags=-fno-plt")
    assert verdicts(run) == ["pass"]
    assert "entries into regions were not traced" in run.document["repro"]["notes"][0]


@pytest.mark.parametrize("where", [SIM, CLANG], ids=["gcc", "clang"])
def test_a_test_declares_its_executions_on_the_host(project, where):
    text = c_source(MOSTLY_ON_HOST)
    project.write("suites/silent.c", text)
    project.write("suites/counted.c", f"// LAUNCHES: 1\n{text}")
    project.write("suites/declared.c", f"// ON-HOST: 99\n{text}")
    run = project.lit(*where)
    assert {each["test"]: each["verdict"] for each in run.results} == {
        "silent.c": "host-fallback",
        "counted.c": "host-fallback",
        "declared.c": "pass",
    }
    assert "ON-HOST: 99" in run["silent.c"]["details"]


def test_the_drivers_calls_prove_launches_when_the_runtimes_record_cannot_be_read(project):
    project.add("right.c")
    project.write("reword.sh", '#!/bin/sh\n"$@" 2>/dev/null\n').chmod(0o755)
    project.write(
        "offlit.toml", '[toolchains.gcc-12]\nc = "gcc-12"\nrun_prefix = ["./reword.sh"]\n'
    )
    assert project.lit(*SIM)["right.c"]["verdict"] == "pass"


def test_a_toolchain_that_the_tracer_breaks_runs_without_it(project):
    project.add("right.c")
    project.write("shy.sh", '#!/bin/sh\n[ -z "$LD_AUDIT" ] && exec "$@"\n').chmod(0o755)
    project.write("offlit.toml", '[toolchains.gcc-12]\nc = "gcc-12"\nrun_prefix = ["./shy.sh"]\n')
    result = project.lit(*SIM)["right.c"]
    assert (result["verdict"], "were not traced" in result["message"]) == ("pass", True)


def test_a_program_that_the_tracer_keeps_from_starting_runs_without_it(judge):
    record = judge.c(WARM_UP + SHOW, "--flags=-fsanitize=thread")
    assert (record.verdict, "were not traced" in record.message) == ("pass", True), record


def test_a_bundle_counts_executions_and_compares_files_on_the_far_side(project, tmp_path):
    writes = 'fprintf(fopen("out.dat", "w"), "%d after %f s\\n", x, omp_get_wtime());'
    bodies = {
        "host-fallback": MOSTLY_ON_HOST,
        "wrong-result": f"int x = 0;\n#pragma omp target map(to : x)\n++x;\n{writes}",
        "pass": WARM_UP + writes,
    }
    for verdict, body in bodies.items():
        options = ("--toolchains=gcc-12", "--opt=O0", f"--bundle={verdict}.pyz", "--arch=sm_80")
        assert project.offlit("repro", write_c(project, body), *options).status == 0
        far = [sys.executable, "-I", "-S", project.root / f"{verdict}.pyz", "--device", "sim"]
        there = subprocess.run(far, cwd=tmp_path, capture_output=True, text=True)
        assert f'"verdict": "{verdict}"' in (tmp_path / f"{verdict}.json").read_text(), there


def test_the_cpu_device_leaves_no_image_behind(judge):
    body = (
        f'{WARM_UP}char line[999];\nFILE *maps = fopen("/proc/self/maps", "r");\n'
        'while (fgets(line, sizeof line, maps)) if (strstr(line, "tmpfile_")) fputs(line, stderr);'
        "\nabort();"
    )
    record = judge.c(body, "--self-checking", "--flags=-include string.h", toolchain="clang-22")
    (image,) = set(re.findall(r"/tmp/tmpfile_\w+", record.details))
    assert not Path(image).exists()


def test_nvidias_kernels_are_told_from_outlined_bodies_and_from_junk(tmp_path):
    names = (
        b".nv.constant0.nvkernel_main_F1L34_2",
        b"nvkernel_main_F1L34_2_F1L40_5",
        b".text.nvkernel_main_F1L34_2_F1L40_5",
        b"nvkernel__Z4stepPd_F1L89_4$name.17",
        b"\x1fnvkernel__Z4stepPd_F1L89_49",
    )
    (tmp_path / "program").write_bytes(b"\0".join([b"", *names, b""]))
    assert steps.kernels_in(tmp_path / "program", FAMILIES["nvhpc"]) == {
        "nvkernel_main_F1L34_2",
        "nvkernel__Z4stepPd_F1L89_4",
    }


def on_simulator(project, body, *options):
    flags = ("-g", "-fopenmp", "-foffload-options=nvptx-none=-misa=sm_80", "-fcf-protection=none")
    subprocess.run(["gcc-12", *flags, write_c(project, body)], cwd=project.root, check=True)
    return project.offlit("sim", *options, "--", "./a.out")


def test_offlit_sim_counts_kernels_and_fails_on_a_fallback(project):
    run = on_simulator(project, MOSTLY_ON_HOST)
    assert run.status == 1
    assert "4950\n" in run.output
    assert "1 kernel ran on the simulator, in 1 launch\n" in run.output
    assert "program.c:8: 99 of 100 executions ran on the host: device 1" in run.output
    assert on_simulator(project, MOSTLY_ON_HOST, "--on-host=99").status == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [("", 0), ("return 3;", 3), (f"{WARM_UP}return 4;", 4), ("abort();", -signal.SIGABRT)],
)
def test_offlit_sim_keeps_the_programs_own_status(project, body, status):
    assert on_simulator(project, body).status == status


OVERRUN = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int *a = calloc(4, sizeof *a);
#pragma omp target map(tofrom : a[0 : 4])
  a[3] = 8;
#ifdef _OPENMP
  a[LAST] = 8;
#endif
  printf("%d\\n", a[3]);
  free(a);
}
"""


@pytest.mark.parametrize(
    ("last", "is_hidden", "verdict"),
    [(3, False, "pass"), (4, True, "wrong-result")],
)
def test_the_tracer_neither_blinds_nor_disturbs_valgrind(judge, tmp_path, last, is_hidden, verdict):
    # The loader reads past a short rpath, by design.
    (tmp_path / "loader.supp").write_text("{\nloader\nMemcheck:Addr8\nfun:strncmp\nfun:is_dst\n}\n")
    prefix = f"valgrind -q --error-exitcode=9 --suppressions={tmp_path}/loader.supp"
    if is_hidden:
        (tmp_path / "check.sh").write_text(f'exec {prefix} --run-libc-freeres=no "$@"\n')
        prefix = f"sh {tmp_path}/check.sh"
    record = judge(
        "p.c", OVERRUN, f"--flags=-DLAST={last}", f"--prefix={prefix}", toolchain="clang-22"
    )
    assert record.verdict == verdict, record
    assert ("Invalid write of size 4" in record.details) == (last == 4)
