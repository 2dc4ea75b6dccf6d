"""The compilers that tools/quickstart and tools/extra-toolchains unpack into the user's cache."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

_DISTRIBUTIONS_FOLDER = re.compile(r"(/usr)?/s?bin|/usr/lib(64)?/.*")


def toolchains_folder() -> Path:
    """tools/setup.sh names the same place."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.environ.get("OFFLIT_TOOLCHAINS") or Path(cache, "offlit/toolchains")).absolute()


def unpacked_folders() -> list[str]:
    try:
        return sorted(map(str, toolchains_folder().glob("*/programs")))
    except OSError:
        # As with a folder on PATH that cannot be read.
        return []


def with_unpacked(search_path: Sequence[str]) -> list[str]:
    """They stand in for the distribution's packages: before those, and after the user's own."""
    for index, folder in enumerate(search_path):
        if _DISTRIBUTIONS_FOLDER.fullmatch(os.path.realpath(folder)):
            return [*search_path[:index], *unpacked_folders(), *search_path[index:]]
    return list(search_path)


def prefer_unpacked(program: str) -> str:
    """Its path, if a name such as clang-22 leads to an unpacked compiler; or else the name."""
    found = shutil.which(program, path=os.pathsep.join(with_unpacked(os.get_exec_path())))
    return found if found and os.path.dirname(found) in unpacked_folders() else program
