"""Toolchains that run programs, but whose verdicts could not be trusted."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from offlit.discovery.selection import CPU_BLIND_SPOTS

SILENCE = '["sh", "-c", \'exec "$0" 2>/dev/null\']'
MUTE = f'[toolchains.mute]\nc = "clang-22"\nrun_prefix = {SILENCE}\n'


@pytest.fixture
def alone(project, no_gpu):
    """An environment with the system's tools, and none of its compilers."""
    folder = project.root / "tools"
    folder.mkdir()
    for name in ("sh", "ld", "ldd", "bash", "grep", "uname", "readlink", "cmake", "make", "as"):
        (folder / name).symlink_to(shutil.which(name))
    project.add("right.c")
    project.lit("-Dtoolchains=clang-22", "--show-suites", env=no_gpu)
    return no_gpu | {"PATH": str(folder)}


def configure(project, text):
    project.write("offlit.toml", text.replace("clang-22", shutil.which("clang-22")))


def toolchains_run(run):
    return {result["toolchain"] for result in run.results}


def test_one_that_proves_no_launch_is_named_and_left_out(project, no_gpu):
    project.add("right.c")
    configure(project, MUTE)
    run = project.lit("-Dopt=O0", env=no_gpu)
    assert run.status == 0
    assert {"clang-22", "gcc-12"} <= toolchains_run(run)
    assert "mute" not in toolchains_run(run)
    assert "mute cannot be used: it cannot prove a launch on cpu: under LIBOMPTARGET" in run.output
    assert f"clang-22: {CPU_BLIND_SPOTS}" in run.output
    assert f"gcc-12: {CPU_BLIND_SPOTS}" not in run.output


@pytest.mark.parametrize("named", [(), ("-Dtoolchains=mute",), ("-Ddevice=cpu",)])
def test_it_does_not_fall_to_a_run_that_only_builds(project, alone, named):
    configure(project, MUTE)
    run = project.lit("-Dopt=O0", *named, env=alone)
    assert (run.status, run.document) == (2, {})
    assert "cannot prove a launch on cpu" in run.output


def test_the_doctor_fails_if_there_is_no_other(project, alone):
    configure(project, MUTE)
    run = project.offlit("doctor", env=alone)
    assert run.status == 1
    assert "left out of auto: it cannot prove a launch on cpu" in run.output
    configure(project, MUTE + '[toolchains.sound]\nc = "clang-22"\n')
    run = project.offlit("doctor", env=alone)
    assert (run.status, run.output.splitlines()[-1]) == (0, "Tests can pass in: C")


def copy_runtimes(folder):
    installed = Path(shutil.which("clang-22")).resolve().parents[1] / "lib"
    folder.mkdir(parents=True)
    shutil.copy(installed / "libomp.so.5", folder)
    (folder / "libomp.so").symlink_to("libomp.so.5")
    for library in installed.glob("lib*.so*"):
        if not library.name.startswith("libomp.so"):
            (folder / library.name).symlink_to(library)
    return folder


def loading_first(folder):
    return f'[toolchains.odd]\nc = "clang-22"\nflags = {json.dumps([f"-Wl,-rpath,{folder}"])}\n'


@pytest.mark.parametrize(("text", "is_blamed"), [("nothing", True), ("Launching kernel", False)])
def test_an_old_plugin_is_blamed_only_if_it_lacks_the_message(project, tmp_path, text, is_blamed):
    folder = copy_runtimes(tmp_path / "lib")
    machine = subprocess.check_output(["uname", "-m"], text=True).strip()
    plugin = folder / f"libomptarget.rtl.{machine}.so"
    plugin.write_text(text)
    project.add("right.c")
    configure(project, f"{loading_first(folder)}run_prefix = {SILENCE}\n")
    run = project.lit("-Dtoolchains=odd", "-Ddevice=cpu", "-Dopt=O0")
    assert run["right.c"]["verdict"] == "unproven"
    assert (f"{plugin}, has no message for a launch" in run.output) == is_blamed


@pytest.mark.parametrize(("major", "is_used"), [(19, False), (22, True), (23, True)])
def test_clang_is_left_out_where_it_loads_an_older_libomp(
    project, no_gpu, tmp_path, major, is_used
):
    folder = copy_runtimes(tmp_path / f"llvm-{major}/lib")
    project.add("right.c")
    configure(project, loading_first(folder))
    run = project.lit("-Ddevice=cpu", "-Dopt=O0", env=no_gpu)
    assert ("odd" in toolchains_run(run)) == is_used
    named = project.lit("-Dtoolchains=odd", "-Ddevice=cpu", "-Dopt=O0")
    assert named["right.c"]["verdict"] == "pass"
    for each in (run, named):
        assert (f"its programs load libomp {major}" in each.output) != is_used


def test_a_clang_that_ignores_the_flag_for_the_gpu_does_not_pass_for_one_that_builds(project):
    old_clang = project.write(
        "old-clang",
        "#!/bin/sh\nfor word; do shift; case $word in\n"
        """--offload-arch=*) echo "warning: argument unused during compilation: '$word'" >&2 ;;\n"""
        f'*) set -- "$@" "$word" ;; esac; done\nexec "{shutil.which("clang-22")}" "$@"\n',
    )
    old_clang.chmod(0o755)
    project.add("right.c")
    project.write("offlit.toml", '[toolchains.old]\nc = "./old-clang"\n')
    run = project.lit("-Dtoolchains=old", "-Ddevice=none:sm_80")
    assert run.status == 2
    assert "it builds for the host alone, and says: argument unused" in run.output
