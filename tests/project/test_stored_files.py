"""Files that commit 5ae72ac stored open whole. They must for ever, so they are never made again.

fixtures/site holds what one site wrote by hand, and what that commit made of it, with neutral
paths. Its tests are the sources in run.json.
"""

import json
import os
import shutil
from dataclasses import asdict

import jsonschema
import pytest

from made_up_runs import FORMAT_1
from offlit.bundle.far.archive import Bundle
from offlit.discovery.simulator import simulated_device
from offlit.results.read import read_results
from offlit.results.schema import results_schema
from offlit.toolchains.config import read_config
from offlit_command import run_offlit

pytestmark = pytest.mark.pure
FIXTURES = FORMAT_1.parent
SITE = FIXTURES / "site"
ON_THE_CARD = ("-Dtoolchains=site-gcc-12.2", "-Ddevice=sim:card")


def load(path):
    return json.loads(path.read_text())


def leaves(value, path=()):
    """Each value that holds no other, by the keys and positions that lead to it."""
    if not isinstance(value, dict | list | tuple):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, item in items for at, leaf in leaves(item, (*path, key)).items()}


def assert_holds_all_of(now, stored):
    """Keys may have been added since."""
    found, wanted = leaves(now), leaves(stored)
    assert wanted
    assert {path: found.get(path, "is gone") for path in wanted} == wanted


def judgements(document):
    return {
        (each["test"], each["opt"]): (each["verdict"], each["outcome"], each["expectation"])
        for each in document["results"]
    }


@pytest.fixture
def site(project):
    shutil.copytree(SITE, project.root, dirs_exist_ok=True)
    for name, test in load(SITE / "run.json")["tests"].items():
        project.write(f"suites/{name}", test["source"])
    return project


@pytest.mark.pure
@pytest.mark.parametrize(
    "path",
    [
        FORMAT_1,
        *(SITE / f"{name}.json" for name in ("run", "repro", "array/shards/1", "array/results")),
    ],
    ids=lambda path: path.stem,
)
def test_results(path):
    file = read_results(path)
    tests = {name: asdict(test) for name, test in file.tests.items()}
    read = asdict(file.header) | {"tests": tests, "results": [*map(asdict, file.results)]}
    # repro.json is of a program whose name is not UTF-8.
    stored = json.loads(path.read_text().replace("\\udce9", "\\ufffd"))
    assert_holds_all_of(read, stored)
    jsonschema.validate(stored, results_schema())


@pytest.mark.pure
def test_a_comparison_keeps_its_keys():
    done = run_offlit(SITE, "compare", "run.json", "array/results.json", "--format", "json")
    assert_holds_all_of(json.loads(done.stdout), load(SITE / "comparison.json"))


@pytest.mark.compiles
def test_a_configuration_and_expectations_give_the_same_run(site):
    run = site.lit(*ON_THE_CARD, "-Dopt=O0,O2")
    stored = load(SITE / "run.json")
    assert judgements(run.document) == judgements(stored)
    assert_holds_all_of(
        run.document["toolchains"]["site-gcc-12.2"]["settings"],
        stored["toolchains"]["site-gcc-12.2"]["settings"],
    )


@pytest.mark.pure
def test_a_configuration_of_build_trees():
    trunk = read_config(SITE / "offlit.toml")["trunk"]
    assert (trunk.build_tree, *trunk.offload_trees) == (SITE / "build-host", SITE / "build-nvptx")


@pytest.mark.pure
def test_a_baseline_still_expects_its_run(site):
    done = run_offlit(site.root, "accept", "run.json", "--baseline=baseline.toml", "--project=.")
    assert (done.returncode, done.stdout) == (0, "Nothing to change in baseline.toml.\n")


def test_a_profile_gives_the_same_device(project):
    device = simulated_device("sim:card", str(SITE / "profiles/card.toml"), project.work)
    stored = load(SITE / "run.json")["devices"]["sim:card"]
    assert device.description == stored["description"]
    assert_holds_all_of(dict(device.attributes), stored["attributes"])


def test_mutation_results_are_resumed_without_a_run(site):
    options = ("--targets=site-gcc-12.2/sim:card", "--opt=O0", "--sample=3", "--no-run")
    files = ("--resume=mutation.json", "--results=results.json")
    run = site.offlit("mutate", "suites/area/right.c", *options, *files)
    stored = load(SITE / "mutation.json")
    assert_holds_all_of(run.document, {key: stored[key] for key in ("totals", "tests")})


@pytest.mark.pure
def test_the_folder_of_a_slurm_array(site):
    empty_queue = site.write("bin/squeue", "#!/bin/sh\n")
    empty_queue.chmod(0o755)
    env = {"PATH": f"{empty_queue.parent}:{os.environ['PATH']}"}
    done = run_offlit(site.root, "slurm", "merge", "array", "--results=merged.json", env=env)
    assert "shards 1-2: done\nshard 3: missing: offlit: error: a set-up line failed" in done.stdout
    assert_holds_all_of(load(site.root / "merged.json"), load(SITE / "array/results.json"))


def test_a_bundle_and_its_record(tmp_path):
    """A real bundle and its record on `sim`, less the bundle's code, libraries and tools."""
    path = FIXTURES / "bundles/format-1.pyz"
    bundle = Bundle(str(path))
    bundle.unpack(bundle.manifest["packs"], str(tmp_path))
    assert (tmp_path / "jobs/0/program").read_bytes().startswith(b"\x7fELF")
    run_offlit(tmp_path, "judge-bundle", path, path.with_suffix(".record"), "--results=out.json")
    results = load(tmp_path / "out.json")["results"]
    assert [(each["test"], each["verdict"], each["outcome"]) for each in results] == [
        ("checked.c", "pass", "ok"),
        ("lost_copy.c", "wrong-result", "unexpected-failure"),
        ("rejected.c", "rejected", "expected-failure"),
    ]


@pytest.mark.pure
def test_a_fuzz_campaign(tmp_path):
    shutil.copy(FIXTURES / "campaign-format-1/campaign.json", tmp_path)
    done = run_offlit(tmp_path, "fuzz", "report", ".")
    assert "C with num_teams range" in done.stdout
    assert "seen 27 times" in done.stdout
    assert "C++ kernel 1597 at -O2: wrong-result" in done.stdout
    assert "not as a program of its own (1)" in done.stdout
    (search,) = load(tmp_path / "campaign.json")["searches"]
    written = {path.read_text() for path in tmp_path.glob("reproducers/*")}
    assert written >= {group["program"] for group in search["groups"]}
