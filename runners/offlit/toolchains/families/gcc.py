"""GCC: gcc, g++ and gfortran, offloading to nvptx and amdgcn through libgomp."""

import os.path
import re
from collections.abc import Iterator

from offlit.base.versions import Version, format_version, parse_version
from offlit.source.languages import Language
from offlit.toolchains.devices import AMD_ARCH, Device, Kind, compute_capability
from offlit.toolchains.families.base import (
    C_SANITIZERS,
    SANITIZERS,
    Family,
    LaunchRecord,
    Offload,
    Prober,
    is_system_library,
    private_library_folder,
    rpath_flags,
)

_NVPTX = "nvptx-none"
_AMDGCN = "amdgcn-amdhsa"
# GCC 12 and later have -foffload-options and -march; GCC 11 has only the second spelling.
_NVPTX_SPELLINGS = (("-foffload-options", "-march"), ("-foffload", "-misa"))
# Distributions turn these on by default, and the device's C library has none of them.
_NO_HARDENING = ("-U_FORTIFY_SOURCE", "-fno-stack-protector", "-fcf-protection=none")
_PACKAGE_QUERIES = (
    ("dpkg-query", "-W", "-f=${Version}\n", "libgomp1"),
    ("rpm", "-q", "--qf=%{VERSION}\n", "libgomp"),
)


