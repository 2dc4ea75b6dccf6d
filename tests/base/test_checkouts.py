"""A second checkout, used with the first one's virtual environment."""

import shutil
import subprocess
import sys

import pytest

from support import CHECKOUT

pytestmark = pytest.mark.pure
LIT = ("-c", "from lit.main import main; main()")


@pytest.fixture
def second(tmp_path):
    root = tmp_path / "second checkout"
    for folder in ("runners", "sweep"):
        shutil.copytree(CHECKOUT / folder, root / folder)
    shutil.copy(CHECKOUT / "lit.cfg.py", root)
    (root / "suites").mkdir()
    with (root / "runners/offlit/lit_front/__init__.py").open("a") as code:
        code.write("import os\nprint('the code of the second', flush=True)\nos._exit(0)\n")
    return root


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("tests", ["suites", "sweep"])
def test_lit_runs_the_code_that_lies_beside_the_tests(second, tests):
    run = python(*LIT, "-Dtoolchains=absent", tests, cwd=second)
    assert (run.returncode, run.stdout) == (0, "the code of the second\n")


def test_offlit_refuses_to_work_in_another_checkout(second):
    run = python("-m", "offlit", "coverage", cwd=second / "suites")
    assert run.returncode == 2
    assert f"{second} is another checkout" in run.stderr
    assert python("-m", "offlit", "coverage", cwd=second.parent).returncode == 0


def test_offlit_refuses_to_run_another_checkouts_suite(second):
    run = python("-m", "offlit", "run", second / "suites", cwd=second.parent)
    assert run.returncode == 2
    assert f"{second} is another checkout" in run.stderr
