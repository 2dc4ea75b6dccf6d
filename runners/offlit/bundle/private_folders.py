"""Keeps the folders that name a bundle's maker out of its programs and libraries."""

import mmap
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from offlit.engine.privacy.identity import homes, user_names
from offlit.engine.privacy.shell_values import ShellValues
from offlit.source.languages import Language
from offlit.toolchains.families.gcc import Gcc
from offlit.toolchains.families.llvm import Llvm
from offlit.toolchains.toolchain import Target

# A home may be one of these, as in a container. They name nobody, and programs rely on them.
_SYSTEM_FOLDER = re.compile(
    r"/?|/(tmp|var|var/tmp|opt|etc|run|dev.*|proc.*|(usr|s?bin|lib\d*)(/.*)?)"
)
_PATH = re.compile(r"/[^:,=]*")
_NAME_CHARACTER = re.compile(rb"[\w.-]")
# PTX spells a string as a list of numbers.
_PTX_SEPARATORS = (",", ", ")


class PrivateFolders:
    """The home, folders named for the user, and those that offlit.toml took from the shell."""

    def __init__(self, words: Iterable[str], values: ShellValues) -> None:
        """`words` are the paths and flags that builds and runs use."""
        # Each folder, and how the far side spells its own.
        self._templates = {
            value.rstrip("/"): mask
            for value, mask in values.masks.items()
            if os.path.isabs(value) and not _SYSTEM_FOLDER.fullmatch(value.rstrip("/"))
        }
        for path in {path for word in words for path in _PATH.findall(word)}:
            for spelling in (path, os.path.realpath(path)):
                self._templates.update(_named_for_user(spelling))
        own = (home for home in homes() if not _is_shared(home))
        self._templates.update(dict.fromkeys(own, "${HOME}"))
        self._folders = sorted(self._templates, key=len, reverse=True)
        names = "|".join(map(re.escape, self._folders)) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w.])((?:-[A-Za-z]+)?)({names})(?![\w.-])")

    def named_in(self, text: str) -> str | None:
        match = self._pattern.search(text)
        return match[2] if match else None

    def named_in_file(self, path: Path) -> str | None:
        if not path.stat().st_size:
            return None
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as image:
            return next((f for f in self._folders if list(_places(image, os.fsencode(f)))), None)

    def hide(self, text: str) -> str:
        return self._pattern.sub(lambda match: match[1] + _stand_in(match[2]), text)

    def as_template(self, text: str, *, is_template: bool = False) -> str:
        """For string.Template, with which the far side puts in its own folders."""
        pieces = self._pattern.split(text)
        for number, piece in enumerate(pieces):
            if number % 3 == 2:
                pieces[number] = self._templates[piece]
            elif not is_template:
                pieces[number] = piece.replace("$", "$$")
        return "".join(pieces)

    def hidden_from_compiler(self, target: Target) -> Target:
        """__FILE__ is then the same in the reference's output as in the program's."""
        toolchain, settings = target.toolchain, target.toolchain.settings
        if not isinstance(toolchain.family, Gcc | Llvm):
            return target
        # A folder with an equals sign cannot be spelt in this flag.
        maps = [f"-ffile-prefix-map={f}/={_stand_in(f)}/" for f in self._folders if "=" not in f]
        flags = {
            language: (*settings.language_flags.get(language, ()), *maps)
            for language in (Language.C, Language.CXX)
        }
        settings = replace(settings, language_flags={**settings.language_flags, **flags})
        return replace(target, toolchain=replace(toolchain, settings=settings))

    def blot_out(self, path: Path) -> None:
        """In place and at the same length, so that no offset in a program moves."""
        with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as image:
            for folder in self._folders:
                old, new = os.fsencode(folder), os.fsencode(_stand_in(folder))
                for place in _places(image, old):
                    image[place : place + len(old)] = new
                for separator in _PTX_SEPARATORS:
                    before, after = (
                        separator.join(map(str, b + b"/")).encode() for b in (old, new)
                    )
                    for place in _occurrences(image, before):
                        image[place : place + len(before)] = after


def _is_shared(home: str) -> bool:
    """A home below /usr is still someone's."""
    return bool(_SYSTEM_FOLDER.fullmatch(home)) and not any(_named_for_user(home))


def _named_for_user(path: str) -> Iterator[tuple[str, str]]:
    """As far as the last folder with the user's name in it."""
    for name in user_names():
        word = rf"(?<![^\W_]){re.escape(name)}(?![^\W_])"
        match = re.match(rf"(?s).*{word}[^/]*", path)
        if match and os.path.isdir(match[0]) and not _is_systems_own(match[0]):
            yield match[0], re.sub(word, "${USER}", match[0].replace("$", "$$"))


def _is_systems_own(folder: str) -> bool:
    """For a user called gcc or llvm."""
    return bool(_SYSTEM_FOLDER.fullmatch(folder)) and os.stat(folder).st_uid == 0


def _stand_in(folder: str) -> str:
    """Each byte's number keeps its count of digits, for the sake of PTX."""
    return "".join("/" if b == ord("/") else "x" if b > 99 else "X" for b in os.fsencode(folder))


def _places(image: mmap.mmap, folder: bytes) -> Iterator[int]:
    for place in _occurrences(image, folder):
        end = place + len(folder)
        # A home such as /me is not meant by /usr/me. Before a longer path, any byte may stand.
        before = image[max(place - 2, 0) : place]
        is_tail = folder.count(b"/") == 1 and re.fullmatch(rb"[\w.]{2}", before)
        if not (is_tail or _NAME_CHARACTER.match(image[end : end + 1])):
            yield place


def _occurrences(image: mmap.mmap, text: bytes) -> Iterator[int]:
    place = -1
    while (place := image.find(text, place + 1)) >= 0:
        yield place
