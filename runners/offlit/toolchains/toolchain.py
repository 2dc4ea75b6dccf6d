"""A toolchain, and a toolchain proven on a device."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from offlit.base.process import Command
from offlit.base.versions import Version
from offlit.source.languages import Language
from offlit.toolchains.devices import Device
from offlit.toolchains.families.base import Family, Offload, Runtime


@dataclass(frozen=True)
class Compiler:
    path: str
    banner: str


@dataclass(frozen=True)
class Settings:
    """What offlit.toml adds to a toolchain's commands."""

    flags: tuple[str, ...] = ()
    language_flags: Mapping[Language, tuple[str, ...]] = field(default_factory=dict)
    offload_flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    env: Mapping[str, str] = field(default_factory=dict)
    wrap: tuple[str, ...] = ()
    run_prefix: tuple[str, ...] = ()
    # The entries of `env` that take a value from the shell, before they did.
    env_as_written: Mapping[str, str] = field(default_factory=dict)

    def command(
        self,
        argv: Sequence[str],
        directory: Path,
        env: Mapping[str, str] | None = None,
        prefix: Sequence[str] = (),
        stray_prefixes: tuple[str, ...] = (),
    ) -> Command:
        # Diagnostics are matched in English, and a killed compiler's litter goes with the folder.
        variables = {"LC_ALL": "C", "TMPDIR": ".", **self.env, **(env or {})}
        stray = tuple(sorted(name for name in os.environ if name.startswith(stray_prefixes)))
        if not self.wrap:
            return Command((*prefix, *argv), directory, variables, stray)
        # Not every container passes the working directory and the environment on.
        inside = ("env", "-C", str(directory), *(f"{n}={v}" for n, v in variables.items()))
        return Command((*prefix, *self.wrap, *inside, *argv), directory, {}, stray)


@dataclass(frozen=True)
class Toolchain:
    name: str
    family: Family
    version: Version
    compilers: Mapping[Language, Compiler]
    settings: Settings = Settings()
    # Its uninstalled build tree, then any others that hold parts of it.
    build_trees: tuple[str, ...] = ()

    def command(
        self,
        argv: Sequence[str],
        directory: Path,
        env: Mapping[str, str] | None = None,
        prefix: Sequence[str] = (),
    ) -> Command:
        """A command in which the user's OpenMP variables cannot change the verdict."""
        stray_prefixes = ("OMP_", *self.family.stray_prefixes)
        return self.settings.command(argv, directory, env, prefix, stray_prefixes)


@dataclass(frozen=True)
class Target:
    """A toolchain on a device, with what the canary showed of the pair."""

    toolchain: Toolchain
    device: Device
    offload: Offload
    library_flags: tuple[str, ...]
    runtime: Runtime | None = None
    features: frozenset[str] = frozenset()
    has_launch_record: bool = False
    # Where programs run and there is none, why.
    launch_record_absence: str = ""
    # Why its failures may be the installation's, and not the compiler's.
    runtime_mismatch: str = ""
    # For each language that cannot be used, why.
    missing_languages: Mapping[Language, str] = field(default_factory=dict)
    # For each language that compiles for the device but cannot be linked, why. On a device that
    # runs programs, it is missing too.
    unlinked_languages: Mapping[Language, str] = field(default_factory=dict)

    def compiling_unlinked(self) -> "Target":
        """The same pair, where such a language is compiled for its verdict, and not skipped."""
        missing = self.missing_languages.items()
        kept = {each: why for each, why in missing if each not in self.unlinked_languages}
        return replace(self, missing_languages=kept)

    def usm_obstacles(self) -> list[str]:
        """The unmet conditions of unified shared memory."""
        runtime_version = self.runtime.version if self.runtime else None
        return [
            *self.toolchain.family.usm_obstacles(
                self.toolchain.version, runtime_version, self.offload, self.device
            ),
            *self.device.usm_obstacles,
        ]
