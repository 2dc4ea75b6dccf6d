"""Runs the offlit command as it is typed, with no option added."""

import os
import subprocess
import sys

from support import CHECKOUT, TIME_LIMIT

OFFLIT = (sys.executable, "-m", "offlit")


def run_in(folder, *argv, env=None):
    done = subprocess.run(
        argv,
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(CHECKOUT / "runners")} | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=TIME_LIMIT,
    )
    assert "Traceback" not in done.stdout, done.stdout
    return done


def run_offlit(folder, *arguments, env=None):
    return run_in(folder, *OFFLIT, *arguments, env=env)
