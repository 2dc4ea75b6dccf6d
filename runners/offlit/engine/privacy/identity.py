"""Takes out of a report or a bundle what would name its author or their machine."""

import getpass
import os
import pwd
import re
import socket
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from offlit.engine.privacy.free_text import with_cuts_undone
from offlit.engine.privacy.shell_values import ShellValues
from offlit.source.c_text import COMMENT, LITERAL
from offlit.source.languages import Language

# They name nobody, and they are words of ordinary programs.
_COMMON_NAMES = {
    "root",
    "user",
    "admin",
    "test",
    "build",
    "runner",
    "localhost",
    "ubuntu",
    "debian",
}
# A path may follow a flag or the mark of a cut, but not a longer path's other folders.
_PATH_START = r"(?:(?<![\w.])|(?<=-[A-Za-z])|(?<=-isystem)|(?<=\.\.\.))"
_ANY_HOME = re.compile(_PATH_START + r"/(?:[\w.-]+/)*?(?:home\w*|[Uu]sers)/[^/\s'\"]+")
# What is left of a path or an address that was cut to fit a width. A file's name may stay.
_HEADLESS_PATH = re.compile(r"(?<=\.\.\.)[\w./-]*/(?:[\w-]+(?![\w-]|\.\w))?")
_CUT_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]*?(?=\.\.\.)")
_GPU_SERIAL = re.compile(r"\b(GPU|MIG)-[0-9a-f]{8}-[0-9a-f-]{27}")
_MAIL_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}\b")
# Open MPI starts its messages so, on whichever node they arise.
_NODE_AND_PROCESS = re.compile(r"^\[[A-Za-z][\w.-]*:(?=\d+\])", re.MULTILINE)
_C_PROSE = re.compile(rf"{COMMENT}|(?P<string>{LITERAL})|\binclude[ \t]*<.*>")
# In fixed form, a C or a star in the first column opens a comment.
_FORTRAN_PROSE = re.compile(
    r"""^(?:\*|[Cc](?!\w|[ \t]*[=(%\[]))(?!\$).*|!(?!\$).*|(?P<string>"[^"\n]*"|'[^'\n]*')""",
    re.MULTILINE,
)


class Privacy:
    def __init__(self, folders: Iterable[Path], values: ShellValues) -> None:
        """Paths below the folders become relative."""
        paths = {str(each): "." for folder in folders for each in (folder, folder.resolve())}
        paths = dict.fromkeys(homes(), "~") | paths
        paths.pop("/", None)
        self.values = values
        self._masks = values.masks | paths
        longest_first = sorted(filter(None, self._masks), key=len, reverse=True)
        self._private = re.compile(
            "|".join(_as_path(text) if text in paths else re.escape(text) for text in longest_first)
            or "(?!)"
        )
        names = dict.fromkeys(user_names(), "USER") | dict.fromkeys(_host_names(), "HOST")
        self._names = {name.lower(): mask for name, mask in names.items()}
        self._name = _any_of(self._names, r"(?i)(?<![^\W_])(?:{})(?![^\W_])")

    def clean(self, text: str) -> str:
        text = self._mask_known(with_cuts_undone(text, [*self._masks, *self._names]))
        return self._mask_rest(_HEADLESS_PATH.sub("/", _CUT_ADDRESS.sub("ADDRESS", text)))

    def _mask_known(self, text: str) -> str:
        return self._private.sub(lambda match: self._masks[match[0]], text)

    def _mask_rest(self, text: str) -> str:
        text = _GPU_SERIAL.sub(r"\1-SERIAL", _ANY_HOME.sub("~", text))
        text = _NODE_AND_PROCESS.sub("[HOST:", _MAIL_ADDRESS.sub("ADDRESS", text))
        return self._name.sub(lambda match: self._names.get(match[0].lower(), "NAME"), text)

    def clean_source(self, source: str, language: Language = Language.C) -> str:
        """Only comments and strings, so that it stays the same program for a user called max."""
        return _prose(language).sub(
            lambda match: self._mask_rest(self._mask_known(match[0])), source
        )


def strings_in(source: str, language: Language) -> list[str]:
    return [match["string"] for match in _prose(language).finditer(source) if match["string"]]


def _prose(language: Language) -> re.Pattern[str]:
    return _FORTRAN_PROSE if language is Language.FORTRAN else _C_PROSE


def _as_path(path: str) -> str:
    return rf"{_PATH_START}{re.escape(path)}(?![\w-]|\.[\w-])"


def _any_of(texts: Mapping[str, str], template: str) -> re.Pattern[str]:
    longest_first = sorted(filter(None, texts), key=len, reverse=True)
    return re.compile(template.replace("{}", "|".join(map(re.escape, longest_first)) or "(?!)"))


def homes() -> set[str]:
    named = {os.path.expanduser("~")}
    with suppress(KeyError):
        named.add(pwd.getpwuid(os.getuid()).pw_dir)
    return {spelling for home in named for spelling in (home.rstrip("/"), os.path.realpath(home))}


def user_names() -> set[str]:
    names = {os.environ.get(variable, "") for variable in ("USER", "LOGNAME", "SUDO_USER")}
    with suppress(KeyError, OSError):
        names.add(getpass.getuser())
        names.add(pwd.getpwuid(os.getuid()).pw_name)
    return _telling(names)


def _host_names() -> set[str]:
    names = {socket.gethostname(), os.environ.get("HOSTNAME", "")}
    return _telling(names | {name.partition(".")[0] for name in names})


def _telling(names: set[str]) -> set[str]:
    return {name for name in names if name and name.lower() not in _COMMON_NAMES}
