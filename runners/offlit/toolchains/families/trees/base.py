"""What the runner needs to know of a build tree."""

import os.path
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from offlit.base.versions import Version
from offlit.source.languages import Language
from offlit.toolchains.devices import Kind
from offlit.toolchains.families.base import rpath_flags
from offlit.toolchains.toolchain import Settings


class MissingPart(Exception):
    """Its text names what a tree lacks."""


@dataclass(frozen=True)
class TreeNeeds:
    """What a toolchain asks of its tree."""

    languages: Collection[Language]
    version: Version
    # The other trees or prefixes that hold parts of it.
    offload_trees: Sequence[Path]
    # The user's own settings.
    settings: Settings
    # Outlives the run, for files that the tree needs and that do not belong in it.
    spare_folder: Path


@dataclass(frozen=True)
class BuildTree(ABC):
    root: Path

    project: ClassVar[str]
    # A file that configuring leaves.
    landmark: ClassVar[str]
    driver_folder: ClassVar[str]
    # The names of each driver, the best first.
    drivers: ClassVar[Mapping[Language, tuple[str, ...]]]
    # Libraries that a C program must take from the tree.
    own_libraries: ClassVar[tuple[str, ...]]
    # What the first of them opens by name, so that the system's would stand in for a missing one.
    plugins: ClassVar[Mapping[Kind, str]] = {}

    def compilers(self) -> dict[Language, str]:
        """Raises MissingPart if not even the C compiler is built."""
        folder = self.root / self.driver_folder
        found = {
            language: str(folder / name)
            for language, names in self.drivers.items()
            for name in reversed(names)
            if os.path.exists(folder / name)
        }
        if Language.C not in found:
            raise MissingPart(f"{self.driver_folder}/{self.drivers[Language.C][0]}")
        return found

    def holds_driver(self, path: Path) -> bool:
        name = re.sub(r"-\d+$", "", path.name)
        is_driver = any(name in names for names in self.drivers.values())
        return is_driver and path.parent.name == self.driver_folder

    @abstractmethod
    def settings(self, wanted: TreeNeeds) -> Settings:
        """What makes its drivers use its own parts. Raises MissingPart."""


def matches(folders: Iterable[Path], *patterns: str) -> Iterator[Path]:
    """Leaves out dangling links, which an interrupted build leaves."""
    found = (path for folder in folders for each in patterns for path in sorted(folder.glob(each)))
    return filter(os.path.exists, found)


def newest(what: str, folders: Iterable[Path], *patterns: str) -> Path:
    """Layouts change between revisions, and a reused tree keeps the old files too."""
    found = max(matches(folders, *patterns), key=lambda path: path.stat().st_mtime, default=None)
    if not found:
        raise MissingPart(what)
    return found


def load_from(folders: Iterable[Path]) -> tuple[str, ...]:
    """The old kind of rpath wins over LD_LIBRARY_PATH, and reaches a runtime's plugins."""
    rpaths = (flag for folder in dict.fromkeys(folders) for flag in rpath_flags(str(folder)))
    return ("-Wl,--disable-new-dtags", *rpaths)
