"""What the runner needs to know of a compiler family."""

import os.path
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from offlit.base.process import Completed
from offlit.base.versions import Version, parse_version
from offlit.source.languages import Language
from offlit.toolchains.devices import Device, Kind

NOT_YET_RUN = (
    "offlit's support for this family is written from manuals, and has not yet been run on the "
    "real compilers; check a failure's commands before you report it"
)
SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
C_SANITIZERS = dict.fromkeys(
    (Language.C, Language.CXX), (*SANITIZERS, "-ftrivial-auto-var-init=pattern")
)
_SYSTEM_LIBRARY_FOLDER = re.compile(r"(/usr)?/lib(64)?(/\w+-linux-\w+)?")


@dataclass(frozen=True)
class Offload:
    """One way to build for a device."""

    arch: str
    flags: tuple[str, ...]
    fortran_flags: tuple[str, ...] = ()
    # For programs that require unified shared memory.
    usm_flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Runtime:
    """The offload runtime library that programs really load."""

    path: str
    version: Version | None


@dataclass(frozen=True)
class LaunchRecord:
    """How to make a runtime name the kernels that it launches, on standard error."""

    env: Mapping[str, str]
    # Unanchored, as lines from several host threads run together. Group 1 is the kernel.
    launch: re.Pattern[bytes]
    # Text in each launch's line, for grep.
    marker: str
    # One launch, where the record tells its shape. Groups: kernel, grid and block, and perhaps
    # teams and threads, which the program asked for.
    shape: re.Pattern[bytes] | None = None


class Origin(NamedTuple):
    """Where a kernel comes from. Its region's symbol in the host program has the same."""

    symbol: str
    line: int
    order: int


class Prober(Protocol):
    """Asks questions of an installed toolchain."""

    def ask(self, *arguments: str) -> Completed:
        """Runs its C or C++ compiler."""

    def build_canary(self, *flags: str) -> Completed:
        """Builds a small program with a target region."""

    def run(self, *argv: str) -> Completed:
        """Runs another program where the compiler is."""


