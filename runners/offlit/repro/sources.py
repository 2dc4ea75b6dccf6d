"""Reads the files of someone's program."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from offlit.base.errors import UsageError, read_input
from offlit.source.languages import Language, language_of
from offlit.suite.recipe import Source

MAX_FILES = 200
# What compilers take, beyond the suite's own extensions.
_MORE_EXTENSIONS = {
    **dict.fromkeys((".c++", ".cp"), Language.CXX),
    **dict.fromkeys((".f", ".for", ".ftn", ".f95", ".f03", ".f08"), Language.FORTRAN),
}
_HEADER_EXTENSIONS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp")
_LOCAL_INCLUDE = re.compile(r"""^[ \t]*\#?[ \t]*include[ \t]*["'<]([^"'>\n]+)""", re.I | re.M)


@dataclass(frozen=True)
class Files:
    sources: tuple[Source, ...]
    # The sources, and the program's own headers.
    texts: dict[Path, str]


def read_files(paths: Sequence[Path], include_folders: Sequence[Path]) -> Files:
    if len(paths) > MAX_FILES:
        raise UsageError(f"{len(paths)} files are more than the limit of {MAX_FILES}")
    texts, sources = {}, []
    for path in dict.fromkeys(paths):
        texts[path.absolute()] = _read_text(path)
        if language := language_of(path) or _MORE_EXTENSIONS.get(path.suffix.lower()):
            sources.append(Source(path.absolute(), language))
        elif path.suffix.lower() not in _HEADER_EXTENSIONS:
            raise UsageError(
                f"{path}: is no C, C++ or Fortran source by its name (.c, .cpp, .cc, .cxx, .f90, "
                ".f and the like); libraries go into --link-flags, and input into --data"
            )
    if not sources:
        raise UsageError("name a source file; these are only headers")
    _add_included(texts, include_folders)
    return Files(tuple(sources), texts)


def read_file(path: Path) -> bytes:
    # Opening a named pipe would wait for ever.
    if path.exists() and not path.is_file():
        raise UsageError(f"{path}: is {'a folder' if path.is_dir() else 'no ordinary file'}")
    return read_input(path)


def _read_text(path: Path) -> str:
    return read_file(path).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _add_included(texts: dict[Path, str], include_folders: Sequence[Path]) -> None:
    """Only from the program's own folders: a library's headers are no part of a report."""
    own = [Path.cwd().resolve(), *(path.parent.resolve() for path in texts)]
    known = {path.resolve() for path in texts}
    waiting = list(texts)
    while waiting and len(texts) < MAX_FILES:
        including = waiting.pop()
        for name in _LOCAL_INCLUDE.findall(texts[including]):
            candidates = (folder / name for folder in (including.parent, *include_folders))
            header = next((path.resolve() for path in candidates if os.path.isfile(path)), None)
            if header and header not in known and any(map(header.is_relative_to, own)):
                known.add(header)
                texts[header] = _read_text(header)
                waiting.append(header)
