"""A comparison for a merge request or a CI job's page. The conclusion comes first."""

from collections.abc import Iterator

from offlit.base.markup import markdown_table, markdown_text
from offlit.reports.compare.comparison import Comparison
from offlit.reports.compare.outline import conclusion, heading, sections, tally


def as_markdown(comparison: Comparison, in_full: bool) -> str:
    return "\n\n".join(_blocks(comparison, in_full)) + "\n"


def _blocks(comparison: Comparison, in_full: bool) -> Iterator[str]:
    paths = dict.fromkeys(str(file.path) for file in (comparison.old, comparison.new))
    yield f"## offlit: {markdown_text(' against '.join(paths))}"
    yield f"**{conclusion(comparison)}**"
    yield from (f"> **Warning:** {markdown_text(warning)}." for warning in comparison.warnings)
    for pair in comparison.pairs:
        counts = (f"  - {markdown_text(line)}" for line in tally(pair))
        yield "\n".join([f"- **{markdown_text(heading(pair))}**", *counts])
    for section in sections(comparison, in_full):
        yield f"### {section.title}"
        if not section.tables:
            yield "None."
        for table in section.tables:
            if table.subject:
                yield f"**{markdown_text(table.subject)}**"
            yield markdown_table([table.columns, *table.rows])
            if table.left_out:
                yield f"And {table.left_out} more; `--all` lists them."
