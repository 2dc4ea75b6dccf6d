"""What a shard records, and `offlit merge`."""

import copy
import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from offlit.base.errors import UsageError
from offlit.engine.jobs import Job
from offlit.engine.parameters import parse_parameters
from offlit.results.merge import check_merge_outputs, find_shards, merge
from offlit.results.read import read_results
from offlit.results.shards import fingerprint, ranges
from offlit.source.languages import Language
from offlit.suite import header
from offlit.toolchains.toolchain import Compiler, Settings
from offlit_command import OFFLIT, run_in, run_offlit
from support import OLDEST_LIT, Project, make_target

OPTIONS = ("-Dtoolchains=only-c", "-Ddevice=none", "-Dopt=O0", "--num-shards=4")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Four shards: a job that builds, one that is skipped, one that fails, and none."""
    project = Project(tmp_path_factory.mktemp("shards"))
    project.write("offlit.toml", '[toolchains.only-c]\nc = "gcc-12"\n')
    for name in ("right.c", "right.f90", "tile.c"):
        project.add(name)
    found = {}
    for number in (1, 2, 3, 4):
        project.lit_folder = OLDEST_LIT if number % 3 == 1 else None
        found[number] = project.lit(*OPTIONS, f"--run-shard={number}")
    return found


@pytest.fixture
def shards(runs):
    return {number: copy.deepcopy(run.document) for number, run in runs.items()}


@pytest.fixture
def merged(tmp_path, capsys):
    def run(documents):
        for name, document in documents.items():
            (tmp_path / f"{name}.json").write_text(json.dumps(document))
        output = tmp_path / "all.json"
        check_merge_outputs(output, None)
        status = merge(find_shards([tmp_path], output), output, tmp_path / "junit.xml")
        return status, "".join(capsys.readouterr()), json.loads(output.read_text())

    return run


def cut_short(document):
    return document | {"complete": False, "results": []}


def set_verdict(document, verdict, outcome):
    document["results"][0] |= {"verdict": verdict, "outcome": outcome}


def test_a_shard_says_what_it_is_and_one_with_nothing_to_judge_is_no_failure(runs):
    assert [run.status for run in runs.values()] == [0, 0, 1, 0]
    shards = [run.document["shard"] for run in runs.values()]
    assert [(s["number"], s["count"], s["jobs"]) for s in shards] == [
        (1, 4, 1),
        (2, 4, 1),
        (3, 4, 1),
        (4, 4, 0),
    ]
    assert all(shard["fingerprint"] == shards[0]["fingerprint"] for shard in shards)


def test_a_shard_of_a_run_that_can_judge_nothing_fails(project):
    project.write("offlit.toml", '[toolchains.only-c]\nc = "gcc-12"\n')
    project.add("right.f90")
    run = project.lit(*OPTIONS, "--run-shard=1")
    assert run.status == 1
    assert "nothing could be judged" in run.output


def test_the_merged_file_is_an_ordinary_one_with_lits_table_and_status(shards, tmp_path):
    for number, document in shards.items():
        (tmp_path / f"part {number}.JSON").write_text("\ufeff" + json.dumps(document))
    # The second time, the first one's output lies among the shards.
    for _ in range(2):
        done = run_offlit(tmp_path, "merge", ".", "--results", "all.json", "--junit", "junit.xml")
        assert done.returncode == 1, done.stdout
    assert "only-c     none          1      1        1           1\n" in done.stdout
    file = read_results(tmp_path / "all.json")
    assert [result.verdict for result in file.results] == ["built", "skipped", "ignored"]
    assert file.header.complete
    assert list(file.tests) == ["right.c", "right.f90", "tile.c"]
    (failure,) = ElementTree.parse(tmp_path / "junit.xml").findall("*/testcase/failure")
    assert failure.get("type") == "ignored"
    assert file.results[2].message in failure.get("message")
    again = run_offlit(tmp_path, "merge", "all.json", "--results", "other.json")
    assert (again.returncode, "is no shard" in again.stdout) == (2, True)


@pytest.mark.parametrize(
    ("verdict", "outcome", "parameters", "status"),
    [
        ("ignored", "expected-failure", {}, 0),
        ("built", "unexpected-pass", {}, 1),
        ("built", "unexpected-pass", {"unexpected_pass": "allow"}, 0),
        ("built", "ok", {"device": "auto"}, 1),
    ],
)
def test_the_status_follows_the_runs_parameters(
    shards, merged, verdict, outcome, parameters, status
):
    set_verdict(shards[3], verdict, outcome)
    for document in shards.values():
        document["parameters"] |= parameters
    assert merged(shards)[0] == status


@pytest.mark.parametrize(("folder", "shown"), [("caf\u00e9",) * 2, ("caf\udce9", "caf\ufffd")])
def test_unknown_keys_and_odd_bytes_are_carried_over(shards, merged, folder, shown):
    for document in shards.values():
        document["later"] = [folder]
    shards[2]["results"][0] |= {"reproduce": f"cd {folder}", "later": {"key": 1}}
    _, _, document = merged(shards)
    shards[2]["results"][0]["reproduce"] = f"cd {shown}"
    assert document["results"] == [result for each in shards.values() for result in each["results"]]
    assert document["tests"] == shards[1]["tests"] | shards[2]["tests"] | shards[3]["tests"]
    assert (document["later"], document["suite"]) == ([shown], list(document["tests"]))


def test_more_shards_than_a_process_may_hold_open(shards, tmp_path):
    for number in range(1, 101):
        shard = shards[1]["shard"] | {"number": number, "count": 100}
        results = [shards[1]["results"][0] | {"test": f"{number}.c"}]
        document = shards[1] | {"shard": shard, "results": results}
        (tmp_path / f"{number}.json").write_text(json.dumps(document))
    limited = ("sh", "-c", 'ulimit -n 50; exec "$@"', "sh")
    done = run_in(tmp_path, *limited, *OFFLIT, "merge", ".", "--results=all")
    assert (done.returncode, len(read_results(tmp_path / "all").results)) == (0, 100), done.stdout


def test_a_merged_run_that_judged_nothing_is_no_success(shards, merged):
    for number in (1, 3):
        set_verdict(shards[number], "skipped", "ok")
    status, output, _ = merged(shards)
    assert (status, "nothing could be judged: every job is skipped" in output) == (1, True)


def test_missing_and_incomplete_shards_are_named(shards, merged, tmp_path):
    status, output, document = merged({1: shards[1], 2: cut_short(shards[2])})
    assert (status, document["complete"], len(document["results"])) == (1, False, 1)
    assert "(missing: 3-4; incomplete: 2)" in output
    (failure,) = ElementTree.parse(tmp_path / "junit.xml").findall("*/testcase/failure")
    assert "missing: 3-4" in failure.get("message")


def test_a_copy_and_an_attempt_that_was_cut_short_are_reported_and_left_out(shards, merged):
    _, output, document = merged({"0": cut_short(shards[3]), "copy": shards[1]} | shards)
    assert output.count("warning: duplicate") == 2
    assert (document["complete"], len(document["results"])) == (True, 3)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: s.update(x=s[3] | {"started": ""}), r"duplicate(.|\n)*both shard 3 of 4"),
        (lambda s: s[1]["shard"]["fingerprint"].update(tests="0"), r"1.json differs .* in: tests"),
        (lambda s: s[2]["shard"].update(count=5), r"2.json differs .* in: shard count"),
        (lambda s: s[2].update(results=s[1]["results"]), "more than one has the job right.c"),
        (lambda s: s[2]["shard"].update(number=9), "damaged shard"),
        (lambda s: s[2]["shard"].pop("jobs"), "damaged shard"),
        (lambda s: s[2].update(format=2), "newer"),
        (lambda s: s.update(all=s.pop(1)), "is one of the shards"),
        (
            lambda s: s.update(all={"format": 1, "offlit": "", "results": []}),
            "all.json: is no shard",
        ),
        (lambda s: s.clear(), "there is no shard"),
    ],
)
def test_shards_that_contradict_each_other_write_nothing(shards, merged, tmp_path, spoil, message):
    spoil(shards)
    with pytest.raises(UsageError, match=message):
        merged(shards)
    assert len(list(tmp_path.iterdir())) == len(shards)


@pytest.mark.parametrize("options", [["--results"], ["--results=all.json", "--junit"]])
def test_a_forgotten_name_does_not_cost_the_first_shard(shards, tmp_path, options):
    texts = {f"{number}.json": json.dumps(document) for number, document in shards.items()}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    done = run_offlit(tmp_path, "merge", *options, *texts)
    assert (done.returncode, "is one of the shards" in done.stdout) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == texts


def digests(text="", banner="gcc 1", flags=(), gpu="A100", serial="", opts="01", **parameters):
    target = make_target()
    compilers = {Language.C: Compiler(f"/{serial}/gcc", f"{banner}\nInstalledDir: /{serial}")}
    settings = Settings(flags=(f"-B/{serial}/gcc", *flags))
    target = replace(
        target,
        toolchain=replace(target.toolchain, compilers=compilers, settings=settings),
        device=replace(target.device, description=gpu, attributes={"uuid": serial}),
    )
    test = header.Test("a.c", Path(serial, "a.c"), Language.C, text=text)
    return fingerprint([Job(test, target, f"O{n}") for n in opts], parse_parameters(parameters))


@pytest.mark.parametrize(
    ("change", "aspects"),
    [
        ({"serial": "another-node", "results": "x.json", "run_timeout": "60"}, []),
        ({"text": "int x;"}, ["tests"]),
        ({"banner": "gcc 1 (a later commit)"}, ["toolchains"]),
        ({"flags": ["-g"]}, ["toolchains"]),
        ({"gpu": "H100"}, ["devices"]),
        ({"opts": "10"}, ["jobs"]),
        ({"repeat": "2"}, ["parameters"]),
        ({"run_id": "17"}, ["run_id"]),
    ],
)
def test_the_fingerprint_tells_runs_apart_but_not_their_machines(change, aspects):
    plain, changed = digests(), digests(**change)
    assert [name for name in plain if plain[name] != changed[name]] == aspects


def test_ranges():
    assert ranges({7, 2, 1, 3, 9, 10}) == "1-3,7,9-10"
