"""A comparison for a terminal or a log. The conclusion comes last, where the eye is."""

from collections.abc import Iterator

from offlit.base.terminal import printable
from offlit.reports.compare.comparison import Comparison
from offlit.reports.compare.outline import Table, conclusion, heading, sections, tally


def as_text(comparison: Comparison, in_full: bool) -> str:
    # A line break in a name or a message must not pass for a line of the report.
    lines = (line.replace("\n", " ").rstrip() for line in _lines(comparison, in_full))
    return printable("\n".join(lines)) + "\n"


def _lines(comparison: Comparison, in_full: bool) -> Iterator[str]:
    for name, file in (("old", comparison.old), ("new", comparison.new)):
        yield f"{name}: {file.path}  {file.header.started}"
    for section in sections(comparison, in_full):
        yield ""
        yield f"{section.title}:{'' if section.tables else ' none'}"
        for table in section.tables:
            if table.subject:
                yield f"  {table.subject}"
            yield from (f"{'    ' if table.subject else '  '}{line}" for line in _rows(table))
    yield ""
    yield "Summary:"
    for pair in comparison.pairs:
        yield f"  {heading(pair)}"
        yield from (f"    {line}" for line in tally(pair))
    yield ""
    yield from (f"Warning: {warning}." for warning in comparison.warnings)
    yield conclusion(comparison)


def _rows(table: Table) -> Iterator[str]:
    first, second = (max(len(row[column]) for row in table.rows) for column in (0, 1))
    for row in table.rows:
        if "old" in table.columns:
            yield f"{row[0]:<{first}}  {row[1]} -> {row[2]}"
        else:
            yield f"{row[0]:<{first}}  {row[1]:<{second}}  {row[2]}"
            yield from (f"    {why}" for why in row[3:] if why)
    if table.left_out:
        yield f"and {table.left_out} more; --all lists them"
