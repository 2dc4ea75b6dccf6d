"""What a test can ask of its build, its run and its judge, beyond one file and a plain run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from offlit.source.languages import Language

_MPI_LAUNCHER = re.compile(r"mpirun.*|mpiexec.*|orterun|srun|aprun|jsrun|ibrun")


@dataclass(frozen=True)
class Source:
    path: Path
    language: Language


class Linking(StrEnum):
    STATIC = "static"
    SHARED = "shared"
    # Shared, and left for the program to open.
    LOADED = "loaded"


@dataclass(frozen=True)
class Library:
    linking: Linking
    sources: tuple[Source, ...]

    @property
    def file_name(self) -> str:
        return f"lib{self.sources[0].path.stem}.{'a' if self.linking is Linking.STATIC else 'so'}"


@dataclass(frozen=True)
class Recipe:
    """How the program is built."""

    # Compiled before the test's own file, in this order, which Fortran modules need.
    other_sources: tuple[Source, ...] = ()
    language_flags: Mapping[Language, tuple[str, ...]] = field(default_factory=dict)
    link_flags: tuple[str, ...] = ()
    # The device build gets the test's flags and offlit.toml's, and none of offlit's.
    exact: bool = False
    # Built before all else, in this order.
    libraries: tuple[Library, ...] = ()

    @property
    def inputs(self) -> list[Source]:
        """Every source but the test's own file."""
        return [*(each for lib in self.libraries for each in lib.sources), *self.other_sources]

    @property
    def shared_objects(self) -> list[str]:
        """The files that must lie beside the program when it runs."""
        return [each.file_name for each in self.libraries if each.linking is not Linking.STATIC]


@dataclass(frozen=True)
class Invocation:
    """How the program is run."""

    arguments: tuple[str, ...] = ()
    stdin: Path | None = None
    # Copied into the working folder before each run: name there -> file or folder.
    data: Mapping[str, Path] = field(default_factory=dict)
    prefix: tuple[str, ...] = ()
    # Around runs that use no device.
    host_prefix: tuple[str, ...] = ()
    # Outlines of the lines that the prefixes write on standard error, whatever they run.
    prefix_says: frozenset[str] = frozenset()


def starts_ranks(prefix: Sequence[str]) -> bool:
    return any(_MPI_LAUNCHER.fullmatch(Path(word).name) for word in prefix)


@dataclass(frozen=True)
class StderrRules:
    must_be_empty: bool = False
    forbidden: tuple[re.Pattern[str], ...] = ()
    required: tuple[re.Pattern[str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.must_be_empty or self.forbidden or self.required)
