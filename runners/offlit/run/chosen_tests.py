"""Finds the tests that the words of a command line name."""

import difflib
import os
from collections.abc import Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.paths import SUITES
from offlit.engine.project import Suite, is_test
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


def find_tests(names: Sequence[str]) -> list[Path]:
    """The files and folders that the names stand for; with no name, all the shipped suites."""
    paths = dict.fromkeys(path for name in names for path in _find(name))
    return list(paths) or [SUITES]


def project_of(paths: Sequence[Path]) -> Path:
    """The folder with the lit.cfg.py above what find_tests has found."""
    projects = {
        next(above for above in (path, *path.parents) if (above / "lit.cfg.py").is_file())
        for path in paths
    }
    if len(projects) > 1:
        listed = " and ".join(sorted(map(str, projects)))
        raise UsageError(f"name the tests of one project; these are of {listed}")
    return projects.pop()


def _find(name: str) -> list[Path]:
    path = Path(os.path.abspath(name))
    exists = bool(name) and os.path.exists(path)
    if exists and any(os.path.isfile(above / "lit.cfg.py") for above in (path, *path.parents)):
        return [path]
    shipped = _shipped_names()
    if found := shipped.get(os.path.normpath(name).removeprefix("suites/")):
        return found
    if exists:
        raise UsageError(
            f"{name} is in no suite, as there is no lit.cfg.py above it; "
            "`offlit repro` judges a program of your own"
        )
    close = difflib.get_close_matches(name.lower(), shipped, n=1)
    hint = f" (did you mean '{close[0]}'?)" if close else ""
    areas = ", ".join(sorted(area.name for area in SUITES.iterdir() if area.is_dir()))
    raise UsageError(f"no area, test or file is named '{name}'{hint}; the areas are: {areas}")


def _shipped_names() -> dict[str, list[Path]]:
    """A test goes by its name, with or without its area and its extension."""
    tests: dict[str, list[Path]] = {}
    areas = {"suites": [SUITES]}
    for path in sorted(SUITES.rglob("*")):
        name = path.relative_to(SUITES)
        if path.is_dir():
            areas[str(name)] = [path]
        elif is_test(name):
            for alias in {str(name), str(name.with_suffix("")), name.name, name.stem}:
                tests.setdefault(alias, []).append(path)
    return tests | areas
