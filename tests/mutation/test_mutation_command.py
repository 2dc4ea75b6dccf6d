"""`offlit mutate` with a real compiler, and its refusals."""

import json

import pytest

from offlit.base.errors import UsageError
from offlit.engine.project import Suite
from offlit.mutation.harmless import read_harmless, stale_entries
from offlit.mutation.stored import read_remembered
from offlit.suite.features import read_catalogue
from support import Project

FEATURES = """title = "Area"
[features.copies]
title = "copies"
openmp = "4.5"
spelling = 'map\\(to\\b'
"""
# It never looks at what it copies in, nor at the last element.
WEAK = """// COVERS: copies
#include <stdio.h>
int main(void) {
  int unread = 1, squares[4];
#pragma omp target map(to : unread) map(from : squares)
  for (int i = 0; i < 4; ++i)
    squares[i] = 7 + i * i + 0 * unread;
  printf("%d\\n", squares[2]);
}
"""
ON_CPU = ("--targets", "clang-22/cpu", "--per-kind", "all")
COPY_IN, LAST = "copy-in:unread@main/target", "last-iteration:i@main/target"


def entry(*faults, test="area/weak.c"):
    return f'[[harmless]]\ntest = "{test}"\nfaults = {list(faults)}\nreason = "Planted."\n'


def fill(project):
    project.write("suites/area/features.toml", FEATURES)
    project.write("suites/area/weak.c", "\ufeff" + WEAK.replace("\n", "\r\n"))
    return project


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    project = fill(Project(tmp_path_factory.mktemp("mutation")))
    return project.offlit("mutate", "suites", *ON_CPU, "--results", "results.json")


@pytest.fixture
def resume(project, first_run):
    fill(project).write("earlier/first.json", json.dumps(first_run.document))
    words = ("suites", *ON_CPU, "--resume", "earlier", "--no-run")
    return lambda *more: project.offlit("mutate", *words, *more)


def test_a_weak_test_is_found_out(first_run):
    faults = first_run.document["tests"]["area/weak.c"]["faults"]
    assert {each["id"]: (each["fate"], each["attempts"][0]["verdict"]) for each in faults} == {
        COPY_IN: ("missed", "pass"),
        "copy-out:squares@main/target": ("caught", "wrong-result"),
        "host:region@main/target": ("caught", "host-fallback"),
        LAST: ("missed", "pass"),
    }
    assert first_run.status == 1
    assert "2 of 4 caught; MISSES ITS SUBJECT" in first_run.output
    assert "50.0% of the mutations are caught, under 95%" in first_run.output


def test_entries_apply_to_stored_results_whatever_the_layout(project, resume):
    project.write("suites/area/weak.c", "// A comment.\n" + WEAK.replace(" : ", ":"))
    project.write("expected/harmless/area.toml", entry(COPY_IN))
    assert resume().status == 1
    run = resume("--threshold", "66")
    assert run.status == 0, run.output
    assert "2 of 3 caught; subject caught (same-construct)" in run.output


def test_a_changed_test_is_not_resumed(project, resume):
    project.write("suites/area/weak.c", WEAK.replace("squares[2]", "squares[3]"))
    run = resume("--threshold", "0")
    assert (run.status, "area/weak.c: unrun" in run.output) == (1, True)


def test_an_entry_whose_fault_is_caught_or_gone_is_an_error(project, resume):
    wrong = entry(COPY_IN, LAST, "host:region@main/target", "copy-in:unred@main/target")
    project.write("expected/harmless/area.toml", wrong)
    run = resume()
    assert run.status == 1
    assert "area.toml:1: area/weak.c catches 'host:region@main/target'" in run.output
    assert f"has no mutation 'copy-in:unred@main/target'; nearest: {COPY_IN}" in run.output


def test_other_files_and_settings_and_an_unchanged_program(project):
    features = FEATURES.replace(r"map\(to\b", "FACTOR=|thread_limit|num_threads")
    project.write("suites/area/features.toml", features)
    project.write(
        "suites/area/Inputs/scale.c",
        "int scale(int n) {\n#pragma omp target map(from : n)\n  n = 41;\n"
        "#if 0\n#pragma omp parallel num_threads(2)\n;\n#endif\n  return n;\n}\n",
    )
    project.write(
        "suites/area/main.c",
        "// COVERS: copies\n// SOURCES: Inputs/scale.c\n// ENV: FACTOR=2\n"
        "#include <stdio.h>\n#include <stdlib.h>\nint scale(int);\n"
        'int main(void) { printf("%d %d\\n", scale(1), !getenv("FACTOR")); }\n',
    )
    run = project.offlit("mutate", "suites", *ON_CPU, "--results=results.json")
    faults = run.document["tests"]["area/main.c"]["faults"]
    assert {each["id"]: each["fate"] for each in faults} == {
        "copy-out:n@scale/target": "caught",
        "host:region@scale/target": "caught",
        "subject:num_threads(2)@scale/parallel": "harmless",
        "subject:FACTOR": "caught",
    }
    assert run.status == 0


def test_a_fault_is_shown_as_a_diff(project):
    run = fill(project).offlit("mutate", "suites", "--show", "copy-in:*")
    assert "\n+#pragma omp target map(alloc: unread) map(from : squares)\n" in run.output


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--targets", "clang-22"], "is not TOOLCHAIN/DEVICE"),
        (["--targets", "gcc-12/none"], "runs no programs"),
        (["--seed", "3"], "needs --sample"),
        (["--show", "nothing"], "no mutation of these tests"),
    ],
)
def test_wrong_use(project, words, complaint):
    run = fill(project).offlit("mutate", "suites", *words)
    assert (run.status, complaint in run.output) == (2, True), run.output


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[]", "is not a results file"),
        ('{"format": 1, "results": []}', "is not a results file"),
        ('{"format": 2, "content": "mutation"}', "has format 2"),
    ],
)
def test_other_files_are_not_resumed(project, content, complaint):
    with pytest.raises(UsageError, match=complaint):
        read_remembered([project.write("earlier.json", content)])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (entry(LAST).replace("Planted.", " "), "must not be blank"),
        (entry(), "'faults' is missing or empty"),
        (entry(LAST, test="other/weak.c"), "is not in the area"),
        (entry(LAST) * 2, "area.toml:1 too"),
        ("format = 2", "format 1 only"),
    ],
)
def test_malformed_entries(project, content, complaint):
    project.write("expected/harmless/area.toml", content)
    with pytest.raises(UsageError, match=complaint):
        read_harmless(project.root)


def test_stale_entries_are_found_without_a_build(project):
    entries = entry(LAST, "update:to(a)@main") + entry(LAST, test="area/gone.c")
    fill(project).write("expected/harmless/area.toml", entries)
    suite = Suite(project.root)
    tests = {name: suite.read(suite.folder / name) for name in suite.names}
    no_test, no_fault = stale_entries(project.root, tests, read_catalogue(suite.folder))
    assert no_test.endswith("area.toml:5: there is no test 'area/gone.c' below suites/")
    assert "has no mutation 'update:to(a)@main'" in no_fault
