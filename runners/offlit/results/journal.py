"""A run, written down as it goes, so that neither an interrupt nor a full disk loses a job."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from offlit.engine.codec import decode
from offlit.engine.records import Record

_NOTES, _NOTES_OF_A_WHOLE_RUN = "journal.notes", "journal.notes-complete"


@dataclass(frozen=True)
class Journal:
    """A file for each worker, since appends to one file can interleave on NFS."""

    folder: Path

    def append(self, record: Record) -> None:
        _append(self.folder / f"journal-{os.getpid()}.jsonl", asdict(record))

    def read(self) -> list[Record]:
        paths = self.folder.glob("journal-*.jsonl")
        records = [decode(Record, entry) for path in paths for entry in _entries(path)]
        return sorted(records, key=lambda record: record.name)

    def note(self, keys: Mapping[str, Any]) -> None:
        """Keys of the results file. They are noted before the jobs run, while there is room."""
        _append(self.folder / _NOTES, keys)

    def mark_complete(self) -> None:
        """By a name, which takes no room on the disk."""
        (self.folder / _NOTES).rename(self.folder / _NOTES_OF_A_WHOLE_RUN)

    def read_notes(self) -> dict[str, Any]:
        """Empty if there are none."""
        complete = (self.folder / _NOTES_OF_A_WHOLE_RUN).is_file()
        path = self.folder / (_NOTES_OF_A_WHOLE_RUN if complete else _NOTES)
        keys: dict[str, Any] = {}
        tests: dict[str, Any] = {}
        for entry in _entries(path) if path.is_file() else ():
            tests |= entry.get("tests", {})
            keys |= entry
        return keys and keys | {"tests": tests, "complete": complete}

    def files(self) -> list[Path]:
        return list(self.folder.glob("journal[.-]*"))


def _append(path: Path, entry: Mapping[str, Any]) -> None:
    """On a fresh line, as a full disk may have cut the last one short."""
    with path.open("a", encoding="ascii") as file:
        file.write(f"\n{json.dumps(entry)}")


def _entries(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        for line in file:
            try:
                yield json.loads(line)
            except ValueError:
                continue
