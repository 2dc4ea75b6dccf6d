"""No command replaces an input, or a file of another kind than it writes."""

import json
import os
import shutil
from pathlib import Path

import pytest

from made_up_runs import FORMAT_1
from offlit.base import outputs
from offlit.base.outputs import RESULTS, CannotWrite, Output, check_outputs
from offlit_command import run_offlit
from repro_support import ON_SIM
from support import CHECKOUT, GCC

pytestmark = pytest.mark.pure
NOTES = "# Notes\n\n**Mine.** Not to be lost.\n"
BUNDLE = CHECKOUT / "tests/fixtures/bundles/format-1.pyz"
RECORD = BUNDLE.with_suffix(".record")


@pytest.mark.compiles
@pytest.mark.parametrize(
    "words",
    [
        "repro suites/right.c --results",
        "repro suites/right.c --markdown",
        "repro suites/right.c --arch sm_80 --bundle",
        "run suites --results",
        "run suites --xunit-xml-output",
        "run suites --output",
        "run suites --time-trace-output",
        "bisect suites/right.c --toolchains gcc-12 --device sim --results",
        "mutate suites --results",
        "bundle suites --arch sm_80 -o",
        "judge-bundle b.pyz b.record --results",
        "report run.json --html",
        "report run.json --markdown",
        "merge run.json --results",
        "merge run.json --results all.json --junit",
        "slurm submit array --shards 2 --wait --results",
        "slurm submit array --shards 2 --wait --junit",
        "reduce suites/right.c -o",
    ],
)
def test_a_file_of_another_kind_is_refused_before_the_work(project, words):
    project.add("right.c")
    for name, source in (("run.json", FORMAT_1), ("b.pyz", BUNDLE), ("b.record", RECORD)):
        shutil.copy(source, project.root / name)
    notes = project.write("notes", NOTES)
    env = {"OFFLIT_WORKDIR": str(project.work)}
    done = run_offlit(project.root, *words.split(), "notes", env=env)
    # To git, 2 would mean a bad commit.
    refused = 255 if words.startswith("bisect") else 2
    assert (done.returncode, notes.read_text()) == (refused, NOTES), done.stdout
    assert "so it is not replaced" in done.stdout
    assert len(done.stdout.splitlines()) == 1


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_empty_input_is_not_replaced_through_a_link(project, link):
    link(project.write("empty", ""), project.root / "out.json")
    run = project.offlit("repro", project.add("right.c"), "--stdin=empty", "--results=out.json")
    assert (run.status, (project.root / "empty").read_text()) == (2, "")
    assert "is an input" in run.output


@pytest.mark.compiles
def test_each_command_replaces_what_it_wrote_and_an_empty_file(project):
    project.add("right.c")
    for name in ("r.json", "r.xml", "lit.json", "r.html", "r.md", "bug.md", "none.md"):
        project.write(name, "")
    project.write("none.json", json.dumps({"format": 1, "results": []}))
    for _ in range(2):
        for words in (
            ("run", *GCC, "suites", "--results=r.json", "--xunit-xml-output=r.xml", "-olit.json"),
            ("report", "r.json", "--html=r.html", "--markdown=r.md"),
            ("report", "none.json", "--markdown=none.md"),
            ("repro", *ON_SIM, "suites/right.c", "--results=r.json", "--markdown=bug.md"),
        ):
            done = run_offlit(project.root, *words, env={"OFFLIT_WORKDIR": str(project.work)})
            assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("text", ["int main() {}\n", '[project]\nname = "mine"\n', '{"format": 1}'])
def test_accept_edits_only_a_baseline(tmp_path, text):
    (tmp_path / "mine").write_text(text)
    done = run_offlit(tmp_path, "accept", FORMAT_1, "--yes", "--baseline=mine")
    assert (done.returncode, (tmp_path / "mine").read_text()) == (2, text)


def test_stored_files_are_of_their_own_kind_alone(tmp_path):
    mutation = tmp_path / "mutation.json"
    mutation.write_text('{\n "format": 1,\n "content": "mutation",\n "offlit": "0.1.0"\n}')
    kinds = [each for each in vars(outputs).values() if isinstance(each, outputs.FileKind)]
    for path, own in (
        (FORMAT_1, [RESULTS]),
        (mutation, [outputs.MUTATION_RESULTS]),
        (RECORD, []),
        (CHECKOUT / "tests/fixtures/campaign-format-1/campaign.json", []),
        (CHECKOUT / "README.md", []),
    ):
        assert [kind for kind in kinds if kind.recognises(path)] == own


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    path = tmp_path / "out"
    check_outputs([(path, RESULTS), (Path("/dev/null"), RESULTS)], ["/dev/null"])
    path.write_text(NOTES)
    with pytest.raises(CannotWrite, match="is not a results file"):
        Output(path, RESULTS).write("{}")
    assert path.read_text() == NOTES
