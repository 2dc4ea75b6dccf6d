"""Every verdict, from real compilers and programs that misbehave on purpose."""

import shutil
import subprocess

import pytest

from support import CLANG, GCC, PROGRAMS, Project, assert_all_end

MISBEHAVIOURS = {
    "SEGFAULT": ("crash", "signal 11"),
    "EXIT_STATUS": ("crash", "status 3"),
    "FLOOD": ("hang", "output limit"),
    "UNDEFINED": ("link-error", "defined_nowhere"),
    "BAD_CLAUSE": ("rejected", "error:"),
    "CRASH_COMPILER": ("compiler-crash", "bug report"),
    "NOT_UTF8": ("wrong-result", "2 of 2 lines"),
    "EVERY_SECOND_RUN": ("flaky", "1 wrong-result, 1 pass"),
    "SPAWN_AND_LEAVE": ("pass", "1 of 1 kernels"),
}
RIGHT = (PROGRAMS / "right.c").read_text()


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("zoo"))
    for name in ("right.c", "right.f90", "lost_copy.c", "one_of_three_on_host.c"):
        project.add(name)
    for how in MISBEHAVIOURS:
        project.add_misbehaving(f"{how}.c", how)
    project.add("two_meant.c", "one_of_three_on_host.c", "// LAUNCHES: 2\n")
    project.add("one_meant.c", "one_of_three_on_host.c", "// LAUNCHES: 1\n")
    project.add("needs_gpu.c", "right.c", "// REQUIRES: gpu\n")
    project.add("not_here.c", "right.c", "// UNSUPPORTED: cpu && separate-memory\n")
    project.add("SHOUTING.CXX", "right.c")
    project.write("suites/windows.c", "\ufeff// OPENMP: 4.5\r\n" + RIGHT.replace("\n", "\r\n"))
    project.add("bad_flag.c", "right.c", "// FLAGS: -fno-such-flag\n")
    project.write("suites/typo.c", RIGHT + "this is not C\n")
    project.write("suites/no_kernel.c", RIGHT.replace("#pragma", "// "))
    project.write("suites/silent.c", RIGHT.replace("printf(", "if (0) printf("))
    project.write("suites/bad_reference.c", RIGHT.replace("return 0", "return 1"))
    project.write("suites/dropped_clause.c", RIGHT.replace("squares)", "squares) novel(1)"))
    run = project.lit(*CLANG, "-v", env={"PID_FILE": str(project.root / "pids")})
    run.project = project
    return run


@pytest.mark.parametrize(
    ("test", "verdict", "words"),
    [
        *((f"{how}.c", *answer) for how, answer in MISBEHAVIOURS.items()),
        ("right.c", "pass", "1 of 1 kernels"),
        ("SHOUTING.CXX", "pass", "1 of 1 kernels"),
        ("windows.c", "pass", "1 of 1 kernels"),
        ("lost_copy.c", "wrong-result", "3 values differ, in 2 of 3 lines"),
        ("one_of_three_on_host.c", "host-fallback", "only 2 of 3 kernels"),
        ("two_meant.c", "pass", "2 of 3 kernels"),
        ("one_meant.c", "wrong-result", "2 kernels launched"),
        ("dropped_clause.c", "ignored", "extra tokens"),
        ("needs_gpu.c", "skipped", "gpu"),
        ("not_here.c", "skipped", "cpu && separate-memory"),
        ("right.f90", "skipped", "__kmpc_target_init"),
        ("typo.c", "error", "does not build without OpenMP either"),
        ("bad_flag.c", "error", "does not build without OpenMP either"),
        ("no_kernel.c", "error", "no device code"),
        ("silent.c", "error", "prints nothing"),
        ("bad_reference.c", "error", "the serial reference exited with status 1"),
    ],
)
def test_verdict_on_clang(zoo, test, verdict, words):
    assert zoo[test]["verdict"] == verdict
    assert words in zoo[test]["message"]


def test_unexpected_verdicts_fail_the_run(zoo):
    assert zoo.status == 1


def test_wrong_values_stand_side_by_side(zoo):
    assert (
        "     1 | first: 1 20   | first: 1 2\n     2 | second: 30 40 | second: 3 4\n" in zoo.output
    )


def test_the_region_kept_on_the_host_is_named(zoo):
    assert zoo["one_of_three_on_host.c"]["details"].endswith("_main_l8")


def test_a_crash_shows_what_the_program_said_and_not_the_launch_record(zoo):
    assert zoo["EXIT_STATUS.c"]["details"] == "giving up"


def test_an_unexpected_failure_is_rerun_and_a_pass_is_not(zoo):
    assert zoo["lost_copy.c"]["runs"] == ["wrong-result"] * 3
    assert zoo["right.c"]["runs"] == ["pass"]


def test_a_programs_output_cannot_steer_the_terminal(zoo):
    assert "\x1b" not in zoo.output
    assert "\\xff\\x1b[2J" in zoo.output


def test_a_child_left_behind_by_a_passing_program_is_ended(zoo):
    assert_all_end(zoo.project.root / "pids")


