"""LLVM: clang, clang++ and flang, offloading to the CPU, NVIDIA and AMD through libomptarget."""

import os.path
import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from offlit.base.versions import Version, parse_version
from offlit.source.languages import Language
from offlit.toolchains.devices import AMD_ARCH, Device, Kind, compute_capability
from offlit.toolchains.families.base import (
    C_SANITIZERS,
    Family,
    LaunchRecord,
    Offload,
    Prober,
    Runtime,
    private_library_folder,
    rpath_flags,
)

# clang's own default. flang's is 3.1, which has no target construct.
_LOWEST_OPENMP = (5, 1)
# Vendors' forks have their own runtimes, flags and faults.
_VENDOR_FORK = re.compile(r"^(AOMP|(AMD|Cray|Intel|Apple|IBM|Arm)\b)", re.MULTILINE)
# Left alone, libomp takes these from the core count: verdicts would differ between machines, and
# on a small one a single thread would hide every race.
_CPU_DEVICE_SHAPE = {
    "OMP_NUM_TEAMS": "3",
    "OMP_NUM_THREADS": "5",
    "OMP_TEAMS_THREAD_LIMIT": "5",
    "KMP_TEAMS_THREAD_LIMIT": "256",
}
_GREP_FOUND_NOTHING = 1
_UNPACK = "a checkout's tools/extra-toolchains clang-22 sets up a whole one, and replaces nothing"
_REPLACES = f"removes the runtime packages of other LLVM versions; {_UNPACK}"


