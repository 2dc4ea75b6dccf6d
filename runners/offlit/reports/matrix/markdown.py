"""The matrix and the clause tables in Markdown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from offlit.base.document import Block, Heading, Paragraph, Rows, Strong, as_markdown
from offlit.engine.records import Record
from offlit.reports.matrix.clauses import ClauseRow, clause_tables
from offlit.reports.matrix.matrix import Column, Matrix
from offlit.reports.matrix.vocabulary import VERDICTS
from offlit.verdicts.kinds import FAULTS, Verdict

_ByTest = Mapping[str, Sequence[Record]]


def markdown_page(matrix: Matrix, title: str) -> str:
    blocks: list[Block] = [Heading(title, level=1), *map(Strong, matrix.caveats())]
    if matrix.columns:
        blocks += [Heading("Toolchains", level=2), Rows([*_toolchain_rows(matrix)])]
        blocks += [
            Heading("Features", level=2),
            Paragraph("Each cell counts jobs: a test at an optimisation level."),
            Rows([*_feature_rows(matrix)]),
        ]
    if tables := clause_tables(matrix.rows):
        blocks.append(Heading("Clause by kind of variable", level=2))
        by_test = [_by_test(column) for column in matrix.columns]
        for name, rows in tables.items():
            blocks += [Heading(name), Rows([*_clause_rows(rows, matrix.columns, by_test)])]
    return as_markdown(blocks)


def _toolchain_rows(matrix: Matrix) -> Iterator[list[str]]:
    yield ["column", "version", "device", "run on"]
    for column in matrix.columns:
        header = matrix.files[column.file].header
        device = header.devices[column.device].description
        yield [_heading(column), column.version, device, header.started[:10]]


def _feature_rows(matrix: Matrix) -> Iterator[list[str]]:
    feature_of = {row.test: row.feature for row in matrix.rows}
    cells: dict[str, list[list[Record]]] = {
        feature: [[] for _ in matrix.columns] for feature in dict.fromkeys(feature_of.values())
    }
    for number, column in enumerate(matrix.columns):
        for result in column.results:
            cells[feature_of[result.test]][number].append(result)
    yield ["feature", *map(_heading, matrix.columns)]
    for feature, results in cells.items():
        yield [feature, *map(_counts, results)]
    yield ["(all)", *(_counts(column.results) for column in matrix.columns)]


def _clause_rows(
    rows: Iterable[ClauseRow], columns: Sequence[Column], by_test: Sequence[_ByTest]
) -> Iterator[list[str]]:
    yield ["language", "kind of variable", "clause", "works everywhere", *map(_heading, columns)]
    for row in rows:
        cells = [results.get(row.test, ()) for results in by_test]
        yield [row.language, row.kind, row.clause, _portability(cells), *map(_verdicts, cells)]


def _by_test(column: Column) -> _ByTest:
    results = defaultdict(list)
    for result in column.results:
        results[result.test].append(result)
    return results


def _heading(column: Column) -> str:
    heading = f"{column.toolchain} on {column.device} ({column.evidence})"
    return f"{heading}, {column.run}" if column.run else heading


def _counts(results: Sequence[Record]) -> str:
    if not results:
        return "not run"
    counts = Counter(result.verdict for result in results)
    passes = counts.pop(Verdict.PASS, 0)
    parts = [f"{passes}/{len(results)} pass"]
    parts += [f"{counts[verdict]} {verdict}" for verdict in VERDICTS if verdict in counts]
    surprises = sum(result.outcome.is_unexpected for result in results)
    return ", ".join(parts) + (f" ({surprises} unexpected)" if surprises else "")


def _verdicts(results: Sequence[Record]) -> str:
    verdicts = {result.verdict for result in results}
    if len(verdicts) > 1:
        return ", ".join(sorted(f"{result.opt} {result.verdict}" for result in results))
    return verdicts.pop() if verdicts else "not run"


def _portability(cells: Sequence[Sequence[Record]]) -> str:
    """The page's `portability` gives the same answers, for the columns that it shows."""
    verdicts = [{result.verdict for result in results} for results in cells]
    if failing := sum(bool(each & FAULTS) for each in verdicts):
        return f"no: fails on {failing} of {len(cells)}"
    passing = verdicts.count({Verdict.PASS})
    if passing == len(cells):
        return "yes"
    return f"where judged: {passing} of {len(cells)}" if passing else "not judged"
