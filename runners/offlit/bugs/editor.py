"""Changes a file of expectations, and keeps the comments and the layout of the rest."""

import codecs
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import tomlkit
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from offlit.base.errors import MAX_INPUT_BYTES, UsageError, read_input
from offlit.base.terminal import printable
from offlit.base.toml_file import Table
from offlit.base.writing import write_atomically
from offlit.bugs.entries import Entry


@dataclass
class _EntryText:
    own: str
    # The blank lines and comments after it. tomlkit counts them in, but they lead to the next.
    gap: str

    @classmethod
    def of(cls, table: items.Table) -> "_EntryText":
        around = table.trivia
        header = f"{around.indent}[[{table.display_name}]]{around.comment_ws}{around.comment}"
        keyless = takewhile(lambda pair: pair[0] is None, reversed(table.value.body))
        gap = "".join(item.as_string() for _, item in reversed(list(keyless)))
        return cls(header + around.trail + table.as_string().removesuffix(gap), gap)


class ExpectationsFile:
    """Entries keep the numbers that they have in the file as it was read, from 0."""

    def __init__(self, path: Path, heading_if_new: str = "") -> None:
        self.path = path
        self._stored = self._read()
        top = Table.parse(path, self._stored)
        self._tables = top.tables("expect")
        text = self._stored.decode("utf-8-sig").replace("\r\n", "\n")
        self.original = text and text.removesuffix("\n") + "\n"
        try:
            parsed = tomlkit.parse(self.original).get("expect", items.AoT([]))
        except TOMLKitError as error:
            raise UsageError(f"{path}: cannot be edited: {error}") from None
        if not isinstance(parsed, items.AoT):
            raise top.error("expect", "to be edited, each entry must start with [[expect]]")
        self._entries = [*map(_EntryText.of, parsed)]
        if not self.original.endswith(entries := self._text_of_entries()):
            raise top.error("expect", "to be edited, the file must end with its [[expect]] entries")
        self._start = self.original.removesuffix(entries) if text else heading_if_new
        self._appended: list[str] = []

    def text(self) -> str:
        text = self._start + self._text_of_entries()
        for entry in self._appended:
            text += f"\n{entry}" if text and not text.endswith("\n\n") else entry
        return text

    def table(self) -> Table:
        """The file as it would be saved."""
        data = self._encoded()
        if len(data) > MAX_INPUT_BYTES:
            raise UsageError(f"{self.path}: would outgrow the limit of {MAX_INPUT_BYTES >> 20} MiB")
        return Table.parse(self.path, data)

    def append(self, entry: Entry) -> None:
        values = {key: _plain(value) for key, value in entry.items()}
        self._appended.append(tomlkit.dumps({"expect": [values]}))

    def update(self, number: int, values: Mapping[str, str | Sequence[str] | None]) -> None:
        """None removes a key, but not the comment beside it."""
        document = tomlkit.parse(self._entries[number].own)
        table = document["expect"][0]
        for key, value in values.items():
            old_lines = table.item(key).as_string().split("\n") if key in table else []
            # A new value inherits the comment after the old one, but not those inside it.
            comments = [line.strip() for line in old_lines[:-1] if "#" in line]
            if value is not None:
                table[key] = _plain(value)
            elif key in table:
                comments += filter(None, [table.item(key).trivia.comment.lstrip("# ")])
                del table[key]
            for comment in comments:
                table.add(tomlkit.comment(f"{key}: {comment}"))
        self._entries[number].own = document.as_string()

    def has_comments(self, number: int) -> bool:
        """Within the entry, or on the line above it."""
        before = self._entries[number - 1].gap if number else self._start
        line_above = before.removesuffix("\n").rpartition("\n")[2]
        in_values = repr(self._tables[number].values).count("#")
        within = self._entries[number].own.count("#") > in_values
        return within or line_above.lstrip().startswith("#")

    def remove(self, number: int) -> None:
        self._entries[number] = _EntryText("", self._entries[number].gap.lstrip("\n"))

    def comment_out(self, number: int, why: str) -> None:
        entry = self._entries[number]
        entry.own = "".join(f"# {line}\n" for line in [why, *entry.own.split("\n")[:-1]])

    def save(self) -> None:
        """Atomic: a reader sees the old file or the whole new one."""
        self.table()
        if self._read() != self._stored:
            raise UsageError(
                f"{self.path} has changed meanwhile, so nothing was written; try again"
            )
        try:
            self.path.resolve().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, self._encoded())
        except OSError as error:
            raise UsageError(f"{self.path}: cannot be written: {error.strerror}") from None

    def _text_of_entries(self) -> str:
        return "".join(entry.own + entry.gap for entry in self._entries)

    def _encoded(self) -> bytes:
        """As the file was saved before, or a site's version control would show every line."""
        text = self.text().replace("\n", "\r\n" if b"\r\n" in self._stored else "\n")
        return text.encode("utf-8-sig" if self._stored.startswith(codecs.BOM_UTF8) else "utf-8")

    def _read(self) -> bytes:
        if not os.path.exists(self.path):
            return b""
        if not self.path.is_file():
            raise UsageError(f"{self.path}: is not an ordinary file")
        return read_input(self.path)


def _plain(value: str | Sequence[str]) -> str | list[str]:
    """tomlkit may spell ESC as \\e, which tomllib refuses."""
    return printable(str(value)) if isinstance(value, str) else [printable(str(v)) for v in value]
