"""lit's own features and its traps, with the oldest and the newest lit."""

import os
import pty
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from offlit.results.journal import Journal
from support import CHECKOUT, CLANG, GCC, OLDEST_LIT, Project, assert_all_end, wait_until


@pytest.fixture(params=["oldest", "newest"])
def project(request, tmp_path):
    if request.param == "newest":
        return Project(tmp_path)
    assert OLDEST_LIT.is_dir(), "tools/selftest installs it"
    return Project(tmp_path, OLDEST_LIT)


def names(run):
    return [f"{result['test']} {result['opt']}" for result in run.results]


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def test_a_named_file_gives_one_result_for_each_job_and_leaves_the_sources_alone(project):
    project.add("area/right.c", "right.c")
    project.add("area/other.c", "right.c")
    before = snapshot(project.root / "suites")
    run = project.lit(
        "-Dtoolchains=clang-22,gcc-12", "-Ddevice=cpu,none", paths=["suites/area/right.c"] * 2
    )
    assert [(r["toolchain"], r["device"], r["opt"], r["verdict"]) for r in run.results] == [
        ("clang-22", "cpu", "O0", "pass"),
        ("clang-22", "cpu", "O2", "pass"),
        ("clang-22", "none", "O0", "built"),
        ("clang-22", "none", "O2", "built"),
        ("gcc-12", "none", "O0", "built"),
        ("gcc-12", "none", "O2", "built"),
    ]
    assert run.status == 0
    assert "PASS: offlit :: suites/area/right.c clang-22 cpu O2" in run.output
    assert "UNSUPPORTED: offlit :: suites/area/right.c gcc-12 none O0" in run.output
    assert (
        "toolchain  device  pass  built  unexpected\n"
        "clang-22   cpu        2      -           0\n"
        "clang-22   none       -      2           0\n"
        "gcc-12     none       -      2           0\n"
    ) in run.output
    assert snapshot(project.root / "suites") == before
    assert not list(project.root.glob(".lit_test_times.txt"))
    assert not list((project.work / "runs").iterdir())


def test_filter_and_folder_select_jobs(project):
    for name in ("a/one.c", "a/two.c", "b/one.c"):
        project.add(name, "right.c")
    run = project.lit(*GCC, "-Dopt=O0,O2", "--filter", "one.c .* O2", paths=["suites/a"])
    assert (names(run), run.status, run.document["complete"]) == (["a/one.c O2"], 0, True)


def test_successive_shards_cover_every_job_once(project):
    # Failures and slow jobs are what lit would move to the front between shards.
    for index in range(4):
        project.add(f"right{index}.c", "right.c")
    project.add("z_fails.c", "tile.c")
    project.add("z_slow.cpp", "right.c", "#include <regex>\n")
    shards = [names(project.lit(*GCC, "--num-shards=3", f"--run-shard={n}")) for n in (3, 2, 1)]
    assert shards == [
        ["right2.c O0", "z_slow.cpp O0"],
        ["right1.c O0", "z_fails.c O0"],
        ["right0.c O0", "right3.c O0"],
    ]


def test_junit_carries_verdicts_and_only_a_pass_looks_like_one(project):
    for name in ("right.c", "right.f90", "lost_copy.c"):
        project.add(name)
    project.add_misbehaving("<odd> & name.c", "NOT_UTF8")
    project.expect("llvm", "lost_copy.c", "wrong-result")
    project.lit(*CLANG, "--xunit-xml-output=junit.xml")
    suite = ElementTree.parse(project.root / "junit.xml").find("testsuite")
    cases = {
        case.get("name").removesuffix(" clang-22 cpu O0"): (
            case.find("properties/property[@name='verdict']").get("value"),
            [child.tag for child in case if child.tag != "properties"],
        )
        for case in suite
    }
    assert cases == {
        "right.c": ("pass", []),
        "right.f90": ("skipped", ["skipped"]),
        "lost_copy.c": ("wrong-result", ["skipped"]),
        "<odd> & name.c": ("wrong-result", ["failure"]),
    }
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["4", "1", "2"]


