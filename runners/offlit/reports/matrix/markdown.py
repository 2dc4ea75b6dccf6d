"""The matrix and the clause tables in Markdown, narrow enough to read as plain text.

The first table numbers the columns of the matrix, and the later ones name them by those numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from offlit.base.document import (
    Block,
    Bullets,
    Heading,
    OwnMarkdown,
    Rows,
    Strong,
    as_markdown_page,
)
from offlit.engine.records import Record
from offlit.reports.matrix.clauses import ClauseRow, clause_tables
from offlit.reports.matrix.matrix import Column, Matrix
from offlit.reports.matrix.vocabulary import VERDICTS
from offlit.verdicts.kinds import FAULTS, Verdict

_Results = Mapping[str, Sequence[Record]]
_NOTHING = "-"


def markdown_page(matrix: Matrix, title: str) -> str:
    blocks: list[Block] = [Heading(title, level=1), *map(Strong, matrix.caveats())]
    if matrix.columns:
        blocks += [*_toolchains(matrix), *_features(matrix), *_clauses(matrix)]
    return as_markdown_page(blocks)


def _toolchains(matrix: Matrix) -> Iterator[Block]:
    rows = [["column", "toolchain and device", "version", "run on", "jobs that pass"]]
    devices = []
    for number, column in enumerate(matrix.columns, 1):
        header = matrix.files[column.file].header
        day = header.started[:10]
        rows.append([str(number), _heading(column), column.version, day, _passes(column.results)])
        if description := header.devices[column.device].description:
            devices.append(f"{column.device}: {description}")
    yield Heading("Toolchains", level=2)
    yield Rows(rows)
    yield OwnMarkdown("A job is one test at one optimisation level.")
    if devices:
        yield OwnMarkdown("The devices are:")
        yield Bullets([*dict.fromkeys(devices)])


def _features(matrix: Matrix) -> Iterator[Block]:
    feature_of = {row.test: row.feature for row in matrix.rows}
    features = [*dict.fromkeys(feature_of.values())]
    columns = [_grouped(column.results, feature_of) for column in matrix.columns]
    if len(columns) > 1:
        heading = ["feature", *(str(number) for number, _ in enumerate(columns, 1))]
        rows = [[name, *(_passes(each.get(name, ())) for each in columns)] for name in features]
        yield Heading("Passes by feature", level=2)
        yield OwnMarkdown(
            "Each cell gives the jobs that pass, out of all jobs. The columns are numbered as in "
            "the table above. A dash means that no job was run."
        )
        yield Rows([heading, *rows])
    yield Heading("Verdicts by feature", level=2)
    for number, (column, by_feature) in enumerate(zip(matrix.columns, columns, strict=True), 1):
        groups = [(name, by_feature[name]) for name in features if name in by_feature]
        yield Heading(f"Column {number}: {_heading(column)}")
        yield Rows([*_verdict_rows([*groups, ("(all)", column.results)])])


def _verdict_rows(groups: Sequence[tuple[str, Sequence[Record]]]) -> Iterator[list[str]]:
    """The last group holds all the others. Only what occurs in it gets a column."""
    counts = [(name, _counts(results)) for name, results in groups]
    _, total = counts[-1]
    shown = [each for each in dict.fromkeys([Verdict.PASS, *VERDICTS, "unexpected"]) if total[each]]
    yield ["feature", *shown]
    for name, count in counts:
        yield [name, *(str(count[each] or _NOTHING) for each in shown)]


def _counts(results: Sequence[Record]) -> Counter[str]:
    counts: Counter[str] = Counter(result.verdict for result in results)
    counts["unexpected"] = sum(result.outcome.is_unexpected for result in results)
    return counts


def _clauses(matrix: Matrix) -> Iterator[Block]:
    if not (tables := clause_tables(matrix.rows)):
        return
    test_of = {row.test: row.test for row in matrix.rows}
    columns = [_grouped(column.results, test_of) for column in matrix.columns]
    yield Heading("Clause by kind of variable", level=2)
    for name, rows in tables.items():
        yield Heading(name)
        yield from _clause_table(rows, columns)


def _clause_table(rows: Iterable[ClauseRow], columns: Sequence[_Results]) -> Iterator[Block]:
    table = [["language", "kind of variable", "clause", "works everywhere", "passes in columns"]]
    failures = [["language", "kind of variable", "clause", "verdict", "in columns"]]
    for row in rows:
        cells = [results.get(row.test, ()) for results in columns]
        numbers: dict[str, list[str]] = defaultdict(list)
        for number, results in enumerate(cells, 1):
            if any(each.verdict in FAULTS or each.verdict is Verdict.PASS for each in results):
                numbers[_verdicts(results)].append(str(number))
        case = [row.language, row.kind, row.clause]
        passing = ", ".join(numbers.pop(Verdict.PASS, [_NOTHING]))
        table.append([*case, _portability(cells), passing])
        failures += [[*case, verdicts, ", ".join(each)] for verdicts, each in numbers.items()]
    yield Rows(table)
    if len(failures) > 1:
        yield OwnMarkdown("These do not pass:")
        yield Rows(failures)


def _grouped(results: Iterable[Record], group_of_test: Mapping[str, str]) -> _Results:
    groups = defaultdict(list)
    for result in results:
        groups[group_of_test[result.test]].append(result)
    return groups


def _heading(column: Column) -> str:
    heading = f"{column.toolchain} on {column.device} ({column.evidence})"
    return f"{heading}, {column.run}" if column.run else heading


def _passes(results: Sequence[Record]) -> str:
    passes = sum(result.verdict is Verdict.PASS for result in results)
    return f"{passes}/{len(results)}" if results else _NOTHING


def _verdicts(results: Sequence[Record]) -> str:
    verdicts = {result.verdict for result in results}
    if len(verdicts) > 1:
        return ", ".join(sorted(f"{result.opt} {result.verdict}" for result in results))
    return verdicts.pop()


def _portability(cells: Sequence[Sequence[Record]]) -> str:
    """The page's `portability` gives the same answers, for the columns that it shows."""
    verdicts = [{result.verdict for result in results} for results in cells]
    if failing := sum(bool(each & FAULTS) for each in verdicts):
        return f"no: fails on {failing} of {len(cells)}"
    passing = verdicts.count({Verdict.PASS})
    if passing == len(cells):
        return "yes"
    return f"where judged: {passing} of {len(cells)}" if passing else "not judged"
