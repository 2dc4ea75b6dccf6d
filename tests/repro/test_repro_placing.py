"""`offlit repro` says where a fault lies, and no more than the runs show."""

import os

import pytest

from offlit.discovery.simulator import simulated_device
from offlit.engine.host_results import HostResult
from offlit.repro.placing import Evidence, ProgramCheck, merge, place_fault
from offlit.toolchains.devices import Kind
from offlit.verdicts.kinds import Verdict
from repro_support import (
    ON_CPU,
    ON_SIM,
    conclusion,
    copy_program,
    gcc_14,
    make_trial,
    repro,
    verdicts,
    write_c,
)
from support import PROGRAMS


def test_the_collapse_race_of_gcc_14_is_placed_in_the_compiler(project):
    run = repro(project, str(PROGRAMS / "row_sums.cpp"), *gcc_14(), "--device=sim")
    assert verdicts(run) == ["wrong-result", "pass"]
    assert conclusion(run)["statement"].startswith("The fault is in the compiler, not the GPU")
    assert "ThreadSanitizer finds no race in 40 runs of a host build" in conclusion(run)["evidence"]


def test_what_is_wrong_without_offloading_is_placed_in_the_lowering(project):
    body = (
        "int last = -1;\n#pragma omp target teams distribute parallel for lastprivate(last)\n"
        'for (int k = 0; k < 12; ++k) last = k;\nprintf("%d\\n", last);'
    )
    run = repro(project, write_c(project, body), *ON_CPU)
    assert (run.status, verdicts(run)) == (1, ["wrong-result"])
    assert conclusion(run)["place"] == "compiler"
    assert "OpenMP lowering" in conclusion(run)["statement"]


def test_a_forgotten_copy_is_placed_in_the_program(project):
    run = repro(project, copy_program(project, "lost_copy.c"), *ON_CPU)
    assert (verdicts(run), conclusion(run)["place"]) == (["wrong-result"], "program")


def test_a_race_is_placed_in_the_program_with_its_rate(project):
    run = repro(project, copy_program(project, "rare_race.c"), *ON_SIM, "--repeat=40")
    assert (verdicts(run), conclusion(run)["place"]) == (["flaky"], "program")
    failures = run.results[0]["runs"].count("wrong-result")
    assert f"fails in {failures} of 40 simulated schedules" in conclusion(run)["evidence"][0]
    assert "rare_race.c:8" in conclusion(run)["statement"]


def test_a_race_that_the_runtime_makes_is_not_placed_in_the_program(project):
    body = (
        "int visits[4] = {0};\n#pragma omp target parallel for schedule(simd : static, 5)\n"
        'for (int k = 0; k < 4; ++k) visits[k] += 1;\nprintf("%d\\n", visits[3]);'
    )
    run = repro(project, write_c(project, body), *ON_CPU, "--env=OMP_NUM_THREADS=4")
    assert (verdicts(run), conclusion(run)["place"]) == (["wrong-result"], "unknown")
    assert "or the lowering or the runtime of clang-22 makes one" in conclusion(run)["statement"]


def test_an_overrun_is_placed_in_the_program(project):
    body = (
        "int *p = calloc(4, sizeof *p);\n#pragma omp target map(p[0:4])\n"
        'p[4 + 40 * argc] = 1;\nprintf("%d\\n", p[0]);'
    )
    run = repro(project, write_c(project, body), *ON_SIM)
    assert (verdicts(run), conclusion(run)["place"]) == (["crash"], "program")
    assert "heap-buffer-overflow" in conclusion(run)["statement"]


def test_a_race_between_teams_is_not_held_against_the_compiler(project):
    body = (
        "int sum = 0;\n#pragma omp target teams distribute map(sum)\n"
        'for (int k = 0; k < 300; ++k) sum += k;\nprintf("%d\\n", sum);'
    )
    placed = conclusion(repro(project, write_c(project, body), *ON_SIM))
    assert placed["place"] == "unknown"
    assert "race between the program's teams" in placed["statement"]
    assert "program.c:8" in placed["statement"]


@pytest.mark.parametrize(
    "region",
    [
        "#pragma omp target parallel for simd map(a)\n"
        "for (int k = 1; k < 999; ++k) a[k] += a[k - 1];",
        "#pragma omp target teams distribute parallel for map(a)\n"
        "for (int k = 0; k < 999; ++k) a[k == 520 ? 533 : k] = k == 533 ? a[0] + 9 : k;",
    ],
)
def test_a_racy_program_never_gets_the_compiler_blamed(project, region):
    body = (
        f"static int a[999] = {{1}};\n{region}\nlong sum = 0;\n"
        'for (int k = 0; k < 999; ++k) sum += a[k];\nprintf("%ld\\n", sum);'
    )
    run = repro(project, write_c(project, body), *ON_SIM[:4], "--repeat=10")
    assert set(verdicts(run)) != {"pass"}
    assert {each["place"] for each in run.document["repro"]["conclusions"]} <= {
        "program",
        "unknown",
    }


