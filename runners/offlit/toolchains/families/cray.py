"""HPE's Cray compilers, through cc, CC and ftn. Written from manuals and users' logs."""

import re
from collections.abc import Iterator

from offlit.base.versions import Version
from offlit.source.languages import Language
from offlit.toolchains.devices import AMD_ARCH, Device, Kind, compute_capability
from offlit.toolchains.families.base import (
    LaunchRecord,
    Offload,
    Prober,
    or_line,
    version_of_folder,
)
from offlit.toolchains.families.llvm import LlvmFork

_BUILD_ONLY_ARCH = "gfx90a"


class Cray(LlvmFork):
    name = "cray"
    drivers = {Language.C: "cc", Language.CXX: "CC", Language.FORTRAN: "ftn"}
    # On a Cray too they front GCC and others, as the PrgEnv module decides.
    drivers_are_generic = True
    device_kinds = frozenset({Kind.CUDA, Kind.AMD, Kind.NONE})
    stray_prefixes = ("CRAY_ACC_", "CRAY_OMP_", "ACC_")
    banner = re.compile(r"^Cray (?:clang version|Fortran : Version) (\d\S*)", re.MULTILINE)

    # ftn's default arithmetic is inexact.
    language_flags = {**LlvmFork.language_flags, Language.FORTRAN: ("-hfp0",)}
    libraries = ("-lm",)
    # While an accelerator's module is loaded, -fopenmp alone offloads.
    host_flags = ("-target-accel=host",)
    offload_flag = re.compile(
        rf"{LlvmFork.offload_flag.pattern}|^(-target-accel=.*|-h\n?(accel|acc_model)=.*)$",
        re.MULTILINE,
    )

    # C and C++ speak as clang does. ftn gives a number and a level, and its words on the next line.
    crashed = or_line(LlvmFork.crashed, r"ftn: INTERNAL\b.*\n?|internal compiler error")
    refused = or_line(LlvmFork.refused, r"ftn: (ERROR|LIMIT)\b.*\n?")
    ignored = or_line(
        LlvmFork.ignored,
        r"ftn: (WARNING|CAUTION)\b.*\n.*(Unknown or unsupported compiler directive"
        r"|\b([Dd]irective|clause|OpenMP)\b.*\bignor)",
    )
    cures = {
        r"ran on the host|no device code|target-accel|ROCM_PATH|libcrayacc": "load the modules for "
        "the GPU: craype-accel-*, and rocm or cudatoolkit",
    }

    record_noise = re.compile(r"^ACC: (?!.*(CRAY_ACC_ERROR|failed))")
    runtime_failure = re.compile(
        r"CRAY_ACC_ERROR|Memory access fault|^ *lib-\d+ : UNRECOVERABLE", re.MULTILINE
    )
    runtime_library = "libcrayacc"
    runtime_plugins = ()

    def toolchain_name(self, version: Version) -> str:
        return f"cray-{version[0]}"

    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        loaded = prober.run("printenv", "CRAY_ACCEL_TARGET").stdout.decode(errors="replace").strip()
        arch = device.arch or _arch_of(loaded) or _BUILD_ONLY_ARCH
        if capability := compute_capability(arch):
            # It knows one GPU of each generation, whose code runs on the others.
            arch = f"sm_{capability // 10 * 10}"
        elif not AMD_ARCH.fullmatch(arch):
            return
        accelerator = arch.replace("sm_", "nvidia").replace("gfx", "amd_gfx")
        yield Offload(arch, () if accelerator == loaded else (f"-target-accel={accelerator}",))

    def openmp_flags(self, language: Language, openmp: Version | None) -> tuple[str, ...]:
        version = () if language is Language.FORTRAN else (self.version_flag(openmp),)
        return ("-fopenmp", *version)

    def library_flags(self, prober: Prober) -> tuple[str, ...]:
        # The modules set the library path.
        return ()

    def launch_record(self, kind: Kind) -> LaunchRecord:
        # It launches a variant of the kernel, such as NAME_cce$noloop$form.
        launch = re.compile(rb"ACC: Execute kernel (\S+?)(?:_cce\$\S*)? ")
        return LaunchRecord({"CRAY_ACC_DEBUG": "1"}, launch, "ACC: Execute kernel")

    def runtime_version(self, path: str, compiler: Version, prober: Prober) -> Version | None:
        return version_of_folder(path, "cce")

    def usm_obstacles(
        self, compiler: Version, runtime: Version | None, offload: Offload, device: Device
    ) -> list[str]:
        return []


def _arch_of(accelerator: str) -> str | None:
    """gfx90a for the module's amd_gfx90a, and sm_80 for its nvidia80."""
    arch = accelerator.removeprefix("amd_").replace("nvidia", "sm_")
    return arch if AMD_ARCH.fullmatch(arch) or compute_capability(arch) else None
