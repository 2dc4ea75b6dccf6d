"""Typed reading of TOML tables, with errors that name the file and the line."""

import re
import tomllib
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from offlit.base.errors import UsageError, read_input, unknown

T = TypeVar("T")

# tomllib takes quadratic time and memory over the parts of a key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){100}""")
# What a web page or a word processor puts in place of spaces and quotes.
_LOOKS_LIKE_SYNTAX = re.compile(r"[\xa0\u2000-\u200b\u202f\u2018\u2019\u201c\u201d]")
_TOO_DEEP = "is nested too deeply"


class _BeyondLimit(Exception):
    pass


def _parse(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise _BeyondLimit(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError:
        raise _BeyondLimit(_TOO_DEEP) from None
    except ValueError:
        raise _BeyondLimit("has a number with too many digits") from None


def _is_beyond_limit(lines: list[str]) -> bool:
    """tomllib does not say where it gave up, so the first lines are tried by themselves."""
    try:
        with suppress(tomllib.TOMLDecodeError):
            _parse("\n".join(lines))
    except _BeyondLimit:
        return True
    return False


@dataclass(frozen=True)
class Table:
    path: Path
    lines: list[str]
    line: int
    values: Mapping[str, Any]

    @classmethod
    def load(cls, path: Path) -> "Table":
        return cls.parse(path, read_input(path))

    @classmethod
    def parse(cls, path: Path, data: bytes) -> "Table":
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise UsageError(f"{path}:{line}: is not UTF-8; save it as UTF-8 text") from None
        lines = text.split("\n")
        try:
            return cls(path, lines, 1, _parse(text))
        except tomllib.TOMLDecodeError as error:
            position = re.search(r"at line (\d+)", str(error))
            line = int(position[1]) if position else text.rstrip().count("\n") + 1
            odd = _LOOKS_LIKE_SYNTAX.search(lines[line - 1])
            hint = f"; the line has a {unicodedata.name(odd[0]).lower()}" if odd else ""
            raise UsageError(f"{path}:{line}: is not valid TOML: {error}{hint}") from None
        except _BeyondLimit as error:
            line = bisect_left(range(len(lines)), True, key=lambda n: _is_beyond_limit(lines[:n]))
            raise UsageError(f"{path}:{line}: {error}") from None

    def line_of(self, key: str) -> int:
        """tomllib keeps no positions, so find the key's first use from this table's start."""
        name = rf"""["']?{re.escape(key)}["']?"""
        use = re.compile(
            rf"^\s*\[+(?:[^\]]*\.)?\s*{name}\s*[.\]]|^(?:[^#]*[{{,.])?\s*{name}\s*[=.]"
        )
        numbers = range(self.line, len(self.lines) + 1)
        return next((number for number in numbers if use.search(self.lines[number - 1])), self.line)

    def where(self, key: str | None = None) -> str:
        return f"{self.path}:{self.line_of(key) if key else self.line}"

    def error(self, key: str | None, message: str) -> UsageError:
        return UsageError(f"{self.where(key)}: {message}")

    def check_keys(self, valid: Iterable[str], required: Iterable[str] = ()) -> None:
        choices = list(valid)
        for key in self.values:
            if key not in choices:
                raise self.error(key, unknown("key", key, choices))
        for key in required:
            if not self.values.get(key):
                raise self.error(None, f"the key '{key}' is missing or empty")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise self.error(key, f"'{key}' must be a string in quotes")
        return value.strip()

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise self.error(key, f"'{key}' must be true or false, without quotes")
        return value

    def words(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise self.error(key, f"""'{key}' must be a list of strings, such as ["a", "b"]""")
        return tuple(value)

    def one_or_more(self, key: str, parse: Callable[[str], T]) -> tuple[T, ...]:
        """A string or a list of strings, each through a parser that raises ValueError."""
        value = self.values.get(key)
        if value is None:
            return ()
        items = value if isinstance(value, list) else [value]
        if not items or not all(isinstance(item, str) for item in items):
            raise self.error(key, f"'{key}' must be a string in quotes, or a list of them")
        if not all(items):
            raise self.error(key, f"'{key}' is empty")
        try:
            return tuple(parse(item) for item in items)
        except ValueError as error:
            raise self.error(key, str(error)) from None

    def table(self, key: str) -> "Table":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.error(key, f"'{key}' must be a table")
        return Table(self.path, self.lines, self.line_of(key), value)

    def tables(self, key: str) -> list["Table"]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise self.error(key, f"each entry must start with [[{key}]]")
        header = re.compile(rf"\s*\[\[\s*{re.escape(key)}\s*\]\]")
        starts = [number for number, line in enumerate(self.lines, 1) if header.match(line)]
        if len(starts) != len(value):
            starts = [self.line_of(key)] * len(value)
        return [
            Table(self.path, self.lines, start, item)
            for start, item in zip(starts, value, strict=True)
        ]
