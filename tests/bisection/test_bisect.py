"""`offlit bisect`, alone and under a real `git bisect run`."""

import pytest

from offlit.bisection.question import Answer, Question
from offlit.engine.records import Record
from offlit.verdicts.kinds import Outcome, Verdict
from offlit_command import OFFLIT, run_in

STEP = ("bisect", "suites", "--toolchains=trunk", "--device=none", "--opt=O0", "--workdir=build")
BUILD = "--build=sh -n cc.sh && install cc.sh build/cc"
# The compiler's source, at each stage of its history. It wraps a real one.
SOUND = 'exec gcc-12 "$@"'
FAULTY = 'exec gcc-12 -DBAD_CLAUSE "$@"'
UNUSABLE = 'exec gcc-12 -nostdinc "$@"'
UNBUILDABLE = "if"


class History:
    def __init__(self, project):
        self.project = project
        project.add("case.c", "misbehaves.c")
        project.write("offlit.toml", '[toolchains.trunk]\nc = "build/cc"\n')
        self.git("init")

    def run(self, *argv):
        identity = {
            f"GIT_{role}_{part}": "offlit"
            for role in ("AUTHOR", "COMMITTER")
            for part in ("NAME", "EMAIL")
        }
        isolated = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
        return run_in(self.project.root, *argv, env=identity | isolated)

    def git(self, *arguments):
        done = self.run("git", *arguments)
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    def commit(self, *sources):
        for source in sources:
            self.project.write("cc.sh", f"#!/bin/sh\n{source}\n")
            self.git("add", "cc.sh")
            self.git("commit", "--allow-empty", "-m", "Change the compiler")
        return self.git("rev-parse", "HEAD")

    def step(self, *arguments):
        done = self.run(*OFFLIT, *STEP, BUILD, *arguments)
        return done.returncode, done.stdout

    def bisect(self, *arguments):
        return self.run("git", "bisect", "run", *OFFLIT, *STEP, BUILD, *arguments)


@pytest.fixture
def history(project):
    return History(project)


def test_git_finds_the_culprit_past_a_compiler_that_does_not_build(history):
    # A recorded fault is sought like any other.
    history.project.expect("gcc", "case.c", "rejected")
    good = history.commit(SOUND)
    history.commit(SOUND)
    culprit = history.commit(FAULTY)
    history.git("bisect", "start", history.commit(*[UNBUILDABLE] * 3, FAULTY), good)
    output = history.bisect().stdout
    assert f"{culprit} is the first bad commit" in output
    assert "offlit: skip: the compiler does not build" in output
    assert "offlit: bad: case.c trunk none O0: rejected" in output


def test_git_finds_a_fix(history):
    broken = history.commit(FAULTY)
    fix = history.commit(SOUND)
    terms = ("--term-old=broken", "--term-new=fixed")
    history.git("bisect", "start", *terms, history.commit(SOUND), broken)
    assert (
        f"{fix} is the first fixed commit" in history.bisect("--fix", "--verdict=rejected").stdout
    )


def test_wrong_use_and_endless_skipping_stop_git(history):
    good = history.commit(SOUND)
    history.git("bisect", "start", history.commit(*[UNBUILDABLE] * 6), good)
    assert history.bisect("--verdikt=crash").returncode != 0
    assert history.git("bisect", "log").count("\ngit bisect ") == 1
    assert "3 commits in a row could not be judged" in history.bisect("--max-skips=2").stdout
    assert history.git("bisect", "log").count("\ngit bisect skip") == 2


@pytest.mark.parametrize("source", [UNUSABLE, "kill -SEGV $$"])
def test_an_unusable_compiler_is_skipped(history, source):
    history.commit(source)
    status, output = history.step()
    assert status == 125, output


def test_a_known_fault_is_no_news(history):
    history.project.expect("gcc", "case.c", "rejected")
    history.commit(FAULTY)
    assert history.step("--only-unexpected")[0] == 0


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("absent.c", "no area, test or file is named"),
        ("--toolchains=trunc", "did you mean 'trunk'"),
        ("--device=auto", "name --toolchains and --device"),
        ("--device=cpu", "cannot be used on cpu"),
        ("--verdict=crash", "no job can be crash"),
        ("--build=mak", "could not run the build command"),
        ("--build=true", "build/cc"),
    ],
)
def test_wrong_use_aborts(history, argument, message):
    history.commit(SOUND)
    status, output = history.step(argument)
    assert (status, message in output) == (255, True), output


def record(verdict, message="", runs=()):
    return Record("a.c", "t", "cpu", "O0", Verdict(verdict), Outcome.OK, message, runs=list(runs))


WRONG = Question(frozenset({Verdict.WRONG_RESULT}))
COMPILER_CRASH = Question(frozenset({Verdict.COMPILER_CRASH}), message="in expand")


@pytest.mark.parametrize(
    ("question", "records", "answer"),
    [
        (Question(), [record("pass"), record("error"), record("hang")], Answer.PRESENT),
        (Question(), [record("pass"), record("error")], Answer.UNKNOWN),
        (Question(), [record("pass"), record("skipped")], Answer.UNKNOWN),
        (Question(), [record("unproven")], Answer.UNKNOWN),
        (Question(tolerated={Verdict.SKIPPED}), [record("skipped")], Answer.UNKNOWN),
        (WRONG, [record("pass")], Answer.ABSENT),
        (WRONG, [record("rejected")], Answer.UNKNOWN),
        (WRONG, [record("host-fallback")], Answer.UNKNOWN),
        (WRONG, [record("flaky", runs=[Verdict.PASS, Verdict.WRONG_RESULT])], Answer.PRESENT),
        (Question(WRONG.sought, "", {Verdict.REJECTED}), [record("rejected")], Answer.ABSENT),
        (COMPILER_CRASH, [record("wrong-result")], Answer.ABSENT),
        (COMPILER_CRASH, [record("compiler-crash", "ICE in expand_omp")], Answer.PRESENT),
        (COMPILER_CRASH, [record("compiler-crash", "ICE in gimplify")], Answer.UNKNOWN),
    ],
)
def test_a_fault_is_absent_only_where_nothing_could_hide_it(question, records, answer):
    assert question.answer(records)[0] is answer


def test_the_results_replace_no_file_among_the_tests(project):
    project.add("right.c")
    empty = project.write("suites/Inputs/empty.txt", "")
    words = ("suites", "--toolchains=gcc-12", "--device=sim", f"--results={empty}")
    done = run_in(project.root, *OFFLIT, "bisect", *words)
    assert (done.returncode, empty.read_text()) == (255, ""), done.stdout
