"""The files of a test, and which of their statements run on the device."""

import hashlib
import os.path
import re
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from offlit.base.errors import read_input
from offlit.source.brackets import names_in, squeezed
from offlit.source.languages import Language, language_of
from offlit.source.outline import Function, Outline
from offlit.suite.header import Test

_INCLUDE = re.compile(r"""^[ \t]*#?[ \t]*include[ \t]*["']([^"'\n]+)["']""", re.M | re.I)
_KEYWORD = re.compile(r"^[ \t/*!]+(?!COVERS|RULE|REPORT|CHECK)([A-Z][A-Z-]+):(.*)", re.MULTILINE)
# No statement names these where it calls them.
_CALLED_WITHOUT_A_NAME = ("", "operator")


class Sources:
    """Raises UsageError for a file that cannot be read."""

    def __init__(self, test: Test) -> None:
        self.test = test
        macros = {"_OPENMP": True, test.refused_with: False}
        found: dict[Path, Outline] = {}
        waiting = [(each.path, each.language) for each in reversed(test.sources)]
        while waiting:
            path, language = waiting.pop(0)
            if (path := Path(os.path.normpath(path))) not in found:
                text = read_input(path).decode(errors="surrogateescape")
                name = os.path.relpath(path, test.path.parent)
                found[path] = Outline(name, text, language, macros)
                waiting += _included(path, text, language)
        # The test's own file is first.
        self.outlines = list(found.values())
        self._on_device: set[tuple[str, int]] = set()
        self._find_device_code()

    def is_on_device(self, outline: Outline, index: int) -> bool:
        return (outline.name, index) in self._on_device

    def digest(self) -> str:
        """Of all that decides a verdict. Comments, layout and COVERS do not."""
        texts = [
            (outline.name, squeezed(statement.text))
            for outline in self.outlines
            for statement in outline.everything
        ]
        # A formatter sorts the includes.
        code = sorted(texts, key=lambda each: each if each[1].startswith("#include") else ())
        keywords = [(name, value.strip()) for name, value in _KEYWORD.findall(self.test.text)]
        facts = (keywords, [astuple(check) for check in self.test.checks], code)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]

    def _find_device_code(self) -> None:
        named = set(_CALLED_WITHOUT_A_NAME)
        uncalled: list[tuple[Outline, Function]] = []

        def add(outline: Outline, reach: range) -> None:
            for index in reach:
                self._on_device.add((outline.name, index))
                named.update(re.findall(r"\w+", outline.text_at(index).lower()))

        for outline in self.outlines:
            regions = [index for index, each in outline.directives.items() if each.may_offload]
            hosts = [f for f in outline.functions if any(index in f.reach for index in regions)]
            uncalled += [(outline, f) for f in outline.functions if f not in hosts]
            for index in regions:
                add(outline, outline.reach(index))
            for index, directive in outline.directives.items():
                if "declare" in directive.words and "mapper" not in directive.words:
                    named |= names_in(directive.text) | _declared_by(outline, index)
        while called := [pair for pair in uncalled if pair[1].name in named - {"main"}]:
            for outline, function in called:
                add(outline, function.reach)
                uncalled.remove((outline, function))


def _declared_by(outline: Outline, index: int) -> set[str]:
    """The functions in a `declare target` block, or the Fortran procedure that holds one."""
    holder = outline.function_of(index)
    inside = (each for each in outline.functions if each.reach.start in outline.reach(index))
    return {each.name for each in (*inside, holder) if each}


def _included(path: Path, text: str, language: Language) -> Iterator[tuple[Path, Language]]:
    for name in _INCLUDE.findall(text):
        if (file := path.parent / name).is_file():
            yield file, language_of(file) or language
