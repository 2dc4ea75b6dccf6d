"""GCC's build tree, used as its own test suites use it."""

import hashlib
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from offlit.base import process
from offlit.base.versions import format_version
from offlit.source.languages import Language
from offlit.toolchains.devices import Kind
from offlit.toolchains.families.trees.base import (
    BuildTree,
    MissingPart,
    TreeNeeds,
    load_from,
    matches,
    newest,
)
from offlit.toolchains.toolchain import Settings

_FRONT_ENDS = {Language.C: "cc1", Language.CXX: "cc1plus", Language.FORTRAN: "f951"}
_LIBRARIES = {
    Language.C: ("libgomp/.libs/libgomp.so", "libatomic/.libs/libatomic.so"),
    Language.CXX: ("libstdc++-v3/src/.libs/libstdc++.so",),
    Language.FORTRAN: ("libgfortran/.libs/libgfortran.so",),
}
# A bootstrap keeps its earlier stages beside the last.
_OTHER_STAGE = re.compile(r"prev-|stage\w+-|build-")
_SCRIPT_SECONDS = 60
# The name under which mkoffload looks for its compiler.
_INSTALLED_NAME = re.compile(rb"\0([\w.-]+-accel-(nvptx-none|amdgcn-amdhsa)-gcc[\w.-]*)\0")
_DEVICE_LIBRARIES = ("newlib", "libgomp", "libatomic", "libgfortran", "libstdc++-v3/src")
# A tree keeps each multilib in a folder of its own, where -B does not find it.
_DEVICE_DRIVER = """#!/bin/sh
gcc={gcc}
libraries={libraries}/$("$gcc/xgcc" "-B$gcc/" "$@" -print-multi-directory)
exec "$gcc/xgcc" "-B$gcc/" {options} "$@"
"""


class GccTree(BuildTree):
    project = "GCC"
    landmark = "config.status"
    driver_folder = "gcc"
    drivers = {Language.C: ("xgcc",), Language.CXX: ("xg++",), Language.FORTRAN: ("gfortran",)}
    own_libraries = ("libgomp.so",)
    plugins = {
        Kind.CUDA: "libgomp-plugin-nvptx.so.1",
        Kind.SIM: "libgomp-plugin-nvptx.so.1",
        Kind.AMD: "libgomp-plugin-gcn.so.1",
    }

    def settings(self, wanted: TreeNeeds) -> Settings:
        gcc = self.root / "gcc"
        front_ends = (_FRONT_ENDS[language] for language in wanted.languages)
        self._require(gcc, *front_ends, "lto1", "lto-wrapper", "collect2", "libgcc.a")
        target = self._target_folder()
        languages = dict.fromkeys((Language.C, *wanted.languages))
        libraries = [name for language in languages for name in _LIBRARIES[language]]
        self._require(target, *libraries, "libgomp/libgomp.spec", "libgomp/omp.h")
        folders = [gcc, *((target / library).parent for library in libraries)]
        # Only some processors have it.
        folders += matches([target], "libquadmath/.libs")
        # For their specs, and gfortran's own modules.
        parents = list(matches([target], "libgomp", "libgfortran"))
        include = (f"-I{target}/libgomp",)
        language_flags: dict[Language, tuple[str, ...]] = {Language.C: include}
        if Language.CXX in wanted.languages:
            language_flags[Language.CXX] = (*include, *self._cxx_includes(target, wanted.settings))
        if Language.FORTRAN in wanted.languages:
            self._require(target, "libgomp/omp_lib.mod", "libgfortran/libgfortran.spec")
            modules = (f"-fintrinsic-modules-path={folder}" for folder in parents)
            language_flags[Language.FORTRAN] = (*include, *modules)
        return Settings(
            flags=tuple(f"-B{folder}/" for folder in (*folders, *parents)),
            language_flags=language_flags,
            offload_flags=tuple(f"-B{each}/" for each in self._offload_folders(target, wanted)),
            link_flags=load_from(folders),
        )

    def _require(self, folder: Path, *names: str) -> None:
        """The driver would look for a missing part among the installed compilers'."""
        for name in names:
            if not os.path.exists(folder / name):
                raise MissingPart(str((folder / name).relative_to(self.root)))

    def _target_folder(self) -> Path:
        for libgomp in matches([self.root], "*-*/libgomp"):
            if not _OTHER_STAGE.match(libgomp.parent.name):
                return libgomp.parent
        raise MissingPart("TRIPLE/libgomp")

    def _cxx_includes(self, target: Path, settings: Settings) -> list[str]:
        """Some headers stay among the sources, and only this script knows where those are."""
        script = "libstdc++-v3/scripts/testsuite_flags"
        self._require(target, script, "libstdc++-v3/include")
        command = settings.command(["sh", str(target / script), "--build-includes"], self.root)
        answer = process.run(command, _SCRIPT_SECONDS)
        flags = re.split(r"\s+(?=-)", os.fsdecode(answer.stdout).strip())
        if not answer.succeeded or "-nostdinc++" not in flags:
            raise MissingPart(f"working {target.name}/{script}")
        return [flag for flag in flags if not flag.endswith("/testsuite/util")]

    def _offload_folders(self, target: Path, wanted: TreeNeeds) -> list[Path]:
        """Where the link finds accel/TARGET/mkoffload, and that finds its compiler."""
        folders: list[Path] = []
        for other in wanted.offload_trees:
            is_tree = os.path.exists(other / self.landmark)
            folders += [_as_if_installed(other, wanted)] if is_tree else _in_prefix(other, wanted)
        folders += _configured_folders(target)
        by_hand = (*wanted.settings.flags, *wanted.settings.offload_flags)
        searched = [*folders, self.root / "gcc", *(Path(f.removeprefix("-B")) for f in by_hand)]
        if not any(matches(filter(Path.is_absolute, searched), "accel/*/mkoffload")):
            raise MissingPart("offload compiler (name its build tree or prefix in offload_trees)")
        return folders


