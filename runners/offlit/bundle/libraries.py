"""Collects the shared libraries that programs load, as their toolchain sees them."""

import os
import re
import shutil
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError
from offlit.bundle.elf import Linkage, make_relocatable
from offlit.engine.judge import excerpt
from offlit.toolchains.toolchain import Settings

_SECONDS = 300
# glibc belongs with the far machine's loader, and the driver with its kernel.
_STAYS_BEHIND = re.compile(
    r"(lib(c|m|mvec|dl|rt|pthread|util|anl|resolv|BrokenLocale|nss_\w+|cuda|nvidia-[\w-]+)"
    r"|ld-linux[\w-]*|ld64|linux-vdso\d*)\.so(\.\d+)*|libnsl\.so\.1"
)
_LOADED = re.compile(r"^\s*(\S+) => (?:(.*) \(0x\w+\)|not found)$", re.MULTILINE)


class CannotCarry(UsageError):
    pass


class Libraries:
    """One folder of libraries, under the names by which they are asked for."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        folder.mkdir(parents=True)
        self.folder = folder
        self.glibc = Linkage.glibc
        self._settings = settings
        self._origins: dict[str, str] = {}
        self._served: set[tuple[tuple[str, ...], ...]] = set()

    def add_program(self, built: Path, carried: Path, beside: Sequence[str] = ()) -> None:
        """Copies the program, its libraries `beside` it, and what they load. Raises CannotCarry."""
        own = [f"./{name}" for name in beside]
        for name in beside:
            self._add_image(built.with_name(name), carried.with_name(name), own)
        self._add_image(built, carried, own)

    def _add_image(self, built: Path, carried: Path, own: Sequence[str]) -> None:
        carried.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(built, carried)
        linkage = make_relocatable(carried)
        if fixed := [name for name in linkage.needed if "/" in name and name not in own]:
            raise CannotCarry(f"it loads {fixed[0]} by that path; link it with -L and -l")
        if (linkage.needed, linkage.search_paths) not in self._served:
            self._add_needs_of(str(built))
            self._served.add((linkage.needed, linkage.search_paths))
        self.glibc = max(self.glibc, linkage.glibc)

    def add_plugins(self, runtime: str, patterns: Sequence[str]) -> None:
        """Those that the runtime opens by itself, which ldd cannot know."""
        folder = os.path.dirname(runtime)
        for name in self._run("ls", "--", folder).splitlines():
            if any(fnmatchcase(name, pattern) for pattern in patterns):
                self._add(name, f"{folder}/{name}")
                self._add_needs_of(f"{folder}/{name}", of_plugin=True)

    def _add_needs_of(self, path: str, *, of_plugin: bool = False) -> None:
        for name, origin in _LOADED.findall(self._run("ldd", path)):
            if name.startswith("./"):
                continue
            # A plugin gets what the program has already loaded, wherever its own search would end.
            if _STAYS_BEHIND.fullmatch(name) or (of_plugin and name in self._origins):
                continue
            if not origin:
                raise CannotCarry(f"it needs {name}, which the loader does not find here")
            self._add(name, origin)

    def _add(self, name: str, origin: str) -> None:
        if name not in self._origins:
            # Under `wrap`, only a command can see the file.
            self._run("cp", "-L", "--", origin, name)
            (self.folder / name).chmod(0o755)
            self.glibc = max(self.glibc, make_relocatable(self.folder / name).glibc)
            self._origins[name] = origin
        first = self._origins[name]
        if origin != first and len(set(self._run("realpath", origin, first).splitlines())) > 1:
            raise CannotCarry(f"it loads {origin}, where the other programs load {first}")

    def _run(self, *argv: str) -> str:
        done = process.run(self._settings.command(argv, self.folder), _SECONDS)
        if not done.succeeded:
            raise CannotCarry(f"{argv[0]} {done.describe()}: {excerpt(done.text)}")
        return os.fsdecode(done.stdout)
