"""Whole runs: expectations, configuration, the environment and the results file."""

import re
import signal

import pytest

from support import CLANG, GCC, assert_all_end, wait_until


def test_expectations_decide_the_exit_status(project):
    project.add("lost_copy.c")
    project.expect("llvm", "lost_copy.c", "wrong-result")
    run = project.lit(*CLANG)
    assert (run.status, run["lost_copy.c"]["runs"]) == (0, ["wrong-result"])
    assert "XFAIL: offlit :: suites/lost_copy.c" in run.output

    project.add_misbehaving("lost_copy.c", "SEGFAULT")
    run = project.lit(*CLANG)
    assert (run.status, run["lost_copy.c"]["outcome"]) == (1, "unexpected-failure")
    assert "This is not the wrong-result that expected/llvm.toml:1 expects" in run.output

    project.add("lost_copy.c", "right.c")
    run = project.lit(*CLANG)
    assert (run.status, run["lost_copy.c"]["outcome"]) == (1, "unexpected-pass")
    assert "XPASS: offlit :: suites/lost_copy.c" in run.output

    run = project.lit(*CLANG, "-Dunexpected_pass=allow")
    assert run.status == 0
    assert "lost_copy.c clang-22 cpu O0: unexpected pass" in run.output


def test_repeat_finds_a_flake_behind_an_expected_failure(project):
    project.add_misbehaving("flake.c", "EVERY_SECOND_RUN")
    project.expect("llvm", "flake.c", "wrong-result")
    result = project.lit(*CLANG, "-Drepeat=4")["flake.c"]
    assert (result["verdict"], result["runs"]) == ("flaky", ["wrong-result", "pass"] * 2)


def test_stray_variables_change_no_verdict_but_a_tests_own_do(project):
    project.add("right.c")
    project.add("disabled.c", "right.c", "// ENV: OMP_TARGET_OFFLOAD=disabled\n")
    stray = {"OMP_TARGET_OFFLOAD": "disabled", "OMP_DEFAULT_DEVICE": "9", "LIBOMPTARGET_INFO": "0"}
    run = project.lit(*CLANG, env=stray)
    assert (run["right.c"]["verdict"], run["disabled.c"]["verdict"]) == ("pass", "host-fallback")
    assert "-u OMP_DEFAULT_DEVICE" in run["disabled.c"]["reproduce"]


def test_two_runs_at_once(project):
    project.add("right.c")
    project.add("other.cpp", "right.c")
    children = {name: project.start(*CLANG, results=name) for name in ("a.json", "b.json")}
    for name, child in children.items():
        run = project.finish(child, name)
        assert (run.status, [result["verdict"] for result in run.results]) == (0, ["pass", "pass"])


def test_a_wrapped_toolchain_builds_one_reference_in_each_run(project):
    # Like a container, this wrapper passes on neither the folder nor the environment.
    log = project.root / "log"
    project.write(
        "box.sh", 'echo "$@" >> "$(dirname "$0")/log"; cd /; exec env -i PATH="$PATH" "$@"\n'
    )
    project.write(
        "site/config.toml",
        '\ufeff[toolchains.boxed]\r\nc = "clang-22"\r\nwrap = ["sh", "../box.sh"]\r\n'
        'flags = ["-DANSWER=6"]\r\nenv = { GREETING = "hello $NAME" }\r\n',
    )
    project.add("right.c", header='_Static_assert(ANSWER == 6, "");\n')
    for runs in (1, 2):
        options = ("-Dconfig=site/config.toml", "-Dtoolchains=boxed", "-Dopt=O0,O1,O2", "-j3")
        run = project.lit(*CLANG, *options, env={"NAME": "you"})
        assert [result["verdict"] for result in run.results] == ["pass"] * 3
        assert log.read_text().count("-o reference") == runs
    assert re.search(
        "GREETING=hello you .*LIBOMPTARGET_INFO=16 .*LD_AUDIT=.* ./program", log.read_text()
    )