class Llvm(Family):
    name = "llvm"
    has_been_run = True
    drivers = {Language.C: "clang", Language.CXX: r"clang\+\+", Language.FORTRAN: "flang(?:-new)?"}
    device_kinds = frozenset({Kind.CUDA, Kind.AMD, Kind.SIM, Kind.CPU, Kind.NONE})
    stray_prefixes: ClassVar[tuple[str, ...]] = ("KMP_", "GOMP_", "LIBOMP", "OFFLOAD_", "FORT_")
    banner = re.compile(r"\b(?:clang|flang|flang-new) version (\d\S*)")

    # GNU ld would read all of libLLVM, which libomptarget needs: two thirds of a build's time.
    quick_link_flags: ClassVar[tuple[str, ...]] = ("-Wl,--allow-shlib-undefined",)
    sanitizer_flags = C_SANITIZERS
    race_check_flags: ClassVar[tuple[str, ...]] = ("-g", "-fsanitize=thread")

    # flang ends these with "LLVM ERROR: aborting", which is no crash.
    not_implemented = re.compile(r"^.*not yet implemented.*", re.MULTILINE)
    crashed = re.compile(
        r"^.*(PLEASE submit a bug report|failed due to signal|Stack dump:|LLVM ERROR"
        r"|error in backend|Assertion .* failed|fatal internal error|Segmentation fault).*",
        re.MULTILINE,
    )
    link_failed = re.compile(
        r"^.*([Uu]ndefined reference|undefined symbol|cannot find -l|nvlink (error|fatal)).*",
        re.MULTILINE,
    )
    # flang opens with a line that names only the file.
    refused = re.compile(
        r"^(?!error: (Semantic errors in|Could not (parse|scan)) .*\n(?s:.*)error:)"
        + Family.refused.pattern,
        re.MULTILINE,
    )
    ignored = re.compile(
        r"^.*warning: (extra tokens at the end of '#pragma omp"
        r"|.*(ignor|unknown|unexpected|expected|support).*\[-Wopenmp-clauses\]"
        r"|.*\b(OpenMP|directive|clause)\b.*\bignored\b(?!.*\[-Wignored-)).*",
        re.MULTILINE,
    )
    # Up to clang 14, the flag is for CUDA and HIP only.
    ignored_offload_flag = re.compile(r"argument unused during compilation: '--offload-arch=\S*")
    bogus_directive = "#pragma omp barrier no_such_clause"
    cures = {
        r"'omp\.h' file not found|cannot find -lomp\b": "install its OpenMP runtime "
        f"(Debian: libomp-{{major}}-dev, which {_REPLACES})",
        r"cannot find -lomptarget": "install its offload runtime "
        f"(Debian: liboffload-{{major}}-dev, which {_REPLACES})",
        r"llvm-offload-binary|offload-(packager|wrapper)|linker-wrapper.*(exist|No such)": (
            "install its offload tools (Debian: clang-tools-{major} and llvm-{major})"
        ),
        r"libomptarget-(nvptx|amdgpu)\S*\.bc|-lompdevice|libomptarget\.devicertl": "this LLVM "
        "has no runtime for the GPU; use a build that has, or point offload_flags at one with "
        "--libomptarget-nvptx-bc-path or --libomptarget-amdgpu-bc-path",
        r"__kmpc_target_init": "flang's target regions need a GPU's device runtime",
        r"cannot find (libdevice|CUDA installation)|\"ptxas\"": "install a CUDA toolkit, or add "
        "--cuda-path=DIR to offload_flags",
        r"cannot find ROCm device library": "install ROCm's device libraries, or add "
        "--rocm-path=DIR to offload_flags",
        r"ran on the host": "see that libomptarget has a plugin for the device; LLVM 19 and 20 do "
        "not recognise what CUDA 13's nvlink makes, and need --cuda-path=DIR of CUDA 12 in "
        "offload_flags",
    }

    kernel_in_binary = re.compile(
        rb"(__omp_offloading_[0-9a-f]+_[0-9a-f]+_[\w$]+?_l\d+(?:_\d+)?)(?=\0)"
    )
    kernel_origin = re.compile(
        r"__omp_offloading_[0-9a-f]+_[0-9a-f]+_(?P<function>.+)_l(?P<line>\d+)(?:_(?P<order>\d+))?"
    )
    record_noise = re.compile(r"device \d+ info: |^#Args: ")
    without_memory_pool = {"LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD": "0"}
    shares_scalars_on_host = frozenset({Language.FORTRAN})
    runtime_library = "libomptarget.so"
    # LLVM 18 and older.
    runtime_plugins: ClassVar[tuple[str, ...]] = tuple(
        f"libomptarget.rtl.{n}.so*" for n in ("cuda", "x86_64", "aarch64")
    )

    def identify(self, banner: str) -> Version | None:
        return None if _VENDOR_FORK.search(banner) else super().identify(banner)

    def toolchain_name(self, version: Version) -> str:
        return f"clang-{version[0]}"

    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        if device.arch:
            # The simulator runs PTX, which ptxas keeps in the cubin only along with line numbers.
            keep_ptx = ("-Xcuda-ptxas", "-lineinfo") if device.kind is Kind.SIM else ()
            for choice in _gpu_choices(device.arch, prober):
                yield Offload(choice.arch, (*choice.flags, *keep_ptx))
            return
        if device.kind is Kind.NONE:
            yield from _gpu_choices("sm_80", prober)
            yield from _gpu_choices("gfx90a", prober)
        triple = prober.ask("-dumpmachine").stdout.decode(errors="replace").strip()
        yield Offload(triple.partition("-")[0], (f"-fopenmp-targets={triple}",))

    def openmp_flags(self, language: Language, openmp: Version | None) -> tuple[str, ...]:
        # clang's parser can loop on a clause. Past the usual limit it would do so in silence.
        every_error = () if language is Language.FORTRAN else ("-ferror-limit=0",)
        return ("-fopenmp", self.version_flag(openmp), *every_error)

    def version_flag(self, openmp: Version | None) -> str:
        major, minor = max(openmp or _LOWEST_OPENMP, _LOWEST_OPENMP)
        return f"-fopenmp-version={major}{minor}"

    def library_flags(self, prober: Prober) -> tuple[str, ...]:
        folder = _library_folder(prober)
        return ("-L", folder, *rpath_flags(folder)) if folder else ()

    def launch_record(self, kind: Kind) -> LaunchRecord:
        launch = re.compile(rb"Launching kernel (\S+) with")
        shape = re.compile(
            rb"Launching kernel (?P<kernel>\S+) "
            rb"with (?P<grid>\S+) blocks and (?P<block>\S+) threads"
        )
        return LaunchRecord({"LIBOMPTARGET_INFO": "16"}, launch, "Launching kernel", shape)

    def run_environment(self, kind: Kind) -> Mapping[str, str]:
        return _CPU_DEVICE_SHAPE if kind is Kind.CPU else {}

    def runtime_version(self, path: str, compiler: Version, prober: Prober) -> Version | None:
        return parse_version(path.rpartition(".so")[2])

    def launch_record_absence(self, kind: Kind, runtime: Runtime, prober: Prober) -> str | None:
        if kind is not Kind.CPU:
            return None
        machine = prober.run("uname", "-m").text.strip()
        plugin = os.path.join(os.path.dirname(runtime.path), f"libomptarget.rtl.{machine}.so")
        search = prober.run("grep", "-qF", self.launch_record(kind).marker, plugin)
        if search.status != _GREP_FOUND_NOTHING:
            return None
        return f"its runtime's plugin for the CPU, {plugin}, has no message for a launch"

    def runtime_mismatch(self, ldd_output: str, compiler: Version, prober: Prober) -> str | None:
        """libomp carries no version, but Debian and Ubuntu keep each in its LLVM's folder."""
        loaded = re.search(r"\blibomp\.so\S* => (/.*) \(0x", ldd_output)
        path = prober.run("readlink", "-f", loaded[1]).text.strip() if loaded else ""
        folder = re.search(r"/llvm-(\d+)/lib/[^/]*$", path)
        if not folder or int(folder[1]) >= compiler[0]:
            return None
        return (
            f"its programs load libomp {folder[1]} ({path}), which is older than the compiler and "
            f"fails right programs; {_UNPACK}"
        )

    def usm_obstacles(
        self, compiler: Version, runtime: Version | None, offload: Offload, device: Device
    ) -> list[str]:
        if device.kind in (Kind.CUDA, Kind.SIM) and device.usm_obstacles:
            return ["libomptarget makes no check: it launches, and the kernel faults"]
        return []


