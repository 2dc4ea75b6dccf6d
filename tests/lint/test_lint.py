"""`offlit lint`, `offlit coverage` and the selection of tests, on a small suite."""

import pytest

from offlit.base.errors import UsageError
from offlit.cli import main
from offlit.engine.parameters import parse_parameters
from offlit.engine.project import Suite
from offlit.lint.spelling import misspellings
from offlit.source.languages import Language
from support import CLANG

pytestmark = pytest.mark.pure
FEATURES = """\ufefftitle = "Maps <b>"\r
[features.map-from]\r
title = "the `from` type | copy"\r
openmp = "4.5"\r
spelling = 'map\\(from'\r
languages = ["C", "c++"]\r
"""
TEST = """// A value comes back.
// OPENMP: 4.5
// RULE: OpenMP 5.2, 5.8.3 (map)
// COVERS: map-from
#include <stdio.h>
int main(void) {
  int value[1];
#pragma omp target map(from : value)
  value[0] = 7;
  printf("%d\\n", value[0]);
}
"""


@pytest.fixture
def small(project):
    project.write("suites/maps/features.toml", FEATURES)
    project.write("suites/maps/from.c", TEST)
    project.write("suites/maps/from.cpp", TEST.replace("7", "8").replace("4.5", "5.1"))
    return project


def offlit(capsys, *words):
    status = main(list(map(str, words)))
    return status, "".join(capsys.readouterr())


def test_a_sound_suite_has_no_problem(small, capsys):
    assert offlit(capsys, "lint", small.root / "suites") == (0, "2 tests, 0 problems\n")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("// A value comes back.\n", "", "does not open with a comment"),
        ("// OPENMP: 4.5\n", "", "has no OPENMP line"),
        ("OpenMP 5.2, 5.8.3 (map)", "the map clause", "has no RULE line"),
        ("// COVERS: map-from\n", "", "has no COVERS line"),
        ("// COVERS: map-from\n", "", "features.toml:2: no C test covers 'map-from'"),
        ("map-from", "map-form", "in no features.toml; nearest: map-from"),
        ("map(from : value)", "// map(from : value)", "nothing in it matches"),
        ("omp target", "omp traget", "from.c:8: 'traget' is no directive (did you mean 'target'?)"),
        ("  printf(", "  // printf(", "has no oracle: it prints nothing"),
        ("#include", "// CHECK: {{.*}}\n// CHECK-NOT: 3\n#include", "demand no particular output"),
        ("#include", "// MUST-REFUSE: BAD\n#include", "which no #if uses"),
        ("// OPENMP", "// OPENMPP", "unknown keyword"),
        ("7", "8", "is the same program as maps/from.c"),
    ],
)
def test_each_mistake_in_a_test_is_an_error(small, capsys, old, new, problem):
    small.write("suites/maps/from.c", TEST.replace(old, new))
    status, output = offlit(capsys, "lint", small.root / "suites")
    assert status == 1
    assert problem in output


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("suites/maps/Inputs/spare.c", "", "no test names this file"),
        ("suites/smoke.txt", "maps/gone.c\n", "smoke.txt:1: 'maps/gone.c' matches no test"),
        ("suites/maps/features.toml", FEATURES.replace("4.5", "5.0"), "came with 5.0"),
        ("suites/maps/features.toml", FEATURES.replace("from'", "(from'"), "regular expression"),
        ("suites/more/features.toml", FEATURES, "'map-from' is defined at"),
        (
            "expected/gcc/maps.toml",
            '[[expect]]\ntests = "maps/gone.c"\nverdict = "crash"\nreason = "Planted."\n'
            'evidence = "observed"\n',
            "maps.toml:2: 'maps/gone.c' matches no test",
        ),
        ("expected/gcc12/maps.toml", "", "the folder is named for an unknown family"),
    ],
)
def test_each_mistake_beside_the_tests_is_an_error(small, capsys, name, text, problem):
    small.write(name, text)
    status, output = offlit(capsys, "lint", small.root / "suites")
    assert status != 0
    assert problem in output


