"""An installed MPI: the flags of its compiler wrappers, and how to start ranks on this machine."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from offlit.base import process
from offlit.base.versions import parse_version
from offlit.source.languages import Language
from offlit.toolchains.families.base import is_system_library, rpath_flags
from offlit.toolchains.toolchain import Toolchain

_SECONDS = 30
_WRAPPERS = {
    Language.C: ("mpicc",),
    Language.CXX: ("mpicxx", "mpic++"),
    Language.FORTRAN: ("mpifort", "mpif90"),
}
# Open MPI's spelling, and that of MPICH and its kin.
_SHOW_OPTIONS = ("--showme", "-show")
# What else a wrapper adds, such as -O2 or -flto, could change a verdict.
_COMPILE_FLAG = re.compile(r"-(I|D|isystem|pthread$|fallow-argument-mismatch$)")
_LINK_FLAG = re.compile(r"-(L|l|Wl,|Xlinker$)|/.*\.(a|so[.\d]*)$")
_TAKES_NEXT_WORD = ("-I", "-D", "-isystem", "-L", "-l", "-Xlinker")

# Open MPI cannot use the relative TMPDIR of offlit's commands.
_IN_ABSOLUTE_TMPDIR = ("sh", "-c", 'TMPDIR=$PWD exec "$@"', "sh")
_OPEN_MPI_BANNER = re.compile(r"\((?:OpenRTE|Open MPI)\) (\d\S*)")
_BATCH_SYSTEMS = "^slurm,gridengine,tm,pbs,lsf,alps"
_OPEN_MPI_OPTIONS = (
    *("--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--host", "localhost"),
    # The networks are named, and not shared memory, so that a CUDA-aware build keeps smcuda.
    *("--mca", "pml", "ob1", "--mca", "btl", "^tcp,openib,ofi,uct,usnic,ugni,portals4"),
    *("--mca", "mpi_yield_when_idle", "1"),
)
# Ranks have process groups of their own, so the launcher must end them before it is killed.
_OPEN_MPI_4_OPTIONS = (
    *("--mca", "odls_base_sigkill_timeout", "0"),
    *("--mca", "ras", _BATCH_SYSTEMS, "--mca", "plm", "isolated"),
    *("--mca", "oob_tcp_if_include", "lo"),
)
_OPEN_MPI_5_OPTIONS = ("--prtemca", "ras", _BATCH_SYSTEMS)
# On a loaded machine the launcher may be killed before it has ended its ranks.
_DIES_WITH_LAUNCHER = ("setpriv", "--pdeathsig", "KILL")


class NoMpi(Exception):
    """Why there is no MPI for a job. That is the machine's lack, and never a compiler's fault."""


@dataclass(frozen=True)
class MpiFlags:
    compile: tuple[str, ...]
    link: tuple[str, ...]


@dataclass(frozen=True)
class Mpi:
    folder: str
    wrapper_flags: Mapping[Language, MpiFlags]
    # Empty where there is none, which still leaves building.
    launcher_words: tuple[str, ...]
    rank_prefix: tuple[str, ...]

    def flags(self, language: Language) -> MpiFlags:
        if language not in self.wrapper_flags:
            wrapper = _WRAPPERS[language][0]
            raise NoMpi(f"the MPI in {self.folder} has no {wrapper} that shows its flags")
        return self.wrapper_flags[language]

    def launcher(self, ranks: int) -> tuple[str, ...]:
        if not self.launcher_words:
            raise NoMpi(f"the MPI in {self.folder} has no mpiexec or mpirun")
        return (*self.launcher_words, "-n", str(ranks), *self.rank_prefix)


def find_mpi(toolchain: Toolchain, directory: Path) -> Mpi:
    """The MPI whose mpicc is first on the toolchain's PATH. Raises NoMpi."""
    if toolchain.settings.wrap:
        raise NoMpi(f"{toolchain.name} runs under 'wrap', where this machine's MPI may not work")
    mpicc = shutil.which("mpicc", path=toolchain.settings.env.get("PATH"))
    if not mpicc:
        raise NoMpi("there is no mpicc on PATH (Debian: libopenmpi-dev and openmpi-bin)")
    folder = os.path.dirname(os.path.abspath(mpicc))

    def first_of(names: Sequence[str]) -> str | None:
        return next(filter(None, (shutil.which(name, path=folder) for name in names)), None)

    def answer(*argv: str) -> str:
        completed = process.run(toolchain.command(argv, directory), _SECONDS)
        return os.fsdecode(completed.stdout) if completed.succeeded else ""

    flags = {}
    for language, names in _WRAPPERS.items():
        if wrapper := first_of(names):
            shown = (read_wrapper_flags(answer(wrapper, option)) for option in _SHOW_OPTIONS)
            if found := next(filter(None, shown), None):
                flags[language] = found
    launcher = first_of(("mpiexec", "mpirun"))
    banner = answer(launcher, "--version") if launcher else ""
    words = launcher_words(launcher, banner) if launcher else ()
    can_tie_ranks = _OPEN_MPI_BANNER.search(banner) and answer(*_DIES_WITH_LAUNCHER, "echo")
    return Mpi(folder, flags, words, _DIES_WITH_LAUNCHER if can_tie_ranks else ())


def read_wrapper_flags(command_line: str) -> MpiFlags | None:
    """None unless the line links a library."""
    try:
        words = iter(shlex.split(command_line)[1:])
    except ValueError:
        return None
    compile_flags: list[str] = []
    link_flags: list[str] = []
    folders: list[str] = []
    for word in words:
        flag = [word, next(words, "")] if word in _TAKES_NEXT_WORD else [word]
        if word.startswith("-L"):
            folders.append("".join(flag).removeprefix("-L"))
        if _COMPILE_FLAG.match(word):
            compile_flags += flag
        elif _LINK_FLAG.match(word):
            link_flags += flag
    # Some wrappers count on LD_LIBRARY_PATH, which need not lead to this MPI.
    for folder in folders:
        if not is_system_library(os.path.join(folder, "libmpi.so")):
            link_flags += rpath_flags(folder)
    return MpiFlags(tuple(compile_flags), tuple(link_flags)) if link_flags else None


def launcher_words(launcher: str, banner: str) -> tuple[str, ...]:
    """Keeps the ranks on this machine, where the device is, even inside a batch job."""
    if open_mpi := _OPEN_MPI_BANNER.search(banner):
        is_old = (parse_version(open_mpi[1]) or ()) < (5,)
        options = (*_OPEN_MPI_OPTIONS, *(_OPEN_MPI_4_OPTIONS if is_old else _OPEN_MPI_5_OPTIONS))
    elif "HYDRA" in banner:
        options = ("-launcher", "fork", "-host", "localhost")
    else:
        options = ("-host", "localhost")
    return (*_IN_ABSOLUTE_TMPDIR, launcher, *options)
