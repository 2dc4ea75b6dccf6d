"""Long work survives a results file that cannot be written. /dev/full is a disk with no room."""

import contextlib
import json
import os
import shlex
import signal
from pathlib import Path

import pytest

from offlit.engine.records import Record
from offlit.results.journal import Journal
from offlit.results.read import read_results
from offlit.verdicts.kinds import Outcome, Verdict
from offlit_command import run_offlit
from repro_support import ON_SIM
from support import GCC, SIM, wait_until


def advice(output):
    lead = "and run: "
    (line,) = [line for line in output.splitlines() if lead in line]
    assert "No space left on device" in line
    return shlex.split(line.partition(lead)[2])


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--filter=right"], 0),
        (["--filter=right|tile"], 1),
        (["--filter=right", "--num-shards=2", "--run-shard=2"], 0),
    ],
)
def test_the_journal_gives_the_whole_results_file(project, options, status):
    for name in ("right.c", "right.f90", "tile.c", "lost_copy.c"):
        project.add(name)
    plain = project.lit(*GCC, *options)
    failed = project.lit(*GCC, *options, "-Dresults=/dev/full")
    assert failed.status == 1
    _, *command, results = advice(failed.output)
    assert results == "/dev/full"
    done = run_offlit(project.root, *command, "recovered.json")
    assert done.returncode == plain.status == status, done.stdout

    def steady(document):
        jobs = [(each["test"], each["verdict"], each["kernels"]) for each in document["results"]]
        varying = ("started", "finished", "parameters")
        return {**document, **dict.fromkeys(varying), "results": jobs}

    recovered = json.loads((project.root / "recovered.json").read_text())
    assert list(steady(recovered))[:2] == ["format", "offlit"]
    assert steady(recovered) == steady(plain.document)


def test_a_run_that_was_killed_is_recovered_as_incomplete(project):
    project.add("right.c")
    project.add_misbehaving("stuck.c", "SPAWN_AND_WAIT")
    pids = project.root / "pids"
    child = project.start(*SIM, "-j1", "--order=lexical", env={"PID_FILE": str(pids)})
    wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 2)
    os.killpg(child.pid, signal.SIGKILL)
    for pid in pids.read_text().split():
        with contextlib.suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGKILL)
    child.communicate()
    (folder,) = (project.work / "runs").iterdir()
    done = run_offlit(project.root, "recover", folder, "--results=r.json")
    file = read_results(project.root / "r.json")
    assert (done.returncode, file.header.complete) == (1, False)
    assert [(each.test, each.verdict) for each in file.results] == [("right.c", "pass")]
    done = run_offlit(project.root, "recover", ".", "--results=r.json")
    assert (done.returncode, "holds no journal" in done.stdout) == (2, True)


def test_a_line_that_a_full_disk_cut_short_costs_no_other_job(tmp_path):
    journal = Journal(tmp_path)
    first, second = (Record(n, "gcc", "sim", "O0", Verdict.PASS, Outcome.OK, "") for n in "ab")
    journal.append(first)
    (path,) = journal.files()
    path.write_text(path.read_text() * 2 + path.read_text()[:40])
    journal.append(second)
    assert journal.read() == [first, first, second]


@pytest.mark.parametrize(
    ("command", "key"),
    [
        (["repro", "suites/right.c", *ON_SIM], "repro"),
        (["bisect", "suites/right.c", *ON_SIM], "suite"),
        (["mutate", "suites/right.c", "--targets=gcc-12/sim", "--sample=1"], "totals"),
    ],
)
def test_other_commands_set_their_results_aside(project, command, key):
    project.add("right.c")
    run = project.offlit(*command, "--results=/dev/full")
    assert run.status in (2, 255)
    *copy, spare, results = advice(run.output)
    assert (copy, results) == (["cp", "-i"], "/dev/full")
    assert json.loads(Path(spare).read_text())[key]
