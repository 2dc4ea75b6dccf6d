"""Reads expected/harmless/AREA.toml: the faults that change nothing, each with its reason."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from offlit.base.toml_file import Table
from offlit.mutation.faults import Fault
from offlit.mutation.planting import faults_of
from offlit.mutation.sources import Sources
from offlit.suite.features import Feature
from offlit.suite.header import Test

FOLDER = Path("expected", "harmless")
FORMAT = 1
_KEYS = ("test", "faults", "reason")


@dataclass(frozen=True)
class Entry:
    origin: str
    test: str
    fault: str
    reason: str


def area_of(test_name: str) -> str:
    return PurePosixPath(test_name).parts[0]


def read_harmless(project: Path, areas: Collection[str] | None = None) -> list[Entry]:
    """Of these areas, or of all. Raises UsageError."""
    entries: dict[tuple[str, str], Entry] = {}
    for path in sorted((project / FOLDER).glob("[!.]*.toml")):
        if areas is not None and path.stem not in areas:
            continue
        top = Table.load(path)
        top.check_keys(("format", "harmless"))
        if top.values.get("format", FORMAT) != FORMAT:
            raise top.error("format", f"this offlit reads format {FORMAT} only")
        for table in top.tables("harmless"):
            for entry in _read_entries(table):
                if (first := entries.setdefault((entry.test, entry.fault), entry)) is not entry:
                    raise table.error("faults", f"'{entry.fault}' is at {first.origin} too")
    return list(entries.values())


def stale_entries(
    project: Path, tests: Mapping[str, Test], catalogue: Mapping[str, Feature]
) -> list[str]:
    """`FILE:LINE: complaint` for each entry of these tests, or of none, that names no fault.

    It builds nothing. Raises UsageError.
    """
    entries = read_harmless(project)
    complaints = list(entries_of_no_test(project, entries))
    for name in sorted({entry.test for entry in entries} & tests.keys()):
        own = [entry for entry in entries if entry.test == name]
        complaints += entries_of_no_fault(own, faults_of(Sources(tests[name]), catalogue))
    return complaints


def entries_of_no_test(project: Path, entries: Sequence[Entry]) -> Iterator[str]:
    for origin, test in dict.fromkeys((entry.origin, entry.test) for entry in entries):
        if not (project / "suites" / test).is_file():
            yield f"{origin}: there is no test '{test}' below suites/"


def entries_of_no_fault(entries: Sequence[Entry], faults: Sequence[Fault]) -> Iterator[str]:
    """Both are those of one test."""
    ids = [fault.id for fault in faults]
    for entry in (each for each in entries if each.fault not in ids):
        nearest = difflib.get_close_matches(entry.fault, ids, n=1)
        hint = f"; nearest: {nearest[0]}" if nearest else ""
        yield f"{entry.origin}: {entry.test} has no mutation '{entry.fault}'{hint}"


def _read_entries(table: Table) -> list[Entry]:
    table.check_keys(_KEYS, _KEYS)
    test, reason = table.text("test"), table.text("reason")
    if not (test and reason):
        raise table.error(None, "'test' and 'reason' must not be blank")
    if not test.startswith(f"{table.path.stem}/"):
        raise table.error("test", f"'{test}' is not in the area {table.path.stem}/")
    return [Entry(table.where(), test, each, reason) for each in table.one_or_more("faults", str)]