class LlvmFork(Llvm):
    """A vendor's compilers that grew from clang, and keep its diagnostics and kernel names."""

    has_been_run = False
    kernel_scan_is_measured = False
    sanitizer_flags = {}
    race_check_flags = ()
    quick_link_flags = ()

    def identify(self, banner: str) -> Version | None:
        return Family.identify(self, banner)

    def runtime_mismatch(self, ldd_output: str, compiler: Version, prober: Prober) -> str | None:
        """Its version is not LLVM's."""
        return None


def _library_folder(prober: Prober) -> str | None:
    if folder := private_library_folder(prober, "libomptarget.so"):
        return folder
    # The resource folder is LIB/clang/VERSION.
    resources = prober.ask("-print-resource-dir").stdout.decode(errors="replace").strip()
    return os.path.dirname(os.path.dirname(resources)) or None


def _gpu_choices(arch: str, prober: Prober) -> Iterator[Offload]:
    capability = compute_capability(arch)
    if not capability:
        if AMD_ARCH.fullmatch(arch):
            yield Offload(arch, (f"--offload-arch={arch}",))
        return
    dry_run = prober.build_canary("-###", "-fopenmp", f"--offload-arch={arch}")
    if re.search(rf"error: .*(unsupported|deduce).*{arch}", dry_run.text):
        # A cubin runs on later GPUs of its own major version only.
        arch = f"sm_{capability // 10 * 10}"
    target = f"--offload-arch={arch}"
    yield Offload(arch, (target,))
    folder = _library_folder(prober)
    libraries = prober.run("ls", folder).text if folder else ""
    if "libomptarget-nvptx" in libraries:
        yield Offload(arch, (target, f"--libomptarget-nvptx-bc-path={folder}"))
    # Last, as clang 19 crashes on it at -O0.
    if "libomptarget.devicertl.a" in libraries:
        yield Offload(arch, (target, "-foffload-lto"))