class Family(ABC):
    name: ClassVar[str]
    # Regular expressions for the drivers' file names, without a version suffix.
    drivers: ClassVar[Mapping[Language, str]]
    # True where they are usually another compiler's names, so a mismatch deserves no notice.
    drivers_are_generic: ClassVar[bool] = False
    # False while the support is written from manuals, and has never met the compilers.
    has_been_run: ClassVar[bool] = False
    device_kinds: ClassVar[frozenset[Kind]]
    # Environment variables that steer this family's runtimes.
    stray_prefixes: ClassVar[tuple[str, ...]]
    # Group 1 is the version.
    banner: ClassVar[re.Pattern[str]]

    # For the device build and the reference alike.
    language_flags: ClassVar[Mapping[Language, tuple[str, ...]]] = dict.fromkeys(Language, ())
    # The language standards in which the suite is written.
    standard_flags: ClassVar[Mapping[Language, tuple[str, ...]]] = {
        Language.C: ("-std=gnu11",),
        Language.CXX: ("-std=c++17",),
        Language.FORTRAN: (),
    }
    libraries: ClassVar[tuple[str, ...]] = ("-lm", "-latomic")
    # Speed up the link of a program that has no libraries but the toolchain's.
    quick_link_flags: ClassVar[tuple[str, ...]] = ()
    no_openmp_flag: ClassVar[str] = "-fno-openmp"
    # With openmp_flags, these build for the host alone.
    host_flags: ClassVar[tuple[str, ...]] = ()
    # Matches what a user's flags say about offloading, in words that are joined by newlines.
    offload_flag: ClassVar[re.Pattern[str]] = re.compile(
        r"^(-X(openmp-target|offload|cuda|arch).*\n.*|-f(no-)?(offload|openmp-target).*|--offload.*"
        r"|-fopenmp-(offload-mandatory|force-usm)|--(cuda|rocm|libomptarget).*)$",
        re.MULTILINE,
    )
    # For a serial build that stops at undefined behaviour, and fills fresh variables with rubbish.
    sanitizer_flags: ClassVar[Mapping[Language, tuple[str, ...]]] = {}
    # For a host OpenMP build that reports data races; empty where the runtime draws false reports.
    race_check_flags: ClassVar[tuple[str, ...]] = ()

    # Diagnostics, tried in this order on a failed build.
    not_implemented: ClassVar[re.Pattern[str]]
    crashed: ClassVar[re.Pattern[str]]
    link_failed: ClassVar[re.Pattern[str]]
    refused: ClassVar[re.Pattern[str]] = re.compile(
        r"^.*(\b[Ee]rror\b ?:|\bfatal +:|-[SF]-\d+-|-Error-).*", re.MULTILINE
    )
    # On a build that succeeded.
    ignored: ClassVar[re.Pattern[str]]
    # On a build that succeeded: the driver took no notice of the flag that names the device.
    ignored_offload_flag: ClassVar[re.Pattern[str] | None] = None
    # Draws the `ignored` warning or an error, unless the user's flags silence warnings.
    bogus_directive: ClassVar[str]
    # Diagnostic -> what to do about it. {major} is the toolchain's major version.
    cures: ClassVar[Mapping[str, str]]

    # The match, or its one group, is a kernel's name as the launch record spells it.
    kernel_in_binary: ClassVar[re.Pattern[bytes]]
    # False where kernel_in_binary has not been tried on a real binary.
    kernel_scan_is_measured: ClassVar[bool] = True
    # Takes apart a kernel's name, or its region's symbol in the host program. Groups: function,
    # and line or order or both.
    kernel_origin: ClassVar[re.Pattern[str] | None] = None
    # What a reader must know to compare its blocks with another family's.
    block_note: ClassVar[str] = ""
    # Lines of standard error that belong to the launch record.
    record_noise: ClassVar[re.Pattern[str]]
    # The runtime's own word on why it stayed on the host.
    fallback_notice: ClassVar[re.Pattern[bytes] | None] = None
    # The runtime, and not the program, chose the exit status.
    runtime_failure: ClassVar[re.Pattern[str]] = re.compile(
        r"^(libgomp:|(Lib)?omptarget (fatal )?error|Fortran runtime error"
        r"|(Accelerator )?Fatal Error)",
        re.MULTILINE | re.IGNORECASE,
    )
    # Settings under which device memory is never handed out again with its old values.
    without_memory_pool: ClassVar[Mapping[str, str]] = {}
    # Languages whose host build lets a target region change the scalars that are firstprivate.
    shares_scalars_on_host: ClassVar[frozenset[Language]] = frozenset()
    runtime_library: ClassVar[str]
    # Globs for what the runtime opens by itself, from its own folder, for NVIDIA GPUs and cpu.
    runtime_plugins: ClassVar[tuple[str, ...]] = ()

    def identify(self, banner: str) -> Version | None:
        """The version, if the output of --version is this family's."""
        match = self.banner.search(banner)
        return parse_version(match[1]) if match else None

    @abstractmethod
    def toolchain_name(self, version: Version) -> str: ...

    @abstractmethod
    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        """Ways that may build for the device, the best first."""

    @abstractmethod
    def openmp_flags(self, language: Language, openmp: Version | None) -> tuple[str, ...]: ...

    @abstractmethod
    def library_flags(self, prober: Prober) -> tuple[str, ...]:
        """Makes programs load this toolchain's runtimes, and not the system's."""

    @abstractmethod
    def launch_record(self, kind: Kind) -> LaunchRecord: ...

    @abstractmethod
    def runtime_version(self, path: str, compiler: Version, prober: Prober) -> Version | None: ...

    @abstractmethod
    def usm_obstacles(
        self, compiler: Version, runtime: Version | None, offload: Offload, device: Device
    ) -> list[str]:
        """Why this toolchain would not run a USM program even on a device that could."""

    def launch_record_absence(self, kind: Kind, runtime: Runtime, prober: Prober) -> str | None:
        """Why a run named no launch, if the runtime's files show it."""
        return None

    def runtime_mismatch(self, ldd_output: str, compiler: Version, prober: Prober) -> str | None:
        """Says if programs load a runtime that is too old for the compiler, and what to do."""
        return None

    def origin_of(self, name: str) -> Origin:
        match = self.kernel_origin.search(name) if self.kernel_origin else None
        if not match:
            return Origin(name, 0, 0)
        parts = match.groupdict()
        # PTX has no dots in names.
        symbol = parts["function"].replace("$", ".")
        return Origin(symbol, int(parts.get("line") or 0), int(parts.get("order") or 0))

    def is_region(self, kernel: str) -> bool:
        """Not a kernel of a library's, nor one that a runtime launches for constructors."""
        return not self.kernel_origin or bool(self.kernel_origin.search(kernel))

    def without_offload(self, flags: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, self.offload_flag.sub("", "\n".join(flags)).split("\n")))

    def run_environment(self, kind: Kind) -> Mapping[str, str]:
        """Settings for every run on a device of this kind."""
        return {}

    def cure(self, diagnostics: str, version: Version) -> str | None:
        for symptom, cure in self.cures.items():
            if re.search(symptom, diagnostics):
                return cure.format(major=version[0])
        return None


def or_line(pattern: re.Pattern[str], words: str) -> re.Pattern[str]:
    """Widens a pattern for diagnostics to the lines that hold these words."""
    return re.compile(rf"{pattern.pattern}|^.*(?:{words}).*", re.MULTILINE)


def version_of_folder(path: str, product: str) -> Version | None:
    """For a vendor that installs below PRODUCT/VERSION/."""
    release = re.search(rf"/{product}/(\d[\d.]*)/", path)
    return parse_version(release[1]) if release else None


def private_library_folder(prober: Prober, library: str) -> str | None:
    """Where the compiler keeps a library, unless the loader looks there anyway."""
    path = prober.ask(f"-print-file-name={library}").stdout.decode(errors="replace").strip()
    if not os.path.isabs(path) or is_system_library(path):
        return None
    return os.path.dirname(os.path.normpath(path))


def rpath_flags(folder: str) -> tuple[str, ...]:
    """Not -Wl, which would split a folder's name at a comma."""
    return ("-Xlinker", "-rpath", "-Xlinker", folder)


def is_system_library(path: str) -> bool:
    return bool(_SYSTEM_LIBRARY_FOLDER.fullmatch(os.path.dirname(os.path.normpath(path))))
