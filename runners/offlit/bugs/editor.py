"""Changes a file of expectations, and keeps every byte that it need not touch."""

import codecs
import os
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

import tomlkit

from offlit.base.errors import MAX_INPUT_BYTES, UsageError, read_input
from offlit.base.terminal import printable
from offlit.base.toml_file import Table
from offlit.base.writing import write_atomically

# The keys of an [[expect]] entry, in the order in which they are written.
Entry = Mapping[str, str | Sequence[str]]


def append_expectation(path: Path, entry: Entry) -> None:
    """Adds one [[expect]] entry at the end, atomically. Makes the file if there is none."""
    file = ExpectationsFile(path)
    file.append(entry)
    file.save()


class ExpectationsFile:
    """Entries keep the numbers that they have in the file as it was read, from 0."""

    def __init__(self, path: Path, heading_if_new: str = "") -> None:
        self.path = path
        self._stored = self._read()
        data = self._stored or b""
        top = Table.parse(path, data)
        self._bom = "\ufeff" if data.startswith(codecs.BOM_UTF8) else ""
        self._newline = "\r\n" if b"\r\n" in data else "\n"
        self.original = data.decode("utf-8-sig")
        self.tables = top.tables("expect")
        self._appended: list[str] = []
        self._start = self.original or heading_if_new
        # For each entry, its own text, and the blank lines and comments that lead to the next.
        self._blocks: list[tuple[str, str]] = []
        if "expect" in top.values:
            self._split(top)

    def text(self) -> str:
        text = self._start + "".join(body + gap for body, gap in self._blocks)
        for entry in self._appended:
            if text and not text.endswith(self._newline * 2):
                text += self._newline * (1 if text.endswith("\n") else 2)
            text += entry
        return text

    def table(self) -> Table:
        """The file as it would be saved."""
        data = (self._bom + self.text()).encode()
        if len(data) > MAX_INPUT_BYTES:
            raise UsageError(f"{self.path}: would outgrow the limit of {MAX_INPUT_BYTES >> 20} MiB")
        return Table.parse(self.path, data)

    def append(self, entry: Entry) -> None:
        lines = [
            f"{key} = {tomlkit.item(_plain(value)).as_string()}" for key, value in entry.items()
        ]
        self._appended.append(self._newline.join(["[[expect]]", *lines, ""]))

    def update(self, number: int, values: Mapping[str, str | Sequence[str] | None]) -> None:
        """None removes a key, but not the comment beside it."""
        body, gap = self._blocks[number]
        document = tomlkit.parse(body.replace("\r\n", "\n").rstrip("\n") + "\n")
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
        self._blocks[number] = (document.as_string().replace("\n", self._newline), gap)

    def has_comments(self, number: int) -> bool:
        """Within the entry, or on the line above it."""
        body = self._blocks[number][0]
        before = "".join(self._blocks[number - 1]) if number else self._start
        line_above = before.removesuffix("\n").rpartition("\n")[2]
        in_values = repr(self.tables[number].values).count("#")
        return line_above.lstrip().startswith("#") or body.count("#") > in_values

    def remove(self, number: int) -> None:
        self._blocks[number] = ("", self._blocks[number][1].lstrip("\r\n"))

    def comment_out(self, number: int, why: str) -> None:
        body, gap = self._blocks[number]
        lines = [why, *(line.rstrip("\r") for line in body.removesuffix("\n").split("\n"))]
        self._blocks[number] = ("".join(f"# {line}{self._newline}" for line in lines), gap)

    def save(self) -> None:
        """Atomic: a reader sees the old file or the whole new one."""
        self.table()
        if self._read() != self._stored:
            raise UsageError(
                f"{self.path} has changed meanwhile, so nothing was written; try again"
            )
        text = self._bom + self.text()
        try:
            self.path.resolve().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, text)
        except OSError as error:
            raise UsageError(f"{self.path}: cannot be written: {error.strerror}") from None
        self._stored = text.encode()

    def _read(self) -> bytes | None:
        if not os.path.exists(self.path):
            return None
        if not self.path.is_file():
            raise UsageError(f"{self.path}: is not an ordinary file")
        return read_input(self.path)

    def _split(self, top: Table) -> None:
        lines = [f"{line}\n" for line in top.lines[:-1]] + top.lines[-1:]
        starts = [table.line - 1 for table in self.tables]
        if not starts or not all(lines[start].lstrip().startswith("[[") for start in starts):
            raise top.error("expect", "to be edited, each entry must start with [[expect]]")
        self._start = "".join(lines[: starts[0]])
        for table, start, end in zip(self.tables, starts, [*starts[1:], len(lines)], strict=True):
            last = end
            while last > start and lines[last - 1].strip()[:1] in ("", "#"):
                last -= 1
            # The last lines of a long string may look like comments.
            while not _holds_entry("".join(lines[start:last]), table):
                if (last := last + 1) > end:
                    raise table.error(None, "cannot tell where this entry ends, to edit the file")
            self._blocks.append(("".join(lines[start:last]), "".join(lines[last:end])))


def _holds_entry(text: str, table: Table) -> bool:
    try:
        return tomllib.loads(text) == {"expect": [table.values]}
    except tomllib.TOMLDecodeError:
        return False


def _plain(value: str | Sequence[str]) -> str | list[str]:
    """tomlkit may spell ESC as \\e, which tomllib refuses."""
    return printable(str(value)) if isinstance(value, str) else [printable(str(v)) for v in value]
