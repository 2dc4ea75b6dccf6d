"""Arranges results files as rows of tests and columns of toolchains."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePath

from offlit.engine.records import Record
from offlit.results.format import REAL_GPU, TestInfo
from offlit.results.read import ResultsFile, encodable
from offlit.source.languages import Language, language_of

NO_FOLDER = "(programs)"
_LANGUAGE_LABELS = {language.value: language.label for language in Language}
_PROSE_COMMENT = re.compile(r"(?://|!)\s(?![A-Z-]+:)(.*)")
_OPENING_CHARACTERS = 1000


@dataclass(frozen=True)
class Column:
    """One toolchain on one device in one file. No two are ever added together."""

    file: int
    toolchain: str
    version: str
    device: str
    evidence: str
    driver: str | None
    # The file's name, where another file has the same toolchain and device.
    run: str
    results: list[Record]


@dataclass(frozen=True)
class Row:
    test: str
    feature: str
    language: str
    openmp: str
    purpose: str


@dataclass(frozen=True)
class Matrix:
    files: Sequence[ResultsFile]
    file_names: list[str]
    columns: list[Column]
    rows: list[Row]

    def caveats(self) -> list[str]:
        """What a reader must know before trusting the counts."""
        caveats = [
            f"{gap}."
            for name, file in zip(self.file_names, self.files, strict=True)
            for gap in replace(file, path=Path(name)).gaps()
        ]
        if not self.columns:
            return [*caveats, "There are no results."]
        if all(column.evidence != REAL_GPU for column in self.columns):
            return ["No result here is from a real GPU.", *caveats]
        return caveats


def arrange(files: Sequence[ResultsFile]) -> Matrix:
    names = _short_names([file.path.absolute() for file in files])
    return Matrix(files, names, _columns(files, names), _rows(files))


def natural_order(text: str) -> list[str]:
    """Puts gcc-9 before gcc-12."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text)]


def _short_names(paths: Sequence[PurePath]) -> list[str]:
    """As few folders as tell the files apart."""
    for depth in range(1, max(len(path.parts) for path in paths) + 1):
        names = [str(PurePath(*path.parts[-depth:])) for path in paths]
        if len(set(names)) == len(names):
            break
    return [*map(encodable, names)]


def _columns(files: Sequence[ResultsFile], names: Sequence[str]) -> list[Column]:
    groups: defaultdict[tuple[str, str, int], list[Record]] = defaultdict(list)
    for number, file in enumerate(files):
        for result in file.results:
            groups[result.toolchain, result.device, number].append(result)
    files_with = Counter((toolchain, device) for toolchain, device, _ in groups)
    columns = []
    for (toolchain, device, number), results in groups.items():
        header = files[number].header
        columns.append(
            Column(
                file=number,
                toolchain=toolchain,
                version=header.toolchains[toolchain].version,
                device=device,
                evidence=header.devices[device].evidence,
                driver=header.devices[device].driver,
                run=names[number] if files_with[toolchain, device] > 1 else "",
                results=results,
            )
        )
    return sorted(columns, key=lambda c: (natural_order(c.toolchain), natural_order(c.device)))


def _rows(files: Sequence[ResultsFile]) -> list[Row]:
    described = {name: info for file in files for name, info in file.tests.items()}
    names = {result.test for file in files for result in file.results}
    unknown = TestInfo()
    rows = [_row(name, described.get(name, unknown)) for name in names]
    return sorted(rows, key=lambda row: (row.feature, row.test))


def _row(name: str, info: TestInfo) -> Row:
    language = info.language or language_of(PurePath(name)) or ""
    return Row(
        test=name,
        feature=name.rpartition("/")[0] or NO_FOLDER,
        language=_LANGUAGE_LABELS.get(language, language),
        openmp=info.openmp or "",
        purpose=_opening_comment(info.source),
    )


def _opening_comment(source: str) -> str:
    matches = map(_PROSE_COMMENT.match, source[:_OPENING_CHARACTERS].splitlines())
    return " ".join(match[1].strip() for match in takewhile(bool, matches) if match)
