"""`offlit coverage`."""

import argparse
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    command = add("coverage", "print the table of features and their tests, as Markdown", _run)
    command.add_argument("suites", nargs="?", metavar="PATH", help="default: offlit's own suites/")
    command.add_argument(
        "--unconfirmed",
        nargs="+",
        type=Path,
        metavar="RESULTS",
        help="instead, list the tests that pass in none of these results files",
    )


def _run(options: argparse.Namespace) -> int:
    from offlit.engine.project import Suite
    from offlit.reports.coverage import coverage_page, unconfirmed_page
    from offlit.results.read import read_results
    from offlit.run.chosen_tests import find_tests, project_of
    from offlit.suite.features import FEATURES_FILE, read_areas

    if options.unconfirmed:
        print(unconfirmed_page([read_results(path) for path in options.unconfirmed]), end="")
        return 0
    suite = Suite(project_of(find_tests([options.suites] if options.suites else [])))
    if not (areas := read_areas(suite.folder)):
        raise UsageError(f"no area of {suite.folder} has a {FEATURES_FILE}")
    tests = [test for name in suite.names if (test := suite.read(suite.folder / name))]
    print(coverage_page(areas, tests), end="")
    return 0
