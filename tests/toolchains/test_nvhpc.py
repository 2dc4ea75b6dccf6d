"""NVIDIA HPC support and the GPU lock, on a stand-in compiler and a mock driver."""

import os
import shlex
import sys

import pytest

from support import CHECKOUT

NVHPC = ("-Dtoolchains=nvhpc-25.11", "-Ddevice=cuda", "-Dopt=O0")


@pytest.fixture
def env(project, mock_driver):
    stand_in = shlex.join([sys.executable, str(CHECKOUT / "tests" / "stand_ins" / "nvc.py")])
    for name in ("nvc", "nvc++", "nvfortran"):
        project.write(f"bin/{name}", f'#!/bin/sh\nexec {stand_in} {name} "$@"\n').chmod(0o755)
    return mock_driver | {"PATH": f"{project.root / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def command(result, step):
    return next(each["command"] for each in result["steps"] if each["name"] == step)


def test_discovery_and_commands(project, env):
    project.add("right.c")
    project.add("right.f90")
    project.add("usm.cpp", "right.c", "#pragma omp requires unified_shared_memory\n")
    run = project.lit(*NVHPC, env=env)
    assert [result["verdict"] for result in run.results] == ["pass"] * 3
    assert run.document["toolchains"]["nvhpc-25.11"]["version"] == "25.11"
    assert run.document["devices"]["cuda"]["attributes"]["sm_count"] == 132
    build = command(run["right.c"], "build")
    assert "-c11 -Kieee -Mnofma -O0 -mp=gpu -gpu=cc90 -gpu=nofma" in build
    assert "unified" not in build
    assert "-gpu=mem:unified" in command(run["usm.cpp"], "build")
    assert "-Mpreprocess" in command(run["right.f90"], "build")
    assert "-mp=gpu" not in command(run["right.c"], "reference-build")
    assert "NVCOMPILER_ACC_NOTIFY=1" in command(run["right.c"], "run")


def test_flags_are_probed(project, env):
    project.add("usm.cpp", "right.c", "#pragma omp requires unified_shared_memory\n")
    run = project.lit(*NVHPC, env=env | {"STAND_IN_REFUSES": "-gpu=mem:unified -gpu=cc90"})
    assert "-gpu=cc80 -gpu=nofma -gpu=unified " in command(run["usm.cpp"], "build")


def test_the_probe_feeds_architectures_and_features(project, env):
    project.add("right.c", header="// REQUIRES: integrated && !pageable-memory\n")
    run = project.lit(*NVHPC, "-Ddevice=cuda:0,cuda:1", env=env | {"CUDA_VISIBLE_DEVICES": "5,3"})
    first, second = run.results
    assert (first["verdict"], second["verdict"]) == ("skipped", "pass")
    assert "-gpu=cc72" in command(second, "build")
    assert "CUDA_VISIBLE_DEVICES=3 " in command(second, "run")


def test_runs_on_one_gpu_take_turns_even_across_runs_while_builds_overlap(project, env):
    project.add("one.c", "right.c")
    project.add("two.c", "right.c")
    meeting = project.root / "meeting"
    meeting.mkdir()
    busy = shlex.quote(str(project.root / "busy"))
    env |= {"STAND_IN_RUN": f"mkdir {busy} || exit 1; sleep 0.5; rmdir {busy}"}
    options = (*NVHPC, "-j2", "-Drepeat=2", "-Dbuild_timeout=60")
    children = {
        "a.json": project.start(
            *options, results="a.json", env=env | {"STAND_IN_BUILDS_MEET": str(meeting)}
        ),
        "b.json": project.start(*options, results="b.json", env=env),
    }
    for name, child in children.items():
        assert [r["verdict"] for r in project.finish(child, name).results] == ["pass", "pass"]


def test_gpu_jobs_lets_runs_overlap(project, env):
    project.add("one.c", "right.c")
    project.add("two.c", "right.c")
    folder = shlex.quote(str(project.root))
    meet = (
        f"touch {folder}/here.$$; until [ $(ls {folder}/here.* | wc -l) = 2 ]; do sleep 0.1; done"
    )
    run = project.lit(*NVHPC, "-j2", "-Dgpu_jobs=2", env=env | {"STAND_IN_RUN": meet})
    assert [result["runs"] for result in run.results] == [["pass"], ["pass"]]


def test_doctor_names_the_unmet_condition_of_usm(project, env):
    section = project.offlit("doctor", env=env).output.partition("nvhpc-25.11")[2]
    first, _, second = section.partition("cuda:1")
    assert "USM works" in first
    assert "no pageable memory access (managed memory alone is not enough)" in second
    assert "HMM needs compute capability 7.5, and this is 7.2" in second