@pytest.mark.parametrize("kind", ["int", "float", "double"])
def test_memory_that_was_never_copied_in_spoils_a_sum_on_every_device(project, kind):
    # The first region leaves zeros in a runtime's pool.
    body = (
        f"static {kind} a[100];\n#pragma omp target map(a)\na[0] = 0;\n"
        '#pragma omp target map(from : a)\na[77] += 1;\nprintf("%g\\n", 1.0 * a[77]);'
    )
    run = repro(project, write_c(project, body), *ON_SIM)
    # Two families must fail for this conclusion: gcc-12 on sim, and clang-22 on cpu.
    assert (verdicts(run), conclusion(run)["place"]) == (["wrong-result"], "program")


def test_a_variable_that_was_never_set_is_placed_in_the_program(project):
    body = (
        "int *a = malloc(1024), x;\n#pragma omp target map(alloc : a[0:256]) map(from : x)\n"
        'x = a[200] != 0;\nprintf("%d\\n", x);'
    )
    placed = conclusion(repro(project, write_c(project, body), *ON_SIM))
    assert (placed["place"], "never set" in placed["statement"]) == ("program", True)


@pytest.mark.parametrize(("on_gcc", "is_alike"), [("0", True), ("7", False)])
def test_failures_are_alike_by_their_files_whatever_their_timings(project, on_gcc, is_alike):
    body = (
        "int a[2] = {1, 2};\n#pragma omp target map(to : a)\na[0] = 5;\n"
        f"#if defined _OPENMP && !defined __clang__\nif (a[0] != 5) a[1] += {on_gcc};\n#endif\n"
        'printf("2 cells in %f s\\n", omp_get_wtime());\n'
        'fprintf(fopen("result.txt", "w"), "%d %d\\n", a[0], a[1]);'
    )
    run = repro(project, write_c(project, body), *ON_SIM, "--markdown=report.md")
    assert verdicts(run) == ["wrong-result"]
    assert ("two families fail alike" in conclusion(run)["statement"]) == is_alike
    assert "Actual output" not in (project.root / "report.md").read_text()


def test_timings_do_not_make_the_witnesses_of_a_crash_wrong(project):
    body = (
        "int a[4] = {1, 2, 3, 4}, *p = a, x;\n#pragma omp target firstprivate(p) map(from : x)\n"
        'x = p[3];\nprintf("%d\\ntime %f\\n", x, omp_get_wtime());'
    )
    run = repro(project, write_c(project, body), *ON_SIM)
    assert (verdicts(run), conclusion(run)["place"]) == (["crash"], "unknown")
    accused, *witnesses = [line for line in conclusion(run)["evidence"] if " -O0 " in line]
    assert "fails" in accused
    assert witnesses
    assert all("is right" in line for line in witnesses)


@pytest.fixture
def as_gpu(project):
    """The simulator stands in for NVIDIA's driver. Only its own jobs get OFFLIT_SIM_SEED."""
    device = simulated_device("sim", "", project.work)
    return {**device.env, "LD_LIBRARY_PATH": device.library_folder}


@pytest.mark.parametrize(
    ("is_broken", "place", "on_simulator"),
    [("1", "unknown", "fails"), ('!getenv("OFFLIT_SIM_SEED")', "gpu", "is right")],
)
def test_what_fails_on_a_gpu_is_tried_on_its_simulation(
    project, as_gpu, is_broken, place, on_simulator
):
    body = (
        f"int x = 7, is_broken = {is_broken};\n#pragma omp target map(x)\n{{\n#ifndef __clang__\n"
        'x += is_broken && !omp_is_initial_device();\n#endif\n}\nprintf("%d\\n", x);'
    )
    project.write("right.txt", "7\n")
    options = ("--toolchains=gcc-12", "--device=cuda", "--opt=O0", "--expect=right.txt")
    run = repro(project, write_c(project, body), *options, env=as_gpu)
    assert (verdicts(run), conclusion(run)["place"]) == (["wrong-result"], place), run.output
    assert conclusion(run)["evidence"][1].startswith(f"gcc-12 -O0 on sim {on_simulator} in ")
    # Only the CPU device is right here, and that is no witness against the simulator.
    assumes = "expects no particular answer from omp_is_initial_device"
    assert (assumes in conclusion(run)["statement"]) == (place == "gpu")