def test_a_run_of_nothing_but_builds_fails_unless_none_was_asked_for(project, no_gpu):
    project.add("right.c")
    project.write("offlit.toml", '[toolchains.gcc-12]\nc = "gcc-12"\nrun_prefix = ["false"]\n')
    run = project.lit("-Dtoolchains=gcc-12", "-Dopt=O0", env=no_gpu)
    assert (run["right.c"]["verdict"], run.status) == ("built", 1)
    assert "gcc-12: auto chose none" in run.output
    assert "gcc-12: auto passes over sim" in run.output
    assert "nothing could be judged: every job is built" in run.output


@pytest.mark.parametrize(
    ("number", "to_group"),
    [(signal.SIGINT, True), (signal.SIGTERM, False), (signal.SIGTERM, True), (signal.SIGHUP, True)],
)
def test_an_interrupt_keeps_results_ends_children_and_is_no_success(project, number, to_group):
    # lit collects results in order, so it drops those that finish behind a job that hangs.
    project.add_misbehaving("a_hangs.c", "SPAWN_AND_WAIT")
    project.add("b_fails.c", "lost_copy.c")
    project.add("c_passes.c", "right.c")
    pids = project.root / "pids"
    child = project.start(
        *CLANG, "-j2", "-Drun_timeout=600", "--xunit-xml-output=j.xml", env={"PID_FILE": str(pids)}
    )

    def finished_jobs():
        return sum(len(Journal(folder).read()) for folder in project.work.glob("runs/*"))

    wait_until(lambda: pids.exists() and pids.read_text().count("\n") == 2 and finished_jobs() == 2)
    (os.killpg if to_group else os.kill)(child.pid, number)
    run = project.finish(child)
    assert run.status == 128 + number
    assert [result["verdict"] for result in run.results] == ["wrong-result", "pass"]
    assert run.document["complete"] is False
    assert "1 of 3 jobs did not finish" in run.output
    assert ElementTree.parse(project.root / "j.xml").find("testsuite").get("failures") == "1"
    assert_all_end(pids)
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)
    assert not list((project.work / "runs").iterdir())


@pytest.mark.parametrize(
    "trouble",
    [
        "time.sleep(600)",
        # As when Python drops a signal that arrives during the fork.
        "signal.pthread_sigmask(signal.SIG_BLOCK, [15]), signal.sigwait([15]), "
        "signal.pthread_sigmask(signal.SIG_UNBLOCK, [15])",
    ],
    ids=["in_a_fork_hook", "lost"],
)
def test_an_interrupt_ends_workers_that_are_being_forked(project, trouble):
    project.add("right.c")
    forked = project.root / "forked"
    hook = f"lambda: (open({str(forked)!r}, 'w').close(), {trouble})"
    with (project.root / "lit.cfg.py").open("a") as config:
        config.write(f"import os, signal, time\nos.register_at_fork(after_in_child={hook})\n")
    child = project.start(*CLANG)
    wait_until(forked.exists)
    child.terminate()
    assert project.finish(child).status == 128 + signal.SIGTERM


