"""Gathers the problems of the named tests, and of their suite."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.bugs.expectations import read_shipped
from offlit.engine.project import INPUTS, names_below
from offlit.lint.rules import copies, missing_tests, problems_of_test
from offlit.mutation.harmless import stale_entries
from offlit.source.languages import language_of
from offlit.suite.features import read_catalogue
from offlit.suite.header import Test, read_test
from offlit.suite.selection import Wanted


class Lint:
    def __init__(self, project: Path, paths: Sequence[Path]) -> None:
        """Raises UsageError when the features cannot be read."""
        self._project = project
        self._suites = project / "suites"
        self._paths = paths
        self._names = names_below(self._suites)
        self._catalogue = read_catalogue(self._suites)
        self._unreadable: list[str] = []
        self._all_tests = list(self._read_tests())
        self.tests = [test for test in self._all_tests if self._is_named(test.path)]

    def problems(self) -> list[str]:
        features = self._catalogue.values()
        own_features = [each for each in features if self._is_named(self._suites / each.area)]
        found = (
            *self._unreadable,
            *(each for test in self.tests for each in problems_of_test(test, self._catalogue)),
            *copies(self.tests),
            *missing_tests(own_features, self._all_tests),
            *self._unused_inputs(),
            *self._stale_references(),
        )
        return list(dict.fromkeys(found))

    def _is_named(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._paths))

    def _read_tests(self) -> Iterator[Test]:
        for name in self._names:
            path = self._suites / name
            language = language_of(path)
            assert language
            try:
                yield read_test(path, name, language)
            except UsageError as error:
                if self._is_named(path):
                    self._unreadable.append(str(error))

    def _unused_inputs(self) -> Iterator[str]:
        used = {each.path.resolve() for test in self._all_tests for each in test.recipe.inputs}
        for path in sorted(self._suites.glob(f"**/{INPUTS}/**/*")):
            if language_of(path) and self._is_named(path) and path.resolve() not in used:
                yield f"{path}:1: no test names this file"

    def _stale_references(self) -> Iterator[str]:
        """Expectations, harmless faults and lists that name no test."""
        try:
            read_shipped(self._project / "expected", self._names)
        except UsageError as error:
            yield str(error)
        if not self._unreadable:
            tests = {test.name: test for test in self._all_tests}
            yield from stale_entries(self._project, tests, self._catalogue)
        for path in sorted(self._suites.glob("*.txt")):
            try:
                Wanted(selection=str(path)).predicate(self._suites, self._names)
            except UsageError as error:
                yield str(error)