@pytest.mark.parametrize(
    ("test", "symptom"),
    [
        ("lost_copy.c", "< second: 30 40\n---\n> first: 1 2\n"),
        ("SEGFAULT.c", "exit status 139"),
        ("BAD_CLAUSE.c", "sideways"),
        ("one_of_three_on_host.c", "_main_l10 with"),
    ],
)
def test_pasted_commands_reproduce_the_failure(zoo, test, symptom):
    script = zoo[test]["reproduce"]
    assert script in zoo.output
    shell = subprocess.run(["sh"], input=script, capture_output=True, text=True, cwd="/")
    assert symptom in shell.stdout + shell.stderr


def test_verdicts_on_gcc(project):
    for name in ("right.c", "right.f90", "tile.c"):
        project.add(name)
    project.add("right.cpp", "right.c", "// REQUIRES: gpu\n")
    project.add_misbehaving("clause.c", "BAD_CLAUSE")
    project.write("suites/device_link.c", RIGHT.replace("k * k", "getloadavg(0, 0)"))
    verdicts = {result["test"]: result["verdict"] for result in project.lit(*GCC).results}
    assert verdicts == {
        "right.c": "built",
        "right.cpp": "built",
        "right.f90": "built",
        "tile.c": "ignored",
        "clause.c": "rejected",
        "device_link.c": "link-error",
    }


def test_gcc_builds_for_the_architecture_that_suits_the_named_one(project):
    project.add("right.c")
    run = project.lit(*GCC, "-Ddevice=none:sm_75,none:sm_120,none:gfx906")
    assert [target["arch"] for target in run.document["targets"]] == ["sm_75", "sm_80", "gfx906"]
    assert [result["kernels"] for result in run.results] == [
        ["main._omp_fn.0"],
        ["main$_omp_fn$0"],
        ["main$_omp_fn$0"],
    ]


def test_a_hang_is_ended_with_its_whole_group(project):
    project.add_misbehaving("hang.c", "SPAWN_AND_WAIT")
    project.expect("llvm", "hang.c", "hang")
    run = project.lit(*CLANG, "-Drun_timeout=5", env={"PID_FILE": str(project.root / "pids")})
    assert (run["hang.c"]["verdict"], run.status) == ("hang", 0)
    assert_all_end(project.root / "pids")


def test_a_compiler_that_hangs_is_a_compiler_crash(project):
    subprocess.run(["mkfifo", project.root / "never.h"], check=True)
    project.add("stuck.c", "right.c", '#ifdef _OPENMP\n#include "../never.h"\n#endif\n')
    result = project.lit(*GCC, "-Dbuild_timeout=10")["stuck.c"]
    assert result["verdict"] == "compiler-crash"
    assert "time limit" in result["message"]


def test_without_a_launch_record_a_right_answer_is_unproven(project):
    project.add("right.c")
    project.write(
        "offlit.toml",
        '[toolchains.mute]\nc = "clang-22"\nrun_prefix = ["sh", "-c", \'exec "$0" 2>/dev/null\']\n',
    )
    project.add_misbehaving("known.c", "BAD_CLAUSE")
    project.expect("llvm", "known.c", "rejected")
    run = project.lit(*CLANG, "-Dtoolchains=mute")
    assert run["right.c"]["verdict"] == "unproven"
    assert run.status == 1
    assert "nothing proves that the device was used" in run.output


@pytest.mark.parametrize("filecheck", ["FileCheck-22", "filecheck"])
def test_check_lines(project, filecheck):
    def add(name, *lines):
        project.add(name, "lost_copy.c", "".join(f"// {line}\n" for line in lines))

    good = ("CHECK: first: 1 2", "CHECK-NEXT: second: 3 4", "CHECK-NEXT: end")
    add("good.c", *good)
    add("pattern.c", "CHECK: first: {{[0-9]+}} 2", *good[1:])
    add("bad_pattern.c", "CHECK: first: {{[a-z]+}} 2", *good[1:])
    add("wrong.c", good[0], "CHECK-NEXT: second: 3 5", good[2])
    add("prefix_only.c", "CHECK: first: 1", *good[1:])
    add("unmentioned_line.c", *good[:2])
    add("unusable.c", "CHECK: first: [[UNDEFINED]]", *good[1:])
    add("forbidden.c", good[0], "CHECK-NOT: cond: 3")
    add("not_forbidden.c", good[0], "CHECK-NOT: third")
    add("must_fail.c", "EXIT: failure", *good)
    windows = project.root / "suites" / "good.c"
    project.write("suites/windows.c", "\ufeff" + windows.read_text().replace("\n", "\r\n"))
    run = project.lit(
        *CLANG,
        f"-Dfilecheck={shutil.which(filecheck) or filecheck}",
        env={"FILECHECK_OPTS": "--check-prefix=OTHER"},
    )
    assert {result["test"]: result["verdict"] for result in run.results} == {
        "good.c": "pass",
        "windows.c": "pass",
        "pattern.c": "pass",
        "bad_pattern.c": "wrong-result",
        "wrong.c": "wrong-result",
        "prefix_only.c": "wrong-result",
        "unmentioned_line.c": "wrong-result",
        "unusable.c": "error",
        "forbidden.c": "wrong-result",
        "not_forbidden.c": "pass",
        "must_fail.c": "wrong-result",
    }
    assert run["wrong.c"]["differences"]["first"] == [
        {"line": 2, "expected": "second: 3 5", "actual": "second: 3 4"}
    ]
