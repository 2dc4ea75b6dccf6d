"""Selects tests by feature, language, OpenMP version or a list."""

import difflib
import os.path
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from offlit.base.errors import UsageError, one_of, read_input_text, unknown
from offlit.base.versions import VersionRange
from offlit.source.languages import Language
from offlit.suite.features import read_catalogue
from offlit.suite.header import OPENMP_VERSIONS, Test


def parse_openmp_range(text: str) -> VersionRange:
    """A plain version takes in the older ones, as a compiler's claim to it does."""
    if text[0] in "<>=!":
        return VersionRange.parse(text)
    return VersionRange.parse(f"<={one_of('OpenMP version', OPENMP_VERSIONS)(text)}")


@dataclass(frozen=True)
class Wanted:
    """All that is given must hold; within one field, any alternative may."""

    features: tuple[str, ...] = ()
    languages: tuple[Language, ...] = ()
    openmp: VersionRange | None = None
    # The name of a list in suites/, without its .txt, or the path of one.
    selection: str = ""

    def predicate(self, suites: Path, names: Sequence[str]) -> Callable[[Test], bool]:
        """Raises UsageError for a word that selects nothing, lest a typo narrow a run."""
        areas, features = _areas_and_features(self.features, suites, names)
        listed = _read_list(self.selection, suites, names) if self.selection else None

        def is_wanted(test: Test) -> bool:
            covers = _area_of(test.name) in areas or not features.isdisjoint(test.covers)
            return (
                (covers or not self.features)
                and (not self.languages or test.language in self.languages)
                and (not self.openmp or self.openmp.contains(test.openmp))
                and (listed is None or test.name in listed)
            )

        return is_wanted


EVERY_TEST = Wanted()


def _area_of(test_name: str) -> str:
    return test_name.rpartition("/")[0].partition("/")[0]


def _areas_and_features(
    patterns: Sequence[str], suites: Path, names: Sequence[str]
) -> tuple[set[str], set[str]]:
    """An area stands for its own tests, and for those elsewhere that cover its features."""
    catalogue = read_catalogue(suites) if patterns else {}
    known = {*map(_area_of, names), *catalogue}
    matched: set[str] = set()
    for pattern in patterns:
        if not (matches := {each for each in known if fnmatchcase(each, pattern.lower())}):
            nearest = ", ".join(difflib.get_close_matches(pattern, known, cutoff=0))
            raise UsageError(
                f"'{pattern}' is no feature and no area; nearest: {nearest}; "
                "`offlit coverage` lists them all"
            )
        matched |= matches
    return matched, {name for name, each in catalogue.items() if {name, each.area} & matched}


def _read_list(selection: str, suites: Path, names: Sequence[str]) -> set[str]:
    shipped = {path.stem: path for path in sorted(suites.glob("*.txt"))}
    path = shipped.get(selection) or Path(os.path.expanduser(selection))
    if not os.path.exists(path):
        raise UsageError(f"{unknown('selection', selection, shipped)}, or name a file")
    listed: set[str] = set()
    lines = read_input_text(path).splitlines()
    for number, line in enumerate(lines, 1):
        if pattern := line.partition("#")[0].strip().removeprefix("suites/"):
            if not (matches := {name for name in names if fnmatchcase(name, pattern)}):
                raise UsageError(f"{path}:{number}: '{pattern}' matches no test below suites/")
            listed |= matches
    if not listed:
        raise UsageError(f"{path}: lists no test")
    return listed
