"""`offlit reduce`, and the guards that keep a smaller program a true reproducer."""

import functools

import pytest

from offlit.base.limits import Limits
from offlit.engine.jobs import Job
from offlit.engine.pipeline import Context
from offlit.repro.reduction.guards import KeepsFailing, KeepsPassing, StaysDefined, StaysRaceFree
from offlit.repro.reduction.interest import Interest
from offlit.source.languages import Language
from offlit.suite.header import Test as Program
from offlit.verdicts.kinds import Verdict
from repro_support import ON_CPU, copy_program
from support import proven_target

LOOP = "#pragma omp target teams distribute parallel for"


def c_program(*statements):
    return "#include <stdio.h>\nint main(void) {\n" + "\n".join(statements) + "\n}\n"


def test_a_padded_program_shrinks_and_keeps_its_fault(project):
    padding = "".join(f"int unused_{n}(int x) {{\n  return x * {n};\n}}\n" for n in range(20))
    core = c_program(
        "int last = -1;",
        'puts("starting");',
        f"{LOOP} lastprivate(last)",
        "for (int k = 0; k < 12; ++k) last = k;",
        'printf("%d\\n", last);',
    )
    original = project.write("my bug.c", (padding + core).replace("\n", "\r\n"))
    before = original.read_bytes()
    run = project.offlit("reduce", "my bug.c", "--quick", "--repeat=1", *ON_CPU)
    assert run.status == 0, run.output
    assert "gcc-12 sim O0 passes" in run.output
    reduced = (project.root / "my bug.reduced.c").read_text()
    assert "lastprivate(last)" in reduced
    assert "unused_" not in reduced
    assert "starting" not in reduced
    assert "\n  int last" in reduced
    assert original.read_bytes() == before
    again = project.offlit("reduce", "my bug.c", *ON_CPU)
    assert (again.status, "exists" in again.output) == (2, True)


def test_a_program_that_passes_is_not_reduced(project):
    run = project.offlit("reduce", copy_program(project, "right.c"), *ON_CPU)
    assert (run.status, "nothing to reduce" in run.output) == (2, True)
    assert not list(project.root.glob("*reduced*"))


@pytest.fixture(scope="module")
def objection(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("guards")
    target = proven_target(scratch, toolchains="clang-22", device="cpu")
    job = Job(Program("p.c", scratch / "p.c", Language.C, is_foreign=True), target, "O0")
    interest = Interest(job.test.path, Context(scratch, Limits()), scratch / "out.c")
    return lambda guard, *lines: interest.objection([guard(job)], c_program(*lines).encode())


DEFINED = functools.partial(StaysDefined, strict=False)
RACE_FREE = functools.partial(StaysRaceFree, teams=3)
FAILING = functools.partial(KeepsFailing, verdict=Verdict.WRONG_RESULT, cause=None)
SUM = "for (int k = 0; k < 99; ++k) a[0] += k;"


@pytest.mark.parametrize(
    ("guard", "kept", "broken"),
    [
        (DEFINED, ["int a[2] = {0};"], ["int a[2];"]),
        (DEFINED, ["int a[2] = {0}, k = 1;", "a[k] = 1;"], ["int a[2] = {0}, k = 2;", "a[k] = 1;"]),
        (
            RACE_FREE,
            ["int a[1] = {0};", f"{LOOP} reduction(+ : a)", SUM],
            ["int a[1] = {0};", LOOP, SUM],
        ),
        (
            KeepsPassing,
            ["int a[1] = {0};", "#pragma omp target", SUM],
            ["int a[1] = {0};", "#pragma omp target map(to : a)", SUM],
        ),
        (
            FAILING,
            ["int a[1] = {0};", "#pragma omp target map(to : a)", SUM],
            ["int a[1] = {0};", "#pragma omp target map(sideways : a)", SUM],
        ),
    ],
)
def test_each_guard_objects_to_its_own_drift(objection, guard, kept, broken):
    show = 'printf("%d\\n", a[0]);'
    assert objection(guard, *kept, show) is None
    assert objection(guard, *broken, show)
