"""Campaigns as they are typed, their shards, and the sweep."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from functools import reduce
from operator import getitem
from types import SimpleNamespace

import pytest

from offlit.base.errors import UsageError
from offlit.engine.jobs import Job
from offlit.engine.records import Record
from offlit.fuzz import sweep
from offlit.fuzz.campaign.merging import merged, unfinished
from offlit.fuzz.campaign.plan import BATCH, CampaignPlan
from offlit.fuzz.campaign.report import report
from offlit.fuzz.faults import without_place
from offlit.fuzz.generate.kernels import generate
from offlit.fuzz.state import (
    Campaign,
    Failure,
    Group,
    Search,
    StoredKernel,
    read_campaign,
    write_campaign,
)
from offlit.fuzz.triage import grouping
from offlit.fuzz.triage.isolation import group_of
from offlit.source.languages import Language
from offlit.verdicts.kinds import Outcome, Verdict
from offlit_command import OFFLIT, run_in, run_offlit
from repro_support import ON_CPU
from slurm_cluster import running_cluster
from support import CHECKOUT, CLANG, TIME_LIMIT, wait_until

# A real search would take minutes. Here one of two probes is refused, and among plain
# kernels there is twice a strided update with an offset, which clang 22 gets wrong. The sweep has
# one nest.
SMALL_WORLD = """
import sys
if "fuzz" in sys.orig_argv:
    from dataclasses import replace
    from offlit.fuzz.campaign import searcher
    from offlit.fuzz.triage import probing
    from offlit.fuzz.generate.data.kernel import DataKernel, Item, Step, Variable
    from offlit.fuzz.generate.kernels import Kernel
    from offlit.fuzz.generate.loops.generator import plain_kernel
    from offlit.source.languages import Language

    plain = Kernel(Language.C, plain_kernel(["target simd"], 4))
    refused = Kernel(Language.C, plain_kernel(["target simd", "loop"], 4))
    update = Step("update", (Item(first=1, stride=2, map_type="from"),))
    body = (Step("target", (Item(),)), update, Step("host", (Item(),)))
    steps = (Step("data", (Item(map_type="to"),), body),)
    wrong = Kernel(Language.C, DataKernel((Variable("pointer"),), steps))
    probing.probes = lambda language: (plain, refused)
    searcher.generate = lambda seed, language, n: {1: wrong, 2: refused, 3: wrong}.get(n, plain)
elif sys.orig_argv[-1].endswith("sweep"):
    from offlit.fuzz import sweep

    sweep.every_nest = lambda: [("target teams", "parallel")]