@pytest.mark.parametrize(
    "trouble",
    [
        # The logging module guards each fork with a lock in this way.
        "lock = threading.RLock()\nos.register_at_fork(\n"
        "before=lock.acquire, after_in_parent=lambda: (stop(), lock.release()))",
        "class Litter:\n    def __del__(self):\n        stop()\nLitter()",
        "sys.addaudithook(lambda event, _: event == 'os.listdir' and stop())",
        # The kernel may hand a signal to any thread, and the main one then sleeps on.
        "def later():\n    while not os.path.exists('pids'):\n        time.sleep(0.02)\n"
        "    stop()\nthreading.Thread(target=later, daemon=True).start()",
    ],
    ids=["in_a_fork_hook", "in_a_finaliser", "while_tests_are_found", "in_another_thread"],
)
def test_an_interrupt_at_an_awkward_moment_of_the_main_process_ends_the_run(project, trouble):
    project.add_misbehaving("hangs.c", "SPAWN_AND_WAIT")
    with (project.root / "lit.cfg.py").open("a") as config:
        config.write(
            "import os, signal, sys, threading, time\n"
            f"def stop():\n    signal.raise_signal(signal.SIGTERM)\n{trouble}\n"
        )
    run = project.lit(*CLANG, "-Drun_timeout=3600", env={"PID_FILE": str(project.root / "pids")})
    assert run.status == 128 + signal.SIGTERM
    assert not list((project.work / "runs").iterdir())


def test_workers_inherit_the_handlers_whatever_pythons_default_is(project):
    project.add("right.c")
    forked = project.root / "forked"
    config = project.root / "lit.cfg.py"
    config.write_text(
        "import multiprocessing, os\nmultiprocessing.set_start_method('forkserver', force=True)\n"
        f"os.register_at_fork(after_in_child=lambda: open({str(forked)!r}, 'w').close())\n"
        + config.read_text()
    )
    assert project.lit(*CLANG).status == 0
    assert forked.exists()


@pytest.mark.parametrize(
    ("internal", "options"),
    [
        ("lit.reports.XunitReport._write_testsuite", ["--xunit-xml-output", "junit.xml"]),
        ("lit.main.filter_by_shard", ["--num-shards", "2", "--run-shard", "1"]),
    ],
)
def test_a_lit_without_a_needed_internal_is_refused_only_where_it_is_needed(
    project, internal, options
):
    project.add("right.c")
    config = project.root / "lit.cfg.py"
    config.write_text(f"import lit.main, lit.reports\ndel {internal}\n{config.read_text()}")
    refused = project.lit(*CLANG, *options)
    assert refused.status == 2
    assert f"{internal.rpartition('.')[2]}, which offlit needs for {options[0]}" in refused.output
    assert project.lit(*CLANG).status == 0


def test_a_run_cut_short_by_lits_time_limit_is_no_success(project):
    project.add_misbehaving("hangs.c", "SPAWN_AND_WAIT")
    run = project.lit(*CLANG, "--max-time=2", env={"PID_FILE": str(project.root / "pids")})
    assert (run.status, run.document["complete"]) == (1, False)


def test_no_execute_claims_no_pass(project):
    project.add("right.c")
    run = project.lit(*GCC, "--no-execute")
    assert (run["right.c"]["verdict"], run.status) == ("skipped", 1)


def test_listing_the_jobs_writes_no_results(project):
    project.add("right.c")
    run = project.lit(*GCC, "--show-tests")
    assert (run.status, run.document) == (0, {})
    assert "offlit :: suites/right.c gcc-12 none O0" in run.output


def test_the_progress_bar_on_a_bare_checkout(project):
    """With the checkout's own lit.cfg.py, and no package but lit."""
    import lit

    bare = project.root / "bare"
    bare.mkdir()
    (bare / "lit").symlink_to(OLDEST_LIT / "lit" if project.lit_folder else lit.__path__[0])
    test = next((CHECKOUT / "suites" / "launch").glob("num_teams_constant.*"))
    controller, terminal = pty.openpty()
    command = [sys.executable, "-S", "-c", "from lit.main import main; main()", "-s", *GCC]
    environment = os.environ | {"PYTHONPATH": str(bare), "TERM": "xterm"}
    subprocess.run(
        [*command, f"-Dworkdir={project.work}", test], env=environment, stdout=terminal, check=True
    )
    screen = os.read(controller, 1 << 16).decode()
    os.close(controller)
    os.close(terminal)
    assert re.search(r"100%.*=====", screen)
    assert len(list((project.work / "results").glob("*.json"))) == 1