def test_the_results_file_explains_itself(project):
    project.add("right.c")
    document = project.lit(*CLANG).document
    assert (document["format"], document["complete"]) == (1, True)
    toolchain = document["toolchains"]["clang-22"]
    assert toolchain["version"].startswith("22.")
    assert f"clang version {toolchain['version']}" in toolchain["compilers"]["c"]["banner"]
    (target,) = document["targets"]
    assert target["runtime"]["version"].startswith("22.")
    assert "separate-memory" in target["features"]
    (result,) = document["results"]
    assert result["launched"] == result["kernels"] != []
    steps = {step["name"]: step for step in result["steps"]}
    assert list(steps) == ["build", "stubs", "reference-build", "reference-run", "run"]
    assert "-fno-openmp -O0" in steps["reference-build"]["command"]


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("-Dtoolchains=clang22", "unknown toolchain 'clang22' (did you mean 'clang-22'?)"),
        ("-Dtoolchains=", "-Dtoolchains: needs a value"),
        ("-Ddevice=cude", "valid choices: auto, cuda[:N], amd[:N]"),
        ("-Ddevice=cuda:x", "needs a number"),
        ("-Ddevice=none:ampere", "such as sm_80"),
        ("-Ddevice=cuda", "the device 'cuda' cannot be used: the NVIDIA driver shows no GPU"),
        ("-Ddevice=sim:sm_90", "unknown profile 'sm_90' (did you mean 'sm90'?); valid choices"),
        ("-Ddevice=sim:absent.toml", "absent.toml is not a file"),
        ("-Ddevice=intel", "the device 'intel' cannot be used"),
        ("suites/absent", "there is no file or folder suites/absent"),
        ("-Dseed=-1", "is not a seed"),
        ("-Ddevice=cpu", "gcc-12 cannot be used on cpu"),
        ("-Dopt=O9", "valid choices: O0, O1, O2, O3, Os"),
        ("-Drepeat=0", "not a whole number"),
        ("-Drun_timeout=nan", "not a number of seconds"),
        ("-Dtoolchain=gcc-12", "did you mean '-Dtoolchains'"),
        ("-Dconfig=absent.toml", "absent.toml: cannot be read"),
        ("-Dresults=suites", "is a folder"),
        ("-Dworkdir=lit.cfg.py", "cannot write in"),
        ("-Dfilecheck=absent", "is not a program"),
    ],
)
def test_a_wrong_parameter_stops_the_run(project, no_gpu, argument, message):
    project.add("right.c")
    run = project.lit(*GCC, argument, env=no_gpu)
    assert (run.status, run.document) == (2, {})
    assert run.output.startswith("offlit: error: ")
    assert message in run.output


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("suites/bad.c", "// A rule.\n// REQUIRE: gpu\n", "bad.c:2: unknown keyword 'REQUIRE'"),
        ("offlit.toml", "[toolchains.x]\ncc = 'gcc'\n", "offlit.toml:2: unknown key 'cc'"),
        ("offlit.toml", "[toolchains.gcc-12]\nc = './absent'\n", "offlit.toml:2: toolchain"),
        ("offlit.toml", "[toolchains.gcc-12]\nc = 'ls'\n", "set 'family' to one of: gcc, llvm"),
        ("expected/gcc.toml", "\n[[expects]]\n", "gcc.toml:2: unknown key 'expects'"),
    ],
)
def test_a_mistake_in_a_file_stops_the_run(project, file, content, message):
    project.add("right.c")
    project.write(file, content)
    run = project.lit(*GCC)
    assert (run.status, run.output.count("offlit: error: ")) == (2, 1)
    assert message in run.output


def test_an_unusable_toolchain_is_reported_once_and_stops_only_a_run_that_names_it(project, no_gpu):
    project.add("right.c")
    project.write("offlit.toml", '[toolchains.bare]\nc = "clang-22"\nflags = ["-nostdinc"]\n')
    run = project.lit("-Dopt=O0", "-Ddevice=auto,cpu", "--filter=clang-22", env=no_gpu)
    assert run.status == 0
    (report,) = [line for line in run.output.splitlines() if "bare" in line]
    assert "'omp.h' file not found; to mend it: install" in report
    assert project.lit("-Dtoolchains=bare,clang-22", env=no_gpu).status == 2