"""
IN_C = (*ON_CPU, "--languages=c", "--budget=1h")


@pytest.fixture(scope="module")
def small_world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-world")
    (folder / "sitecustomize.py").write_text(SMALL_WORLD)
    return {"PYTHONPATH": f"{folder}:{CHECKOUT / 'runners'}"}


def test_from_an_interrupted_campaign_to_a_suite_test(project, small_world):
    folder = project.root / "the hunt"
    begin = [*OFFLIT, "fuzz", folder, *IN_C, "--kernels=5", "-j1"]
    child = subprocess.Popen(begin, env=os.environ | small_world, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: (folder / "campaign.json").exists() or child.poll() is not None)
    child.send_signal(signal.SIGINT)
    assert "goes on with it" in child.communicate(timeout=TIME_LIMIT)[1]
    assert child.returncode == 130

    done = run_offlit(project.root, "fuzz", folder, "--budget=1h", env=small_world)
    assert done.returncode == 0, done.stdout
    assert "C with loop, loop in simd" in done.stdout
    assert "known (mapping/update_strided_offset.cpp)" in done.stdout
    assert "seen 2 times" in done.stdout
    state = json.loads((folder / "campaign.json").read_text())
    (search,) = state["searches"]
    assert (search["verdicts"], search["passed_over"]) == ({"pass": 2, "wrong-result": 2}, 1)
    assert min(state["cpu_seconds"], state["wall_seconds"]) > 0

    (reproducer,) = (folder / "reproducers").glob("*-wrong-result-*.c")
    assert "malloc" not in reproducer.read_text()
    assert "+= 1000;" not in reproducer.read_text()
    options = (*ON_CPU, "--repeat=1", "--name=found/stride", "--reason=It moves other elements.")
    adopted = project.offlit("adopt", reproducer, *options, f"--project={project.root}")
    assert adopted.status == 0, adopted.output
    assert "wrong-result" in adopted.output
    assert "CHECK: sum: " in (project.root / "suites/found/stride.c").read_text()

    spelled_out = run_offlit(project.root, "fuzz", folder, "--seed=1", "--budget=0.1s")
    assert spelled_out.returncode == 0, spelled_out.stdout
    other = run_offlit(project.root, "fuzz", folder, "--seed=9")
    assert (other.returncode, "was begun without --seed" in other.stdout) == (2, True)


def test_shards_on_slurm(tmp_path, small_world, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("SLURM", "SBATCH_", "SQUEUE_"))]:
        monkeypatch.delenv(name)
    with running_cluster() as cluster:
        env = small_world | cluster.env
        lose_one = "--setup=[ $SLURM_ARRAY_TASK_ID = 1 -o -e mended ]"
        options = ("--shards=2", "--partition=gpu", "--kernels=1", "--wait", lose_one)
        done = run_offlit(tmp_path, "fuzz", "submit", "a b", *IN_C, *options, env=env)
        assert (done.returncode, "cut short: 2" in done.stdout) == (1, True), done.stdout
        (tmp_path / "mended").touch()
        done = run_offlit(tmp_path, "fuzz", "resubmit", "a b", "--wait", env=env)
        assert (done.returncode, "Submitted shards 2 " in done.stdout) == (0, True), done.stdout


@pytest.mark.parametrize("kernels", [7, 31, 7 * BATCH + 5])
def test_shards_share_out_every_kernel_once(kernels):
    languages = (Language.C, Language.FORTRAN)
    plans = [CampaignPlan(1, languages, ("O0", "O2"), shard, 3, kernels) for shard in (1, 2, 3)]
    shares = [list(filter(None, map(plan.batch, range(20)))) for plan in plans]
    for language in languages:
        own = [[batch for batch in share if batch.language is language] for share in shares]
        numbers = [n for share in own for batch in share for n in batch.numbers]
        assert sorted(numbers) == list(range(kernels))
        assert all({batch.opt for batch in share} == {"O0", "O2"} for share in own)


def failure(verdict, traits, message=""):
    kernel = StoredKernel.of(generate(1, Language.C, 0))
    return Failure(kernel, tuple(traits.split(",")), 0, "O0", Verdict(verdict), message)


def shard(number, *examples, banner="one"):
    groups = [Group(each, "int main() {}", [list(each.traits)]) for each in examples]
    search = Search("gcc-99", "sim", "gcc", (99,), banner, verdicts={"pass": 5}, groups=groups)
    return Campaign({"shard": f"{number}/3"}, [search], 10.0, 20.0, is_finished=True)


def test_merging_joins_duplicates_and_only_those(tmp_path):
    one = shard(
        1,
        failure("wrong-result", "simd,tile"),
        failure("rejected", "for", "kernel.c:3:1: error: no 'i0' in '#pragma omp for'"),
    )
    other = shard(
        3,
        failure("crash", "simd,tile,for"),
        failure("hang", "simd,tile"),
        failure("wrong-result", "simd,unroll"),
        failure("rejected", "simd", "/x/kernels.c:90:7: error: no 'i2' in '#pragma omp simd'"),
    )
    shards = {tmp_path / "1": one, tmp_path / "3": other}
    assert unfinished(shards) == [2]
    whole = merged(shards)
    (search,) = whole.searches
    assert [group.count for group in search.groups] == [2, 2, 1, 1]
    assert (search.judged, whole.wall_seconds, whole.cpu_seconds) == (10, 10, 40)
    search.waiting = [failure("flaky", "teams,simd,tile"), failure("crash", "tile")]
    grouping.count_duplicates(search)
    assert [each.traits for each in search.waiting] == [("tile",)]


def test_a_known_bug_takes_only_the_failures_that_it_explains():
    search = Search("gcc-16", "sim", "gcc", (16, 2), "")
    traits, message = "schedule auto,parallel,for", "a call with 7 of its 8 arguments"
    grouping.add_group(search, group_of(failure("crash", f"{traits},counter long", message)))
    other = failure("wrong-result", traits, "line 1 differs")
    search.waiting = [failure("crash", traits, message), other]
    grouping.count_duplicates(search)
    assert search.waiting == [other]


def test_a_refusal_takes_only_rejections_with_its_traits():
    def rejection(traits):
        return group_of(failure("rejected", traits, "error: expected a clause"))

    refusal = replace(rejection("order,for,simd"), shapes=[["order"]], is_refusal=True)
    search = Search("gcc-99", "sim", "gcc", (99,), "", groups=[refusal])
    assert not grouping.add_group(search, rejection("order,loop"))
    assert grouping.add_group(search, rejection("bind"))
    assert refusal.example.traits == ("order", "for", "simd")


def test_a_folder_with_spaces_is_no_part_of_a_message():
    assert without_place("/a b/c d/kernels.c:3:1: error: no") == "error: no"


def test_the_report_of_new_groups_and_of_strange_shards(tmp_path):
    shards = {"a": shard(1, failure("hang", "simd")), "b": shard(2, banner="other")}
    for name, campaign in shards.items():
        (tmp_path / name).mkdir()
        write_campaign(tmp_path / name, campaign)
    done = run_offlit(tmp_path, "fuzz", "report", "a")
    assert (done.returncode, "new: hang in C at -O0 with simd" in done.stdout) == (1, True)
    assert len(list(tmp_path.glob("a/reproducers/gcc-99-hang-*.c"))) == 1
    done = run_offlit(tmp_path, "fuzz", "report", "a", "b")
    assert (done.returncode, "see: the compilers" in done.stdout) == (2, True)


def test_a_failure_that_only_a_pack_shows_is_known_or_has_its_program(tmp_path, capsys):
    among = "right in 3 runs alone; among other kernels: the program was killed by signal 6"
    search = Search("clang-19", "cpu", "llvm", (19, 1), "", verdicts={"pass": 5})
    search.unconfirmed = [failure("flaky", "for in target", among)]
    assert report(Campaign({}, [search]), tmp_path) == 0
    assert "known (worksharing/for_in_target_after_nowait.c): 1" in capsys.readouterr().out
    # The bug with this trait shows in a kernel by itself.
    search.unconfirmed.append(failure("flaky", "schedule simd", among))
    assert report(Campaign({}, [search]), tmp_path) == 1
    (program,) = tmp_path.glob("reproducers/*")
    assert f"{program}; it has the traits of worksharing/" in capsys.readouterr().out


def test_a_budget_that_is_spent_finishes_a_campaign(tmp_path):
    write_campaign(tmp_path, replace(shard(1), options={}, is_finished=False))
    assert run_offlit(tmp_path, "fuzz", "report", ".").returncode == 1
    assert run_offlit(tmp_path, "fuzz", ".", "--budget=10s").returncode == 0
    assert run_offlit(tmp_path, "fuzz", "report", ".").returncode == 0


NO_SUCH_VARIABLE = {"variables": [], "steps": [{"action": "target", "items": [{"variable": -1}]}]}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("options", "budget"), "1h"),
        (("wall_seconds",), float("nan")),
        (("format",), 0),
        (("searches",), 3),
        (("searches", 0, "next_batch"), -1),
        (("searches", 0, "groups", 0, "shapes"), []),
        (("searches", 0, "waiting", 0, "kernel"), {"language": "c", "loops": {"directives": []}}),
        (("searches", 0, "waiting", 0, "kernel"), {"language": "c", "data": NO_SUCH_VARIABLE}),
    ],
)
def test_a_damaged_campaign_is_refused(tmp_path, path, value):
    campaign = shard(1, failure("hang", "simd"))
    campaign.searches[0].waiting = [failure("crash", "tile")]
    write_campaign(tmp_path, campaign)
    assert read_campaign(tmp_path) == campaign
    state = json.loads((tmp_path / "campaign.json").read_text())
    reduce(getitem, path[:-1], state)[path[-1]] = value
    (tmp_path / "campaign.json").write_text(json.dumps(state))
    with pytest.raises(UsageError, match="is damaged"):
        read_campaign(tmp_path)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["new", "--budget=10"], "not a time such as"),
        (["new", "--languages=rust"], "unknown language 'rust'"),
        (["new", "--shard=3/2"], "not like 2/8"),
        (["."], "is not empty"),
        (["report", "newer"], "has format 2; upgrade offlit"),
    ],
)
def test_wrong_use(tmp_path, words, complaint):
    (tmp_path / "newer").mkdir()
    (tmp_path / "newer/campaign.json").write_text('{"format": 2}')
    done = run_offlit(tmp_path, "fuzz", *words)
    assert (done.returncode, complaint in done.stdout) == (2, True), done.stdout
    assert not (tmp_path / "new").exists()


def test_the_sweep_has_every_nest_in_every_language():
    names = sweep.kernels()
    nest = "target-teams-distribute-parallel-for-simd"
    files = {f"{effect}.{suffix}" for effect in sweep.EFFECTS for suffix in ("c", "cpp", "f90")}
    assert {name.partition("/")[2] for name in names if name.startswith(f"{nest}/")} == files
    assert len({name.partition("/")[0] for name in names}) == 488
    assert "target_teams_loop/atomic.c" not in names


@pytest.mark.parametrize(
    ("nest", "in_pack", "verdict", "outcome"),
    [
        ("target-loop-parallel", "crash", "flaky", "expected-failure"),
        ("target-parallel", "crash", "flaky", "unexpected-failure"),
        ("target-parallel", "error", "pass", "ok"),
    ],
)
def test_a_test_of_the_sweep_that_fails_only_in_its_pack(
    monkeypatch, nest, in_pack, verdict, outcome
):
    def record(found, outcome):
        return lambda *_: Record("", "gcc-16", "sim", "O2", Verdict(found), outcome, "")

    monkeypatch.setattr(sweep, "_packed_record", record(in_pack, Outcome.UNEXPECTED_FAILURE))
    monkeypatch.setattr(sweep, "run_job", record("pass", Outcome.OK))
    toolchain = SimpleNamespace(family=SimpleNamespace(name="gcc"), version=(16, 2))
    test, target = SimpleNamespace(name=f"{nest}/copy.c"), SimpleNamespace(toolchain=toolchain)
    found = sweep.run_in_pack(Job(test, target, "O2", expectations=(), skip_reason=None), None)
    assert (found.verdict, found.outcome) == (verdict, outcome)


def test_the_sweep_under_lit_names_a_failing_nest(project, small_world):
    spoilt = 'c = "clang-22"\noffload_flags = ["-Datomic=nothing"]'
    project.write("offlit.toml", f"[toolchains.clang-22]\n{spoilt}\n")
    lit = (sys.executable, "-c", "from lit.main import main; main()")
    options = (f"-Dworkdir={project.work}", "-Dconfig=offlit.toml", "-j1", *CLANG)
    chosen = r"--filter=(copy|atomic)\.c "
    done = run_in(project.root, *lit, *options, chosen, CHECKOUT / "sweep", env=small_world)
    assert done.returncode == 1, done.stdout
    assert "PASS: offlit-sweep :: target_teams-parallel/copy.c" in done.stdout
    assert "FAIL: offlit-sweep :: target_teams-parallel/atomic.c" in done.stdout
