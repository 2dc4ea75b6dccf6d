"""`offlit adopt`: what it writes is a test that lit takes."""

import tomllib

import pytest

from repro_support import ON_CPU, copy_program, write_c
from support import CLANG

ABOUT = ("--openmp=5.0", "--rule=OpenMP 5.2, 5.4.5 (lastprivate)", "--summary=It comes back.")
LASTPRIVATE = (
    "int last = -1;\n#pragma omp target teams distribute parallel for lastprivate(last)\n"
    'for (int k = 0; k < N; ++k) last = k;\nprintf("%d\\n", last);'
)


def test_a_reproducer_becomes_a_test_that_fails_as_expected(project):
    kept = project.write("expected/llvm.toml", "# Someone's comment.\n")
    options = (write_c(project, LASTPRIVATE), "--name=area/last", "--flags=-DN=9", *ABOUT, *ON_CPU)
    unexamined = project.offlit("adopt", *options)
    assert (unexamined.status, "--reason 'clang-22=...'" in unexamined.output) == (2, True)
    assert not list(project.root.glob("suites/*/*"))
    run = project.offlit(
        "adopt", *options, '--reason=It is "lost".', "--report=https://a.example/1"
    )
    assert run.status == 0, run.output
    assert kept.read_text().startswith("# Someone's comment.\n")
    (entry,) = tomllib.loads(kept.read_text())["expect"]
    assert (entry["reason"], entry["link"]) == ('It is "lost".', "https://a.example/1")
    assert entry["opt"] == ["O0"]
    result = project.lit(*CLANG)["area/last.c"]
    assert (result["verdict"], result["outcome"]) == ("wrong-result", "expected-failure")
    assert "exists already" in project.offlit("adopt", *options).output


def test_where_serial_is_no_oracle_the_test_gets_check_lines(project):
    body = 'int x = 1;\n#pragma omp target\nx = 7;\nprintf("[[%d]] {{a}}\\n\\nend\\\\\\n", x);'
    run = project.offlit("adopt", write_c(project, body), "--name=area/private", *ABOUT, *ON_CPU)
    assert run.status == 0, run.output
    assert "// CHECK: " in (project.root / "suites/area/private.c").read_text()
    assert project.lit(*CLANG)["area/private.c"]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--name=../escape", *ABOUT], "an area and a name"),
        (["--name=a/b"], "needs --openmp"),
        (["--name=a/b", "--args=1", *ABOUT], "--args has no place"),
        (["--name=a/b", "--reason=Wrong.", *ABOUT], "the fault seems to be its own"),
    ],
)
def test_what_is_no_fit_test_is_refused(project, arguments, words):
    run = project.offlit("adopt", copy_program(project, "lost_copy.c"), *arguments, *ON_CPU)
    assert (run.status, words in run.output) == (2, True), run.output
    assert not list(project.root.glob("suites/*/*"))


@pytest.fixture(autouse=True)
def _has_suites(project):
    (project.root / "suites").mkdir()
