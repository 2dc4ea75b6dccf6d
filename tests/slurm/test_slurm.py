"""Job arrays and srun, on a real Slurm."""

import json
import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from offlit.base.process import Command
from offlit.portable.supervision import Ending
from offlit.slurm.array import TASK, JobArray, Site
from offlit.toolchains.launcher import Launcher, run_through
from offlit_command import run_offlit
from slurm_cluster import running_cluster
from support import CLANG, GCC, wait_until

FOLDER = "night %j's run"
SLURM_VARIABLES = ("SLURM", "SBATCH_", "SRUN_", "SQUEUE_", "SINFO_", "SCANCEL_", "SCONTROL_")


@pytest.fixture(scope="module")
def running():
    with pytest.MonkeyPatch.context() as patch:
        # At a real site, these would bring in its clusters, partitions and allocation.
        for name in [name for name in os.environ if name.startswith(SLURM_VARIABLES)]:
            patch.delenv(name)
        with running_cluster() as cluster:
            yield cluster


@pytest.fixture
def cluster(running, monkeypatch):
    for name, value in running.env.items():
        monkeypatch.setenv(name, value)
    yield running
    running.drain()


@pytest.fixture
def slurm(project, cluster):
    project.add("right.c")

    def run(action, *arguments, env=None):
        tests = [*GCC, f"-Dworkdir={project.work}", "suites"] if action == "submit" else []
        done = run_offlit(project.root, "slurm", action, FOLDER, *tests, *arguments, env=env)
        return done.returncode, done.stdout

    return run


def srun(cluster, *options, queue_seconds=600):
    return Launcher((*cluster.srun, *options), queue_seconds)


def test_only_the_lost_shard_is_run_again(project, slurm):
    project.add("second.c", "right.c")
    facts = "$SLURM_ARRAY_TASK_ID $SLURM_JOB_PARTITION $SLURM_GPUS $SLURM_JOB_NAME"
    status, output = slurm(
        "submit",
        *("--shards=3", "--partition=gpu", "--gpus=1", "--time=30", "--wait"),
        "--sbatch=--job-name 'a b'",
        f'--setup=echo "{facts}" >> began  # a comment',
        "--setup=[ $SLURM_ARRAY_TASK_ID != 2 -o -e mended ]",
    )
    assert status == 1, output
    assert "shards 1,3: done" in output
    assert "shard 2: missing: offlit: error: a set-up line failed: [ $SLURM" in output
    assert "(missing: 2)" in output

    project.write("mended", "")
    status, output = slurm("resubmit", "--wait", "--junit=junit.xml")
    assert status == 0, output
    assert "gcc-12     none        2           0" in output
    began = sorted((project.root / "began").read_text().splitlines())
    assert began == [f"{number} gpu 1 a b" for number in (1, 2, 2, 3)]
    document = json.loads((project.root / FOLDER / "results.json").read_text())
    assert (document["complete"], len(document["results"])) == (True, 2)
    assert len(ElementTree.parse(project.root / "junit.xml").findall("*/testcase")) == 2
    assert slurm("resubmit", "--also=3", "--partition=absent")[0] == 2
    assert slurm("status")[0] == 0

    # A repeat that is lost must not pass for done.
    assert slurm("resubmit", "--also=3", "--partition=closed")[0] == slurm("cancel")[0] == 0
    status, output = slurm("merge", "--wait")
    assert (status, "shard 3: missing" in output) == (1, True), output
    earlier = project.root / FOLDER / "shards" / "3.json.earlier"
    earlier.rename(earlier.with_suffix(""))

    paths = [project.root / FOLDER / "shards" / f"{number}.json" for number in (1, 2, 3)]
    paths[0].write_text(paths[0].read_text()[:500])
    paths[1].write_text(json.dumps(json.loads(paths[1].read_text()) | {"results": []}))
    status, output = slurm("status")
    assert (status, "shard 1: unreadable" in output) == (1, True)
    assert "shard 2: incomplete: 1 of 1 jobs did not finish" in output
    assert "Submitted shards 1-2 as" in slurm("resubmit", "--partition=closed")[1]


