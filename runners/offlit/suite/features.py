"""The OpenMP features that a suite sets out to cover, from each area's features.toml."""

import re
from dataclasses import dataclass
from pathlib import Path

from offlit.base.errors import one_of
from offlit.base.toml_file import Table
from offlit.source.languages import Language, parse_language
from offlit.suite.header import FEATURE_NAME, OPENMP_VERSIONS

FEATURES_FILE = "features.toml"
_REQUIRED = ("title", "openmp", "spelling")


@dataclass(frozen=True)
class Feature:
    name: str
    area: str
    title: str
    # A version, or "extension".
    openmp: str
    # Finds the feature in a statement, a directive or an ENV setting.
    spelling: re.Pattern[str]
    languages: frozenset[Language]
    origin: str


@dataclass(frozen=True)
class Area:
    name: str
    title: str
    about: str
    features: tuple[Feature, ...]


def read_areas(suites: Path) -> list[Area]:
    """Raises UsageError."""
    areas, origins = [], dict[str, str]()
    for path in sorted(suites.glob(f"*/{FEATURES_FILE}")):
        top = Table.load(path)
        top.check_keys(("title", "about", "features"), ("title", "features"))
        listed = top.table("features")
        features = [_read_feature(listed, name) for name in listed.values]
        for feature in features:
            if origins.setdefault(feature.name, feature.origin) != feature.origin:
                message = f"'{feature.name}' is defined at {origins[feature.name]} too"
                raise listed.error(feature.name, message)
        areas.append(Area(path.parent.name, top.text("title"), top.text("about"), tuple(features)))
    return areas


def read_catalogue(suites: Path) -> dict[str, Feature]:
    """Raises UsageError."""
    return {feature.name: feature for area in read_areas(suites) for feature in area.features}


def _read_feature(listed: Table, name: str) -> Feature:
    if not FEATURE_NAME.fullmatch(name):
        raise listed.error(name, f"'{name}' is not in lower case with hyphens, like map-always")
    table = listed.table(name)
    table.check_keys((*_REQUIRED, "languages"), _REQUIRED)
    try:
        openmp = one_of("OpenMP version", (*OPENMP_VERSIONS, "extension"))(table.text("openmp"))
    except ValueError as error:
        raise table.error("openmp", str(error)) from None
    try:
        spelling = re.compile(table.text("spelling"), re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise table.error("spelling", f"'spelling' is not a regular expression: {error}") from None
    languages = frozenset(table.one_or_more("languages", parse_language) or Language)
    area = table.path.parent.name
    return Feature(name, area, table.text("title"), openmp, spelling, languages, table.where())