@pytest.mark.parametrize(("compiler", "key"), [("clang-22", "flags"), ("gcc-12", "cxx_flags")])
def test_flags_that_hide_ignored_directives_are_refused(project, compiler, key):
    project.add("right.c")
    project.write(
        "offlit.toml", f'[toolchains.q]\nc = "{compiler}"\ncxx = "{compiler}"\n{key} = ["-w"]'
    )
    run = project.lit("-Dtoolchains=q", "-Ddevice=none")
    assert run.status == 2
    assert "take -w and -Wno-... out of its flags" in run.output


def test_a_gpu_that_does_not_work_is_passed_over_aloud_and_stops_a_run_that_names_it(
    project, mock_driver
):
    project.add("right.c")
    run = project.lit(*GCC, "-Ddevice=auto", env=mock_driver)
    assert "gcc-12: auto passes over cuda (Mock A, sm_90" in run.output
    assert "a minimal program ran on the host" in run.output
    assert project.lit("-Ddevice=cuda", env=mock_driver).status == 2
    run = project.lit("-Ddevice=cuda:2", env=mock_driver)
    assert "no device 'cuda:2'; valid choices: cuda:0, cuda:1" in run.output
    run = project.lit(*GCC, "-Ddevice=auto", env=mock_driver | {"MOCK_CUDA_INIT": "803"})
    assert "auto passes over cuda: cuInit failed with error 803" in run.output


def test_a_prefix_that_prints_is_refused_before_it_spoils_every_output(project):
    project.add("right.c")
    prefix = """["sh", "-c", 'echo banner; exec "$0"']"""
    project.write("offlit.toml", f'[toolchains.loud]\nc = "clang-22"\nrun_prefix = {prefix}\n')
    run = project.lit(*CLANG, "-Dtoolchains=loud")
    assert run.status == 2
    assert "something else writes to the standard output" in run.output


def test_a_broken_second_compiler_is_neither_skipped_nor_taken_for_a_refusal(project):
    project.add("right.f90")
    project.add("right.cpp", "right.c")
    crashes = '[ "$1" = --version ] && exec gfortran-12 "$@"; echo internal compiler error; exit 4'
    project.write("crashes", f"#!/bin/sh\n{crashes}\n").chmod(0o755)
    project.write(
        "offlit.toml",
        '[toolchains.gcc-12]\nc = "gcc-12"\ncxx = "g++-12"\nfortran = "./crashes"\n'
        'cxx_flags = ["-nostdinc"]\n',
    )
    run = project.lit(*GCC)
    assert (run["right.f90"]["verdict"], run["right.cpp"]["verdict"]) == ("compiler-crash", "error")


def test_an_interrupt_during_discovery_ends_the_compiler(project):
    project.add("right.c")
    pids = project.root / "pids"
    project.write("slow.sh", 'echo $$ >> "$PID_FILE"; exec sleep 600\n')
    project.write("offlit.toml", '[toolchains.slow]\nc = "gcc"\nwrap = ["sh", "slow.sh"]\n')
    child = project.start("-Dtoolchains=slow", env={"PID_FILE": str(pids)})
    wait_until(lambda: pids.exists() and pids.read_text())
    child.terminate()
    assert project.finish(child).status == 128 + signal.SIGTERM
    assert_all_end(pids)


def test_doctor_says_what_will_work_and_why_not(project, mock_driver):
    run = project.offlit("doctor", env=mock_driver)
    assert run.status == 0
    assert "cuda:0: Mock A, sm_90, 132 SMs, driver for CUDA 12.6" in run.output
    sections = {part.split()[0]: part for part in run.output.split("\n\n") if part.strip()}
    for line in ("cpu: offload works", "libomptarget.so.22", "USM works", "Fortran will not work"):
        assert line in sections["clang-22"]
    for line in ("cuda:1: offload will not work", "libgomp.so.1", "GCC before 13 rejects"):
        assert line in sections["gcc-12"]


def test_doctor_without_compilers_has_a_finding(project):
    run = project.offlit("doctor", "--config", "absent.toml")
    assert run.status == 2
    run = project.offlit("doctor", env={"PATH": str(project.root)})
    assert run.status == 1
    assert "No toolchain can run programs" in run.output