def test_waiting_shards_are_not_submitted_twice_and_can_be_cancelled(slurm, cluster):
    options = ("--partition=closed", "-A", "lab", "-t", "7", "--cpus-per-task=2")
    assert slurm("submit", "--shards=2", "--at-once=1", *options)[0] == 0
    assert cluster.ask("squeue", "-h", "-o", "%K %a %l %c") == "1-2%1 lab 7:00 2"
    status, output = slurm("status", env={"SQUEUE_PARTITION": "gpu"})
    assert (status, output.startswith("shards 1-2: pending")) == (1, True), output
    assert slurm("resubmit") == (0, "No shard needs to be submitted again.\n")
    assert slurm("resubmit", "--also=2") == (2, "offlit: error: already in the queue: 2\n")
    assert "is not empty" in slurm("submit", "--shards=2", *options)[1]
    assert slurm("cancel") == (0, "")
    status, output = slurm("merge", "--wait")
    assert (status, "shards 1-2: missing" in output) == (1, True), output


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--partition=absent", "invalid partition specified: absent"),
        ("--partiton=gpu", "neither offlit nor lit takes this"),
        ("-Dopt=O9", "unknown level 'O9'"),
        ("--xunit-xml-output=j.xml", "merge has --junit"),
        ("--sbatch=-a 1-9", "-a would clash"),
    ],
)
def test_a_mistake_submits_nothing_and_leaves_the_folder_free(
    project, slurm, cluster, argument, message
):
    status, output = slurm("submit", "--shards=2", "--partition=gpu", argument)
    assert (status, message in output) == (2, True), output
    assert not list(project.root.glob(f"{FOLDER}/*"))
    assert not cluster.ask("squeue", "-h")


def test_an_options_value_is_not_taken_for_the_folder(cluster, tmp_path):
    done = run_offlit(tmp_path, "slurm", "submit", "--shards=2", "--toolchains", "gcc-12", "night")
    assert (done.returncode, "name DIR before --toolchains" in done.stdout) == (2, True)
    assert not list(tmp_path.iterdir())


def test_an_array_runs_any_command_and_keeps_its_words(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ["printf", "[%s]", "", f"$HOME's {TASK};", TASK]
    array = JobArray.start(tmp_path / "work", "demo", 2, command, Site(("--partition=gpu",)))
    array.wait()
    assert array.log(2).read_text() == "[][$HOME's 2;][2]"


def test_verdicts_through_srun_are_the_programs_own(project, cluster):
    project.add("right.c")
    project.add_misbehaving("crashes.c", "SEGFAULT")
    project.expect("llvm", "crashes.c", "crash")
    launcher = shlex.join([*cluster.srun, "-p", "gpu", "--gpus=1"])
    run = project.lit(*CLANG, f"-Dlauncher={launcher}")
    assert (run.status, run["right.c"]["verdict"]) == (0, "pass"), run.output
    assert run["crashes.c"]["message"] == "the program was killed by signal 11 (Segmentation fault)"
    assert launcher in run["crashes.c"]["reproduce"]
    assert [step["name"] for step in run["right.c"]["steps"] if launcher in step["command"]] == [
        "run"
    ]


def test_the_wait_in_the_queue_is_not_the_programs_time(cluster, tmp_path):
    command = Command(("sh", "-c", 'echo "$SLURM_JOB_PARTITION $A"'), tmp_path, {"A": "b"})
    with ThreadPoolExecutor() as pool:
        future = pool.submit(run_through, srun(cluster, "-p", "closed"), command, 3)
        job = ["squeue", "-h", "-o", "%i"]
        wait_until(lambda: cluster.ask(*job))
        with pytest.raises(TimeoutError):
            future.result(4)
        cluster.ask("scontrol", "update", f"JobId={cluster.ask(*job)}", "Partition=gpu")
    done = future.result()
    assert (done.succeeded, done.stdout, done.stderr) == (True, b"gpu b\n", b"")


@pytest.mark.parametrize(
    ("options", "seconds", "script", "message"),
    [
        (["-p", "absent"], 600, "true", "invalid partition"),
        (["-p", "closed"], 0.5, "true", "did not start it within 0.5 s"),
        (["-p", "gpu", "-n2"], 600, "true", "started 2 copies"),
        (["-p", "gpu"], 600, "scancel $SLURM_JOB_ID; sleep 600", "the launcher"),
    ],
)
def test_sruns_failure_is_not_the_programs(cluster, tmp_path, options, seconds, script, message):
    launcher = srun(cluster, *options, queue_seconds=seconds)
    done = run_through(launcher, Command(("sh", "-c", script), tmp_path), seconds)
    assert done.ending is Ending.NOT_STARTED
    assert message in done.describe()