def test_what_a_sanitizer_alone_objects_to_is_shown_and_not_placed_in_the_gpu(project, as_gpu):
    report = "========= Invalid __global__ read\n========= ERROR SUMMARY: 2 errors"
    script = f'#!/bin/sh\n[ "$1" = --error-exitcode ] || exit 9\nshift 2\n"$@"\necho "{report}"\n'
    project.write("bin/compute-sanitizer", script).chmod(0o755)
    env = as_gpu | {"PATH": f"{project.root / 'bin'}:{os.environ['PATH']}"}
    options = ("--toolchains=gcc-12", "--device=cuda", "--opt=O0", "--prefix=env compute-sanitizer")
    run = repro(project, copy_program(project, "right.c"), *options, env=env)
    assert (verdicts(run), conclusion(run)["place"]) == (["crash"], "unknown")
    assert "Invalid __global__ read" in run.output
    assert "only under the prefix" in conclusion(run)["statement"]


def host(trial, failures=0, right_on_one_thread=True):
    return HostResult(trial.job.target.toolchain, "O0", 10, failures, right_on_one_thread, None)


ON_GPU = make_trial("wrong-result", kind=Kind.CUDA)
TWIN_ON_GPU = make_trial("wrong-result", "llvm", Kind.CUDA)
WRONG = make_trial("wrong-result")
PASS = make_trial("pass")
RIGHT_WITNESS = make_trial("pass", "llvm")
NO_RACE = ProgramCheck(is_race_free=True)
FORGIVING_WITNESS = make_trial("pass", "llvm", Kind.CPU, features=frozenset({"host-memory-access"}))


@pytest.mark.parametrize(
    ("facts", "place", "words"),
    [
        (Evidence(ON_GPU, program=NO_RACE, simulated=PASS), "gpu", "ptxas, the driver or the card"),
        (Evidence(ON_GPU, simulated=PASS), "unknown", "if the program had no data race"),
        (
            Evidence(ON_GPU, [RIGHT_WITNESS], program=NO_RACE, simulated=WRONG),
            "toolchain",
            "on the simulator too",
        ),
        (
            Evidence(ON_GPU, [TWIN_ON_GPU], program=NO_RACE, simulated=PASS),
            "gpu",
            "only on the GPU",
        ),
        (Evidence(ON_GPU, [TWIN_ON_GPU], simulated=WRONG), "program", "its maps"),
        (Evidence(ON_GPU, [RIGHT_WITNESS]), "unknown", "the simulator cannot run"),
        (Evidence(WRONG, [RIGHT_WITNESS]), "unknown", "if the program had no data race"),
        (Evidence(WRONG, [RIGHT_WITNESS], program=NO_RACE), "toolchain", "is in the compiler"),
        (Evidence(WRONG, [FORGIVING_WITNESS], program=NO_RACE), "unknown", "would show such a"),
        (Evidence(WRONG, [], host(WRONG, 3), [host(RIGHT_WITNESS)]), "unknown", "no data race"),
        (
            Evidence(WRONG, [], host(WRONG, 10, False), [host(RIGHT_WITNESS)]),
            "compiler",
            "lowering",
        ),
        (Evidence(make_trial("crash"), [FORGIVING_WITNESS]), "unknown", "in the program's maps"),
        (Evidence(WRONG, own_host=host(WRONG, 3)), "unknown", "cannot tell"),
        (Evidence(WRONG, wrong_without_openmp=True), "unknown", "Offloading is not the cause"),
        (Evidence(WRONG, program=ProgramCheck("an overflow")), "program", "an overflow"),
        (Evidence(make_trial("rejected"), [RIGHT_WITNESS]), "compiler", "llvm builds it"),
        (Evidence(make_trial("rejected")), "unknown", "mistake in the directives"),
        (Evidence(make_trial("compiler-crash")), "compiler", "crashes"),
    ],
)
def test_each_body_of_evidence_has_its_conclusion(facts, place, words):
    placed = place_fault(facts)
    assert placed.place == place
    assert words in placed.statement


def test_what_differs_only_in_the_toolchain_is_said_once():
    placed = []
    for name in ("gcc-1", "gcc-13", "gcc-14"):
        trial = make_trial("wrong-result")
        object.__setattr__(trial.job.target.toolchain, "name", name)
        placed.append((name, place_fault(Evidence(trial, [RIGHT_WITNESS], program=NO_RACE))))
    (only,) = merge(placed)
    assert "of each of gcc-1, gcc-13 and gcc-14 fails" in only.statement
    assert [line.partition(" -O0")[0] for line in only.evidence[:-2]] == [
        "each of gcc-1, gcc-13 and gcc-14",
        "llvm",
    ]


def test_an_intermittent_fault_has_its_rate():
    flaky = make_trial("flaky", kind=Kind.CUDA, runs=[Verdict.PASS] * 7 + [Verdict.CRASH] * 3)
    assert place_fault(Evidence(flaky)).evidence == ["gcc -O0 on cuda fails in 3 of 10 runs (30%)"]
