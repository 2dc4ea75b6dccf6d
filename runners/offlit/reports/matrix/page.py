"""Writes the HTML page.

All that comes from a results file is stored as base64 of deflated JSON, so none of it is ever
parsed as markup. The index is unpacked when the page opens. Whole results and sources lie in
small chunks, and only the chunk behind an opened cell is unpacked.
"""

import base64
import hashlib
import html
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import count, starmap
from string import Template
from typing import Any

import msgspec

from offlit import __version__
from offlit.base.parallel import open_pool
from offlit.base.terminal import printable
from offlit.reports.matrix.clauses import clause_tables
from offlit.reports.matrix.matrix import Matrix
from offlit.reports.matrix.vocabulary import VERDICTS
from offlit.verdicts.kinds import Outcome

_Numbering = defaultdict[str, int]

_CHUNK = 256
_THREADS = 2
# They become one module, so a file may use the names of any other.
_SCRIPTS = (
    "elements.js",
    "data.js",
    "state.js",
    "selection.js",
    "controls.js",
    "cells.js",
    "tables.js",
    "runs.js",
    "evidence.js",
    "panel.js",
    "keyboard.js",
    "main.js",
)


def _numbering() -> _Numbering:
    """Stores each distinct text once: looking one up gives it the next number."""
    return defaultdict(count().__next__)


def html_page(matrix: Matrix, title: str) -> str:
    style = _asset("page.css")
    script = "\n".join(map(_asset, _SCRIPTS))
    return Template(_asset("page.html")).substitute(
        title=html.escape(printable(title)),
        version=__version__,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data="".join(_blocks(matrix)),
    )


def _blocks(matrix: Matrix) -> list[str]:
    """Deflating is most of the work, and needs no GIL."""
    with open_pool(_THREADS) as pool:
        results = [
            pool.submit(_block, name, chunk)
            for number, column in enumerate(matrix.columns)
            for name, chunk in _chunks(f"results-{number}", column.results)
        ]
        sources = _numbering()
        return [
            _block("index", _index(matrix, sources)),
            *starmap(_block, _chunks("sources", list(sources))),
            *(block.result() for block in results),
        ]


def _index(matrix: Matrix, sources: _Numbering) -> dict[str, Any]:
    row_of = {row.test: number for number, row in enumerate(matrix.rows)}
    verdict_number = {verdict: number for number, verdict in enumerate(VERDICTS)}
    outcome_number = {outcome: number for number, outcome in enumerate(Outcome)}
    texts = _numbering()
    columns = [
        vars(column)
        | {
            "results": {
                "row": [row_of[result.test] for result in column.results],
                "opt": [texts[result.opt] for result in column.results],
                "verdict": [verdict_number[result.verdict] for result in column.results],
                "outcome": [outcome_number[result.outcome] for result in column.results],
                "message": [texts[result.message] for result in column.results],
                "reason": [
                    texts[result.expectation.reason if result.expectation else ""]
                    for result in column.results
                ],
            }
        }
        for column in matrix.columns
    ]
    files = [
        {
            "name": name,
            "header": file.header,
            "tests": [
                (test, {"rule": info.rule, "reports": info.reports, "source": sources[info.source]})
                for test, info in file.tests.items()
            ],
        }
        for name, file in zip(matrix.file_names, matrix.files, strict=True)
    ]
    return {
        "chunk": _CHUNK,
        "caveats": matrix.caveats(),
        "verdicts": [
            {"name": verdict, "tone": tone, "meaning": meaning}
            for verdict, (tone, meaning) in VERDICTS.items()
        ],
        "outcomes": list(Outcome),
        "files": files,
        "columns": columns,
        "rows": matrix.rows,
        "clauses": list(clause_tables(matrix.rows).items()),
        "texts": list(texts),
    }


def _chunks(series: str, items: Sequence[object]) -> Iterator[tuple[str, Sequence[object]]]:
    for start in range(0, len(items), _CHUNK):
        yield f"{series}-{start // _CHUNK}", items[start : start + _CHUNK]


def _block(name: str, value: object) -> str:
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(value), level=1)).decode()
    return f'<script type="application/octet-stream" id="{name}">{packed}</script>\n'


def _asset(name: str) -> str:
    return (resources.files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
