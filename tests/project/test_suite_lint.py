"""The shipped tests and expectations keep the project's rules, beyond those of `offlit lint`."""

import re

import pytest

from offlit.bugs.expectations import read_expectations
from offlit.cli import main
from offlit.engine.project import names_below
from offlit.source.languages import language_of
from offlit.suite.header import read_test
from support import CHECKOUT

pytestmark = pytest.mark.pure
SUITES = CHECKOUT / "suites"
NAMES = names_below(SUITES)


def test_every_file_is_a_test_or_serves_one():
    others = {path for path in SUITES.rglob("*") if path.is_file() and "Inputs" not in path.parts}
    others -= {SUITES / name for name in NAMES}
    areas = {(SUITES / name).parent for name in NAMES}
    assert others == {SUITES / "smoke.txt", *(area / "features.toml" for area in areas)}


def test_the_coverage_table_is_current(capsys):
    assert main(["coverage"]) == 0
    page = (CHECKOUT / "docs/findings/coverage.md").read_text()
    assert page == capsys.readouterr().out, "run: offlit coverage > docs/findings/coverage.md"


@pytest.mark.parametrize(
    "path", [SUITES / name for name in NAMES if name.startswith("mpi/")], ids=lambda path: path.name
)
def test_an_mpi_test_shows_where_every_rank_ran_its_kernel(path):
    """The launch record does not tell ranks apart, so one rank's launch would satisfy it."""
    test = read_test(path, path.name, language_of(path))
    kernels = re.findall(r"omp target(?! (?:data|enter|exit|update))", test.text)
    assert test.ranks > 1
    assert len(kernels) == test.text.count("omp_is_initial_device()")


def test_nothing_claims_to_have_been_observed_with_nvidias_compilers():
    expectations = read_expectations(CHECKOUT / "expected", NAMES)
    assert {entry.evidence for entry in expectations if entry.family == "nvhpc"} == {"documented"}
