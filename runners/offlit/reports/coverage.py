"""The coverage table, and the tests that nothing confirms, as Markdown. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from offlit.base.document import (
    Block,
    Bullets,
    Heading,
    OwnMarkdown,
    Paragraph,
    Rows,
    as_markdown_page,
)
from offlit.results.read import ResultsFile
from offlit.source.languages import Language
from offlit.suite.features import Area, Feature
from offlit.suite.header import Test
from offlit.verdicts.kinds import FAULTS, Verdict

_COLUMNS = (Language.CXX, Language.C, Language.FORTRAN)
_LABELS = [language.label for language in _COLUMNS]


def coverage_page(areas: Sequence[Area], tests: Sequence[Test]) -> str:
    counts = Counter((name, test.language) for test in tests for name in set(test.covers))
    features = sum(len(area.features) for area in areas)
    parts: list[Block] = [
        Heading("Coverage", level=1),
        OwnMarkdown(
            f"`offlit coverage` makes this page from the headers of {len(tests)} tests, which "
            f"cover {features} features. A cell counts tests. A dash means that the feature "
            "does not apply to the language. `-Dfeature=NAME` runs the tests of a feature or an "
            "area."
        ),
        Rows([["area", *_LABELS, "about"], *_area_rows(areas, tests)]),
    ]
    for area in areas:
        rows = [_feature_row(feature, counts) for feature in area.features]
        parts += [
            Heading(area.title, level=2),
            Rows([["name", "OpenMP", *_LABELS, "feature"], *rows]),
        ]
    return as_markdown_page(parts)


def _area_rows(areas: Sequence[Area], tests: Sequence[Test]) -> Iterable[list[str]]:
    counts = Counter((test.name.partition("/")[0], test.language) for test in tests)
    for area in areas:
        numbers = (str(counts[area.name, language]) for language in _COLUMNS)
        yield [area.name, *numbers, area.about.replace("`", "")]
    yield ["all", *(str(sum(test.language is each for test in tests)) for each in _COLUMNS), ""]


def _feature_row(feature: Feature, counts: Counter[tuple[str, Language]]) -> list[str]:
    cells = (
        str(counts[feature.name, language]) if language in feature.languages else "-"
        for language in _COLUMNS
    )
    return [feature.name, feature.openmp, *cells, feature.title.replace("`", "")]


def unconfirmed_page(runs: Sequence[ResultsFile]) -> str:
    verdicts: dict[str, set[Verdict]] = defaultdict(set)
    for run in runs:
        for result in run.results:
            verdicts[result.test].add(result.verdict)
    pairs = sorted({f"{each.toolchain} on {each.device}" for run in runs for each in run.results})
    rows = [
        [test, ", ".join(sorted(seen & FAULTS or seen))]
        for test, seen in sorted(verdicts.items())
        if Verdict.PASS not in seen
    ]
    parts: list[Block] = [
        Heading("Unconfirmed tests", level=1),
        Paragraph(f"{len(rows)} of {len(verdicts)} tests pass with none of these:"),
        Bullets(pairs),
    ]
    if rows:
        parts += [
            OwnMarkdown(
                "Nothing confirms them. They rest on a reading of the specification alone. If one "
                "fails with a compiler that has the feature, suspect the test first."
            ),
            Rows([["test", "verdicts"], *rows]),
        ]
    return as_markdown_page(parts)