@pytest.mark.parametrize(
    ("language", "line", "is_wrong"),
    [
        *(
            (Language.CXX, line, True)
            for line in (
                "#pragma opm target",
                "#pragma OMP target",
                "#pragma target teams",
                "#pragma omp",
                "#pragma omp target teams distribute paralel for",
                "#pragma omp target \\\n  mapp(to : x)",
                "// #pragma omp target",
                '_Pragma("opm target")',
                "[[opm::directive(target)]] {}",
                "[[omp::directve(target)]] {}",
                "[[omp::directive(target, nowat)]] {}",
                "!$omp target",
            )
        ),
        *(
            (Language.FORTRAN, line, True)
            for line in (
                "  !omp target",
                "  ! $omp target",
                "  !$ omp target",
                "  !$opm end target",
                "  $!omp target",
                "c$omp target",
                "  !$omptarget",
                "  !$acc parallel",
                "  !$omp end tagret",
                "#pragma omp target",
            )
        ),
        (Language.C, "#pragma omp critical(any_name) hint(0)", False),
        (Language.C, '#pragma omp error message("a) b")', False),
        (Language.C, "#pragma GCC unroll 2", False),
        (Language.CXX, "[[gnu::aligned(8)]] int x;", False),
        (Language.FORTRAN, "  !$OMP TARGET TEAMS &\n  !$OMP& MAP(to: x)", False),
        (Language.FORTRAN, "  !$ use omp_lib", False),
        (Language.FORTRAN, "  !$ end do", False),
        (Language.FORTRAN, "  ! The target region.", False),
    ],
)
def test_misspelt_sentinels_and_directives(language, line, is_wrong):
    assert bool(list(misspellings(line + "\n", language))) == is_wrong


@pytest.mark.compiles
def test_the_sanitizers_find_a_read_past_an_array(small):
    small.write("suites/maps/from.c", TEST.replace("value[0]);", "value[value[0] - 6]);"))
    run = small.offlit("lint", "suites", "--sanitize", "--toolchains", "gcc-12")
    assert run.status == 1
    assert "from.c:1: its serial build is not clean" in run.output
    assert "2 tests, 1 problems" in run.output


def test_the_coverage_table_comes_from_the_headers(small, capsys):
    small.write("suites/maps/again.c", TEST)
    status, page = offlit(capsys, "coverage", small.root / "suites")
    assert status == 0
    assert "## Maps \\<b\\>" in page
    assert "| map-from | 4.5    | 1   | 2 | -       | the from type \\| copy |" in page


@pytest.mark.compiles
def test_a_test_that_passes_nowhere_is_unconfirmed(small, capsys):
    small.add("maps/lost.c", "lost_copy.c")
    small.lit(*CLANG)
    status, page = offlit(capsys, "coverage", "--unconfirmed", small.root / "results.json")
    assert status == 0
    assert "1 of 3 tests pass with none of these:\n\n- clang-22 on cpu\n" in page
    assert page.endswith("| -------- |\n| maps/lost.c | wrong-result |\n")


def selected(project, **parameters):
    suite = Suite(project.root, None, parse_parameters(parameters).wanted)
    return [name for name in suite.names if suite.read(suite.folder / name)]


@pytest.mark.parametrize(
    ("parameters", "names"),
    [
        ({"feature": "map-*"}, ["maps/from.c", "maps/from.cpp", "other/user.c"]),
        ({"feature": "maps"}, ["maps/from.c", "maps/from.cpp", "other/user.c"]),
        ({"feature": "other"}, ["other/plain.f90", "other/user.c"]),
        ({"language": "C++,Fortran"}, ["maps/from.cpp", "other/plain.f90"]),
        ({"openmp": "5.0"}, ["maps/from.c", "other/user.c"]),
        ({"openmp": ">=5.1"}, ["maps/from.cpp"]),
        ({"selection": "smoke"}, ["maps/from.c", "other/plain.f90", "other/user.c"]),
        (
            {"selection": "smoke", "feature": "maps", "language": "c"},
            ["maps/from.c", "other/user.c"],
        ),
    ],
)
def test_selections(small, parameters, names):
    small.write("suites/other/user.c", TEST)
    small.write("suites/other/plain.f90", "end\n")
    small.write(
        "suites/smoke.txt", "\ufeff# Quick.\r\nmaps/from.c # One.\r\n\r\nsuites/other/*\r\n"
    )
    assert selected(small, **parameters) == names


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("feature", "map-from,map-form", "'map-form' is no feature and no area; nearest: map-from"),
        ("language", "rust", "unknown language"),
        ("openmp", "5.3", "unknown OpenMP version"),
        ("selection", "smok", "unknown selection"),
    ],
)
def test_a_typo_does_not_narrow_a_run(small, name, value, cause):
    with pytest.raises(UsageError, match=cause):
        selected(small, **{name: value})


@pytest.mark.compiles
def test_lit_runs_what_is_selected_and_fails_on_nothing(small):
    assert [r["test"] for r in small.lit(*CLANG, "-Dlanguage=c").results] == ["maps/from.c"]
    assert small.lit(*CLANG, "-Dlanguage=fortran").status == 2
