"""`offlit run`, in a checkout."""

import json
import subprocess
import sys

import pytest

from offlit.base.errors import UsageError
from offlit.base.paths import SUITES
from offlit.run.chosen_tests import find_tests
from offlit.run.lit_arguments import split_arguments
from support import CLANG

TEST = "launch/num_teams_constant.cpp"


@pytest.mark.parametrize(
    ("words", "options", "names"),
    [
        ("collapse -sv launch", "-sv", "collapse launch"),
        ("-svj 2 collapse", "-svj 2", "collapse"),
        ("-j2 collapse -D opt=O0", "-j2 -D opt=O0", "collapse"),
        ("--filter collapse launch", "--filter collapse", "launch"),
        ("--num-shards=2 launch --run-shard 1", "--num-shards=2 --run-shard 1", "launch"),
        ("-v -- -odd", "-v", "-odd"),
    ],
)
def test_an_options_value_is_not_taken_for_a_test(words, options, names):
    assert split_arguments(words.split()) == (options.split(), names.split())


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("collapse", "collapse"),
        ("collapse/", "collapse"),
        ("suites/collapse", "collapse"),
        ("suites", ""),
        (TEST, TEST),
        ("num_teams_constant.cpp", TEST),
        (str(SUITES / TEST), TEST),
    ],
)
def test_names_are_found_from_any_folder(name, meant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "collapse").mkdir()
    assert find_tests([name]) == [SUITES / meant]


def test_a_name_without_extension_means_every_language():
    fortran = next(p for p in SUITES.glob("*/*.f90") if p.with_suffix(".cpp").exists())
    found = find_tests([f"{fortran.parent.name}/{fortran.stem}"])
    assert {fortran, fortran.with_suffix(".cpp")} <= set(found)
    assert {path.stem for path in found} == {fortran.stem}


def test_no_name_means_everything():
    assert find_tests([]) == [SUITES]


@pytest.mark.parametrize(
    ("name", "said"),
    [("colapse", "did you mean 'collapse'"), ("", "the areas are"), ("mine.c", "offlit repro")],
)
def test_a_name_that_is_no_test_is_explained(name, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.c").touch()
    with pytest.raises(UsageError, match=said):
        find_tests([name])


def offlit_run(folder, *arguments):
    command = [sys.executable, "-m", "offlit", "run", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_own_options_and_lits_both_take_effect(tmp_path):
    own = ("--toolchains", "clang-22", "--device=cpu", "--results", "my results.json")
    step = offlit_run(tmp_path, "-Dopt=O0,O1", TEST, *own, "--filter", "O1$")
    assert step.returncode == 0, step.stderr
    (result,) = json.loads((tmp_path / "my results.json").read_text())["results"]
    job = [result[key] for key in ("test", "toolchain", "device", "opt", "verdict")]
    assert job == [TEST, "clang-22", "cpu", "O1", "pass"]


def test_a_users_own_suite_is_run_and_its_failure_is_the_status(project):
    project.add("lost_copy.c")
    run = project.offlit("run", "suites", *CLANG, "--results", "results.json")
    assert (run.status, run["lost_copy.c"]["verdict"]) == (1, "wrong-result")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--opt", "O7"], "--opt: unknown level"),
        (["--opt", "O0", "-Dopt=O2"], "give one"),
        (["-j"], "-j needs a value"),
        (["--no-such-option"], "unrecognized arguments: --no-such-option"),
    ],
)
def test_wrong_use(tmp_path, arguments, said):
    step = offlit_run(tmp_path, *arguments)
    assert step.returncode == 2
    assert said in step.stderr