class Gcc(Family):
    name = "gcc"
    has_been_run = True
    drivers = {Language.C: "gcc", Language.CXX: r"g\+\+", Language.FORTRAN: "gfortran"}
    device_kinds = frozenset({Kind.CUDA, Kind.AMD, Kind.SIM, Kind.NONE})
    stray_prefixes = ("GOMP_", "GCN_", "ACC_", "GFORTRAN_")
    banner = re.compile(r"^\S.* \(.*\) (\d+\.\d+\.\d+).*\nCopyright .*Free Software", re.MULTILINE)

    host_flags = ("-foffload=disable",)
    sanitizer_flags = {
        **C_SANITIZERS,
        Language.FORTRAN: (
            *SANITIZERS,
            "-fcheck=bounds,do,pointer",
            "-finit-integer=-1431655766",
            "-finit-real=nan",
        ),
    }

    not_implemented = re.compile(r"^.*sorry, unimplemented.*", re.MULTILINE)
    crashed = re.compile(r"^.*(internal compiler error|terminated with signal).*", re.MULTILINE)
    link_failed = re.compile(
        r"^.*(unresolved symbol|undefined reference|undefined symbol|cannot find -l"
        r"|has been referenced in offloaded code).*",
        re.MULTILINE,
    )
    ignored = re.compile(
        r"^.*(ignoring '?#pragma omp|[Ww]arning: .*'omp::\w+'.* ignored).*", re.MULTILINE
    )
    bogus_directive = "#pragma omp no_such_directive"
    cures = {
        r"find accel/amdgcn|support '?amdgcn": "install GCC's AMD offload compiler "
        "(Debian: gcc-{major}-offload-amdgcn)",
        r"find accel/nvptx|support '?nvptx|no device code": "install GCC's NVIDIA offload compiler "
        "(Debian: gcc-{major}-offload-nvptx)",
        r"ptxas .*(not defined for option|[Uu]nsupported)": "the ptxas on PATH refuses what "
        "this GCC can build for the GPU; put an older CUDA's ptxas first, or none",
        r"incompatible mach": "this GCC has no device libraries for the architecture",
        r"incompatible with .* plugin|plugin version mismatch|Library too old for offload": (
            "libgomp's plugin is of another GCC version; use this compiler's own libgomp and plugin"
        ),
        r"ran on the host": "install libgomp's plugin for the device (Debian: "
        "libgomp-plugin-nvptx1 or libgomp-plugin-amdgcn1); GOMP_DEBUG=1 may say more",
    }

    # A PTX entry, or an AMD kernel descriptor.
    # Static functions of one name in several files are told apart by lto_priv.
    kernel_in_binary = re.compile(
        rb"(?:\.entry |\0)((?<= )[\w$]+\$_omp_fn\$\d+(?:\$lto_priv\$\d+)?\b"
        rb"|[\w.$]+\._omp_fn\.\d+(?:\.lto_priv\.\d+)?(?=\.kd\0))"
    )
    kernel_origin = re.compile(r"(?P<function>.+?)[.$]_omp_fn[.$](?P<order>\d+)")
    block_note = "an OpenMP thread is a whole warp, and only simd uses its lanes"
    # GOMP_DEBUG prints whole PTX modules, so what is not a message from a library is noise.
    record_noise = re.compile(r"^(?!libgomp:|Program received|Fortran runtime|ERROR|STOP|.*fault)")
    fallback_notice = re.compile(rb"devices present but [^\n]{0,200} cannot be fulfilled")
    runtime_library = "libgomp.so"
    runtime_plugins = ("libgomp-plugin-nvptx.so.1",)

    def toolchain_name(self, version: Version) -> str:
        return f"gcc-{version[0]}"

    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        capability = compute_capability(device.arch)
        if capability or not device.arch:
            yield from _nvptx_choices(capability, prober)
        if not device.arch or AMD_ARCH.fullmatch(device.arch):
            for arch in [device.arch] if device.arch else ["gfx90a", "gfx906"]:
                for option in ("-foffload-options", "-foffload"):
                    yield _offload(_AMDGCN, arch, option, f"-march={arch}", "-lm")

    def openmp_flags(self, language: Language, openmp: Version | None) -> tuple[str, ...]:
        # gfortran rejects an unknown directive; the others need asking even to mention it.
        warnings = () if language is Language.FORTRAN else ("-Wunknown-pragmas",)
        return ("-fopenmp", *warnings, *_NO_HARDENING)

    def library_flags(self, prober: Prober) -> tuple[str, ...]:
        folder = private_library_folder(prober, "libgomp.so.1")
        # Only the old kind of rpath reaches the plugins that libgomp opens itself.
        return ("-Wl,--disable-new-dtags", *rpath_flags(folder)) if folder else ()

    def launch_record(self, kind: Kind) -> LaunchRecord:
        if kind is Kind.AMD:
            launch = re.compile(rb"Going to dispatch kernel (\S+) on device")
            return LaunchRecord({"GCN_DEBUG": "1"}, launch, "Going to dispatch kernel")
        launch = re.compile(rb"GOMP_OFFLOAD_run: kernel (\S+): launch")
        shape = re.compile(
            rb"GOMP_OFFLOAD_run: kernel (?P<kernel>\S+): "
            rb"launch \[(?P<grid>[^]\n]*)\] \[(?P<block>[^]\n]*)\]"
        )
        return LaunchRecord({"GOMP_DEBUG": "1"}, launch, ": launch [", shape)

    def runtime_version(self, path: str, compiler: Version, prober: Prober) -> Version | None:
        """libgomp carries no version, and a distribution pairs old compilers with its newest."""
        if not is_system_library(path):
            own_folder = private_library_folder(prober, "libgomp.so.1")
            return compiler if own_folder == os.path.dirname(os.path.normpath(path)) else None
        for query in _PACKAGE_QUERIES:
            answer = prober.run(*query)
            if answer.succeeded:
                return parse_version(answer.text)
        return None

    def usm_obstacles(
        self, compiler: Version, runtime: Version | None, offload: Offload, device: Device
    ) -> list[str]:
        obstacles = []
        if compiler < (13,):
            obstacles.append("GCC before 13 rejects 'requires unified_shared_memory'")
        if runtime and runtime < (15,):
            obstacles.append(
                f"libgomp {format_version(runtime)} runs no such program on a GPU; that needs 15"
            )
        if "pageable-memory" in device.features and "all-gpus-pageable" not in device.features:
            obstacles.append("libgomp needs pageable memory access on every GPU that it sees")
        return obstacles


def _nvptx_choices(capability: int | None, prober: Prober) -> Iterator[Offload]:
    """PTX for an older architecture runs on a newer GPU, so try the newest that both know."""
    for option, arch_option in _NVPTX_SPELLINGS:
        # The complaint about a wrong value lists the right ones.
        complaint = prober.build_canary(
            "-fopenmp", f"-foffload={_NVPTX}", f"{option}={_NVPTX}={arch_option}=unknown"
        )
        if listing := re.search(r"valid arguments to .* are: (.*)", complaint.text):
            known = {int(number) for number in re.findall(r"\bsm_(\d+)\b", listing[1])}
            for number in sorted(known, reverse=True):
                if number <= (capability or number):
                    arch = f"sm_{number}"
                    yield _offload(_NVPTX, arch, option, f"{arch_option}={arch}", "-lm", "-latomic")
            return
    # No list, so probably no offload compiler: let the canary's diagnostics say so.
    yield Offload(_NVPTX, (f"-foffload={_NVPTX}",))


def _offload(triple: str, arch: str, option: str, *device_flags: str) -> Offload:
    flags = (f"-foffload={triple}", *(f"{option}={triple}={flag}" for flag in device_flags))
    return Offload(arch, flags, fortran_flags=(f"{option}={triple}=-lgfortran",))
