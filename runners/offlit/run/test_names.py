"""Finds the tests that the words after `offlit bundle` name."""

from collections.abc import Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.engine.project import Suite
from offlit.run.lit_arguments import find_tests, project_of
from offlit.suite.header import Test
from offlit.suite.selection import EVERY_TEST, Wanted


def select_tests(
    names: Sequence[str], baseline: Path | None, wanted: Wanted = EVERY_TEST
) -> tuple[list[Test], Suite]:
    """The tests, in the order of their names, and their suite."""
    paths = find_tests(names)
    suite = Suite(project_of(paths), baseline, wanted)
    files = [suite.folder / name for name in suite.names]
    tests: dict[str, Test] = {}
    for path in paths:
        found = [test for file in files if file.is_relative_to(path) and (test := suite.read(file))]
        if not found and wanted == EVERY_TEST:
            raise UsageError(f"there is no test in {path}")
        tests |= {test.name: test for test in found}
    if not tests:
        raise UsageError("no test is selected")
    return [tests[name] for name in sorted(tests)], suite
