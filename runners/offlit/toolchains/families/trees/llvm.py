"""LLVM's CMake build tree."""

import os
from collections.abc import Sequence
from pathlib import Path

from offlit.source.languages import Language
from offlit.toolchains.families.trees.base import BuildTree, TreeNeeds, load_from, matches, newest
from offlit.toolchains.toolchain import Settings

# Below the tree, or below a build of the runtimes alone.
_RUNTIME_BUILDS = ("runtimes/runtimes-bins", "runtimes/runtimes-*-linux-*-bins", "projects")
_LIBRARY_FOLDERS = ("lib/*-linux-*", "lib", "lib64/*-linux-*", "lib64")
_LIBOMP_FOLDER = "openmp/runtime/src"
# The second is that of LLVM 18 and older.
_LIBOMPTARGET_FOLDERS = ("offload", "openmp/libomptarget")
_RUNTIMES_HINT = "build the runtimes openmp and offload, or name their folder in offload_trees"


class LlvmTree(BuildTree):
    project = "LLVM"
    landmark = "CMakeCache.txt"
    driver_folder = "bin"
    drivers = {
        Language.C: ("clang",),
        Language.CXX: ("clang++",),
        Language.FORTRAN: ("flang", "flang-new"),
    }
    own_libraries = ("libomptarget.so", "libomp.so")

    def settings(self, wanted: TreeNeeds) -> Settings:
        # The driver would take these from PATH instead, in silence.
        for tools in (["clang-linker-wrapper"], ["llvm-offload-binary", "clang-offload-packager"]):
            newest(f"bin/{tools[0]}", [self.root / "bin"], *tools)
        newest("clang's own headers", [self.root], "lib*/clang/*/include/stddef.h")
        roots = [*wanted.offload_trees, self.root]
        places = [*roots, *matches(roots, *_RUNTIME_BUILDS)]
        folders = [
            _library("libomptarget.so", places, _LIBOMPTARGET_FOLDERS),
            _library("libomp.so", places, [_LIBOMP_FOLDER]),
        ]
        resources = f"lib*/clang/{wanted.version[0]}*"
        header = newest(
            f"omp.h ({_RUNTIMES_HINT})",
            places,
            *(f"{each}/omp.h" for each in (f"{resources}/include", _LIBOMP_FOLDER, "include")),
        )
        # clang finds its own folder, whose place in the search must not change.
        is_found = header.is_relative_to(self.root) and header.match(f"{resources}/include/omp.h")
        include: tuple[str, ...] = () if is_found else ("-isystem", str(header.parent))
        language_flags = {Language.C: include, Language.CXX: include}
        if Language.FORTRAN in wanted.languages:
            modules, runtime = _fortran_parts(places, resources)
            language_flags[Language.FORTRAN] = (f"-I{modules}",)
            folders.append(runtime)
        return Settings(
            language_flags=language_flags,
            link_flags=(*(f"-L{folder}" for folder in dict.fromkeys(folders)), *load_from(folders)),
            env={
                # libomptarget opens libomp.so by name, and no rpath of the program's reaches that.
                **_prepend("LD_LIBRARY_PATH", folders, wanted.settings),
                # Up to LLVM 20, the GPUs' runtimes may lie where clang does not look.
                **_prepend("LIBRARY_PATH", _gpu_runtime_folders(places), wanted.settings),
            },
        )


def _library(name: str, places: Sequence[Path], own_folders: Sequence[str]) -> Path:
    patterns = (f"{folder}/{name}" for folder in (*_LIBRARY_FOLDERS, *own_folders))
    return newest(f"{name} ({_RUNTIMES_HINT})", places, *patterns).parent


def _fortran_parts(places: Sequence[Path], resources: str) -> tuple[Path, Path]:
    hint = "to leave Fortran out, name only c and cxx"
    module_folders = (
        "include/flang",
        "include/flang/OpenMP",
        f"{resources}/finclude/flang/*-linux-*",
        "openmp/module",
        _LIBOMP_FOLDER,
    )
    module = newest(
        f"omp_lib.mod ({hint})", places, *(f"{each}/omp_lib.mod" for each in module_folders)
    )
    runtime = newest(
        f"flang's runtime ({hint})",
        places,
        *(
            f"{folder}/{name}"
            for folder in (f"{resources}/lib/*linux*", "flang-rt/lib", *_LIBRARY_FOLDERS)
            for name in ("libflang_rt.runtime.*", "libFortranRuntime.*")
        ),
    )
    return module.parent, runtime.parent


def _gpu_runtime_folders(places: Sequence[Path]) -> list[Path]:
    folders = (*_LIBRARY_FOLDERS, *_LIBOMPTARGET_FOLDERS, "offload/DeviceRTL")
    runtimes = matches(places, *(f"{folder}/libomptarget-*.bc" for folder in folders))
    return [runtime.parent for runtime in runtimes]


def _prepend(variable: str, folders: Sequence[Path], settings: Settings) -> dict[str, str]:
    inherited = settings.env.get(variable, os.environ.get(variable))
    entries = dict.fromkeys(filter(None, (*map(str, folders), inherited)))
    return {variable: ":".join(entries)} if folders else {}