def _configured_folders(target: Path) -> Iterator[Path]:
    """The prefixes given to --enable-offload-targets, as libgomp notes them for its tests."""
    for notes in matches([target], "libgomp/testsuite/libgomp-test-support.exp"):
        text = os.fsdecode(notes.read_bytes())
        if options := re.search(r'set offload_additional_options "(.*)"', text):
            yield from map(Path, re.findall(r"-B(\S+)", options[1]))


def _in_prefix(prefix: Path, wanted: TreeNeeds) -> list[Path]:
    # Code for the device passes as LTO bytecode, which no other version reads.
    versions = (format_version(wanted.version), str(wanted.version[0]))
    what = f"offload compiler of version {versions[0]} in {prefix}"
    patterns = [f"lib*/gcc/*/{version}/accel/*/mkoffload" for version in versions]
    return [newest(what, [prefix], *patterns).parents[2], prefix / "bin"]


def _as_if_installed(tree: Path, wanted: TreeNeeds) -> Path:
    """An offload compiler is found only under its installed names, so lend it those."""
    gcc = tree / "gcc"
    for part in ("xgcc", "lto1", "libgcc.a", "mkoffload"):
        newest(f"{gcc / part}", [gcc], part)
    installed = _INSTALLED_NAME.search((gcc / "mkoffload").read_bytes())
    if not installed:
        raise MissingPart(f"offload compiler in {tree} (--enable-as-accelerator-for makes one)")
    name, triple = installed[1].decode(), installed[2].decode()
    for part in ("newlib/libc.a", "libgomp/.libs/libgomp.a"):
        newest(f"{tree / triple / part}", [tree / triple], part)
    folders = (each + end for each in _DEVICE_LIBRARIES for end in ("/", "/.libs/"))
    driver = _DEVICE_DRIVER.format(
        gcc=shlex.quote(str(gcc)),
        libraries=shlex.quote(str(tree / triple)),
        options=" ".join(f'"-B$libraries/{folder}"' for folder in folders),
    )
    folder = wanted.spare_folder / hashlib.sha256(os.fsencode(name + driver)).hexdigest()[:16]
    if not folder.exists():
        wanted.spare_folder.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=wanted.spare_folder))
        (draft / "accel" / triple).mkdir(parents=True)
        (draft / "accel" / triple / "mkoffload").symlink_to(gcc / "mkoffload")
        (draft / name).write_bytes(os.fsencode(driver))
        for path in (draft / name, draft):
            path.chmod(0o755)
        try:
            draft.rename(folder)
        except OSError:
            # Another run has just made it.
            shutil.rmtree(draft)
    return folder
