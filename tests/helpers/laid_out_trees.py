"""Lays out the installed GCC 12 and LLVM 22 as their build trees would hold them.

Drivers and runtime libraries are copies, so that they look for their parts from where they lie.
"""

import shutil
import subprocess
from pathlib import Path


def ask(*argv):
    return subprocess.run(argv, check=True, capture_output=True, text=True).stdout.strip()


def link(source, folder, name=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / (name or source.name)).symlink_to(source.resolve(strict=True))


def copy(source, folder, name=None):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, folder / (name or source.name))


def copy_library(source, folder):
    """Under its soname, and with the link that -l finds."""
    soname = ask("objdump", "-p", source).partition("SONAME")[2].split()[0]
    copy(source, folder, soname)
    (folder / f"{soname.partition('.so')[0]}.so").symlink_to(soname)


def llvm_tree(root, runtimes, libraries=None):
    """`runtimes` is where they were built; `libraries`, where they went if not there."""
    installed = Path(ask("clang-22", "-print-resource-dir")).parents[2]
    for name in ("clang", "clang-linker-wrapper"):
        copy(installed / "bin" / name, root / "bin")
    (root / "bin/clang++").symlink_to("clang")
    for name in ("llvm-offload-binary", "FileCheck"):
        link(installed / "bin" / name, root / "bin")
    for header in (installed / "lib/clang/22/include").iterdir():
        if not header.name.startswith("omp"):
            link(header, root / "lib/clang/22/include")
    libomp = runtimes / "openmp/runtime/src"
    copy(installed / "lib/clang/22/include/omp.h", libomp)
    copy_library(installed / "lib/libomp.so", libraries or libomp)
    copy_library(installed / "lib/libomptarget.so", libraries or runtimes / "offload")
    (root / "CMakeCache.txt").touch()
    return root


def add_flang(root, runtimes):
    resources = Path(ask("clang-22", "-print-resource-dir"))
    installed = resources.parents[2]
    copy(installed / "bin/flang", root / "bin")
    for module in (installed / "include/flang").glob("*.mod"):
        is_openmp = module.name.startswith("omp")
        link(module, runtimes / "openmp/runtime/src" if is_openmp else root / "include/flang")
    for library in installed.glob("lib/libMLIR.so*"):
        link(library, root / "lib")
    link(next(resources.glob("lib/*/libflang_rt.runtime.a")), root / "lib")


def gcc_folder():
    return Path(ask("gcc-12", "-print-libgcc-file-name")).parent


def gcc_tree(root):
    installed, triple = gcc_folder(), ask("gcc-12", "-dumpmachine")
    gcc, target = root / "gcc", root / triple
    for name, built_as in {"gcc": "xgcc", "g++": "xg++", "gfortran": "gfortran"}.items():
        copy(Path(shutil.which(f"{name}-12")), gcc, built_as)
    programs = ("cc1", "cc1plus", "f951", "lto1", "lto-wrapper", "collect2", "liblto_plugin.so")
    for pattern in (*programs, "libgcc*", "crt*.o"):
        for part in installed.glob(pattern):
            link(part, gcc)
    for header in (installed / "include").iterdir():
        link(header, target / "libgomp" if header.name == "omp.h" else gcc / "include")
    for part in (installed / "libgomp.spec", *installed.glob("finclude/omp_lib*")):
        link(part, target / "libgomp")
    link(installed / "libgfortran.spec", target / "libgfortran")
    for name in ("libgomp", "libatomic", "libgfortran", "libquadmath", "libstdc++"):
        folder = "libstdc++-v3/src" if name == "libstdc++" else name
        if (installed / f"{name}.so").exists():
            copy_library(installed / f"{name}.so", target / folder / ".libs")
    for plugin in (installed / "libgomp.so").resolve().parent.glob("libgomp-plugin-*.so.1"):
        copy(plugin, target / "libgomp/.libs")
    include = target / "libstdc++-v3/include"
    for header in Path("/usr/include/c++/12").iterdir():
        link(header, include)
    link(Path("/usr/include", triple, "c++/12"), include, triple)
    script = target / "libstdc++-v3/scripts/testsuite_flags"
    script.parent.mkdir()
    script.write_text(f"echo '-nostdinc++ -I{include / triple} -I{include} -I/s/testsuite/util'\n")
    # A bootstrap leaves this, which sorts before x86_64.
    (root / f"prev-{triple}/libgomp").mkdir(parents=True)
    (root / "config.status").touch()
    return root


def nvptx_tree(root):
    installed = gcc_folder() / "accel/nvptx-none"
    driver = shutil.which(f"{ask('gcc-12', '-dumpmachine')}-accel-nvptx-none-gcc-12")
    gcc = root / "gcc"
    copy(Path(driver), gcc, "xgcc")
    for name in ("mkoffload", "lto1", "lto-wrapper", "collect2", "as", "ld"):
        link(installed / name, gcc)
    for multilib in (".", "mgomp"):
        source, target = installed / multilib, root / "nvptx-none" / multilib
        for name in ("libgcc.a", "crt0.o"):
            link(source / name, gcc / multilib)
        for name in ("libc.a", "libm.a"):
            link(source / name, target / "newlib")
        for name in ("libgomp", "libatomic", "libgfortran"):
            link(source / f"{name}.a", target / name / ".libs")
            for spec in source.glob(f"{name}.spec"):
                link(spec, target / name)
    (root / "config.status").touch()
    return root
