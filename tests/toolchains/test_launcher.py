"""The launcher, with a shell script in the scheduler's place; test_slurm.py has the real one."""

import shlex

import pytest

from offlit.base.errors import UsageError
from offlit.base.process import Command
from offlit.discovery.machine import Machine
from offlit.engine.parameters import parse_parameters
from offlit.portable.supervision import Ending
from offlit.toolchains.launcher import Launcher, run_through
from support import CLANG, assert_all_end

CHATTY = Launcher(
    ("sh", "-c", 'say() { echo $1; echo $1 >&2; }; say hi; cd /; "$@"; say bye', "sh")
)


@pytest.mark.parametrize(
    ("script", "status", "stdout", "stderr"),
    [
        ("printf out; printf err >&2", 0, b"out", b"err"),
        ("cat - in; exit 124", 124, b"texttext", b""),
        ("kill -ABRT $$", -6, b"", b""),
    ],
)
def test_the_program_is_seen_as_if_it_had_run_here(tmp_path, script, status, stdout, stderr):
    (tmp_path / "in").write_text("text")
    done = run_through(CHATTY, Command(("sh", "-c", script), tmp_path, stdin=tmp_path / "in"), 600)
    assert done.ending is Ending.EXITED
    assert (done.status, done.stdout, done.stderr) == (status, stdout, stderr)


@pytest.mark.parametrize("trap", ["", "trap '' TERM;"])
def test_a_hang_is_still_a_hang_and_leaves_nothing(tmp_path, trap):
    script = f"{trap} sleep 600 & echo $$ $! > pids; wait"
    done = run_through(CHATTY, Command(("sh", "-c", script), tmp_path), 2)
    assert done.ending is Ending.TIMED_OUT
    assert_all_end(tmp_path / "pids")


def test_a_launcher_that_fails_makes_an_error_and_no_crash(project):
    project.add("right.c")
    # It serves the canary, and no more.
    script = '[ -e "$0.used" ] && { echo no nodes >&2; exit 1; }; touch "$0.used"; exec "$@"'
    project.write("launch", f"#!/bin/sh\n{script}\n").chmod(0o755)
    result = project.lit(*CLANG, "-Dlauncher=./launch")["right.c"]
    assert result["verdict"] == "error"
    assert "exited with status 1; no nodes" in result["message"]


def test_the_gpus_are_those_of_the_launchers_machine(project, mock_driver):
    far = shlex.join(["env", *(f"{name}={value}" for name, value in mock_driver.items())])
    launcher = parse_parameters({"launcher": far}).launcher
    device = Machine(project.work, launcher).device("cuda")
    assert (device.description.startswith("Mock A"), device.launcher) == (True, launcher)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"launcher": "absent -p gpu"}, "'absent' is not a program"),
        ({"launcher": "env 'x"}, "No closing quotation"),
        ({"launcher": "env", "device": "cuda:1"}, "name plain 'cuda'"),
    ],
)
def test_a_wrong_launcher_is_refused(parameters, message):
    with pytest.raises(UsageError, match=message):
        parse_parameters(parameters)
