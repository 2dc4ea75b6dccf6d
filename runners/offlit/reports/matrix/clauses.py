"""Tables of clause x kind of variable, read from test names of the form [CONTEXT_]CLAUSE_KIND."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from offlit.reports.matrix.matrix import Row

# The spellings that a user chooses between, each older one before its successor.
CLAUSES = ("use_device_ptr", "use_device_addr", "is_device_ptr", "has_device_addr")
_NAME = re.compile(rf"(?:(.+)_)?({'|'.join(CLAUSES)})_(.+)\.\w+", re.DOTALL)
# Underscores stand for spaces, except in a name from the language.
_SPELLINGS = {"c_ptr": "c_ptr"}


@dataclass(frozen=True)
class ClauseRow:
    language: str
    kind: str
    clause: str
    test: str


def clause_tables(rows: Iterable[Row]) -> dict[str, list[ClauseRow]]:
    """By title: one table for each folder and context."""
    tables: defaultdict[str, list[ClauseRow]] = defaultdict(list)
    for row in rows:
        if match := _NAME.fullmatch(row.test.rpartition("/")[2]):
            context, clause, kind = match.groups(default="")
            title = f"{row.feature}: {_words(context)}" if context else row.feature
            tables[title].append(ClauseRow(row.language, _words(kind), clause, row.test))
    for table in tables.values():
        table.sort(key=lambda row: (row.language, row.kind, CLAUSES.index(row.clause)))
    return dict(tables)


def _words(part: str) -> str:
    return _SPELLINGS.get(part) or part.replace("_", " ")
