"""The one writer of the files that users name. It replaces only a file of the same kind."""

import os
import re
import shlex
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.writing import Content, is_stream, write_atomically

_OPENING_BYTES = 64 << 10
_IN_MEMORY = Path("/dev/shm")


class CannotWrite(UsageError):
    pass


@dataclass(frozen=True)
class FileKind:
    name: str
    # Matches the start of each such file, from any version of offlit. None matches no file.
    opening: bytes | None

    def recognises(self, path: Path) -> bool:
        with path.open("rb") as file:
            start = file.read(_OPENING_BYTES).removeprefix(b"\xef\xbb\xbf")
        return self.opening is not None and re.match(self.opening, start) is not None


_FORMAT_FIRST = rb'\s*\{\s*"format"\s*:\s*\d+\s*,\s*'
RESULTS = FileKind("a results file", _FORMAT_FIRST + rb'"offlit"\s*:')
SHARD = FileKind("a shard", rb"(?s)" + _FORMAT_FIRST + rb'.*"shard"\s*:\s*\{')
MUTATION_RESULTS = FileKind(
    "a results file of `offlit mutate`", _FORMAT_FIRST + rb'"content"\s*:\s*"mutation"'
)
JUNIT = FileKind("JUnit XML", rb"(<\?xml[^>]*>)?\s*<testsuites\b")
LIT_JSON = FileKind("a JSON report of lit's", rb'\s*\{\s*"(__version__|traceEvents)"\s*:')
HTML_REPORT = FileKind(
    "an HTML report", rb'(?s)<!DOCTYPE html>.*<meta name="generator" content="offlit '
)
MARKDOWN_REPORT = FileKind(
    "a Markdown report",
    rb"# .*\s+(\*\*.*\*\*\s+)*(## Toolchains\s+\| column +\| (toolchain|version) |(?<=\*\*\n)\Z)",
)
BUG_REPORT = FileKind("a report of `offlit repro`", rb"### .*: OpenMP offload results\r?\n")
BUNDLE = FileKind("a bundle", rb"#!/usr/bin/env python3\n'offlit: error: this bundle ")
# Nothing tells one that offlit wrote from one that a person did.
SOURCE = FileKind("a program", None)


@dataclass(frozen=True)
class Output:
    path: Path
    kind: FileKind

    def write(self, content: Content) -> None:
        """Raises CannotWrite. Another file may have taken the name since the work began."""
        self.check()
        with self._reporting():
            write_atomically(self.path, content)

    def write_or_set_aside(self, content: str, work_folder: Path) -> None:
        """For the only copy of long work. Raises UsageError, which says where it is instead."""
        try:
            self.write(content)
        except CannotWrite as error:
            for folder in (work_folder / "results", Path(tempfile.gettempdir()), _IN_MEMORY):
                spare = folder / f"offlit-{uuid.uuid4().hex[:8]}-{self.path.name}"
                with suppress(CannotWrite):
                    Output(spare, self.kind).write(content)
                    copy = shlex.join(["cp", "-i", str(spare), str(self.path.absolute())])
                    advice = f"It is kept elsewhere; make room, and run: {copy}"
                    raise UsageError(f"{error}. {advice}") from None
            raise

    def check(self) -> None:
        """Makes its folder. Raises CannotWrite."""
        path = self.path
        with self._reporting():
            if path.is_dir():
                raise CannotWrite(f"{path} is a folder; name a file")
            if is_stream(path):
                return
            if path.exists() and path.stat().st_size and not self.kind.recognises(path):
                what = f"is not {self.kind.name}" if self.kind.opening else "exists"
                raise CannotWrite(f"{path} {what}, so it is not replaced; name another file")
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise CannotWrite(f"cannot write {self.path}: {error.strerror}") from None


def check_outputs(
    outputs: Iterable[tuple[Path | None, FileKind]], inputs: Iterable[Path | str | None] = ()
) -> None:
    """Refuses before the work what would fail after it, or lose a file. Raises CannotWrite.

    None stands for an option that was not given.
    """
    named = [Output(path, kind) for path, kind in outputs if path]
    files = [output.path for output in named if not is_stream(output.path)]
    sources = list(filter(None, inputs))
    for number, path in enumerate(files):
        if any(_is_same_file(path, source) for source in sources):
            raise CannotWrite(f"{path} is an input, so it is not replaced; name another file")
        if any(_is_same_file(path, other) for other in files[:number]):
            raise CannotWrite(f"{path} is named for two outputs; give each its own file")
    for output in named:
        output.check()


def _is_same_file(one: Path, other: Path | str) -> bool:
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return os.path.realpath(one) == os.path.realpath(other)
