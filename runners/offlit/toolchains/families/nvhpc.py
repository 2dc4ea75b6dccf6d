"""The NVIDIA HPC SDK: nvc, nvc++ and nvfortran. Written from its manuals and from users' logs."""

import re
from collections.abc import Iterator

from offlit.base.versions import Version, format_version
from offlit.source.languages import Language
from offlit.toolchains.devices import Device, Kind, compute_capability
from offlit.toolchains.families.base import Family, LaunchRecord, Offload, Prober

_EXACT_ARITHMETIC = ("-Kieee", "-Mnofma")
_UNIFIED_MEMORY_SPELLINGS = ("-gpu=mem:unified", "-gpu=unified")
# With no architecture it builds for all of them, slowly.
_BUILD_ONLY_CAPABILITY = 80


class Nvhpc(Family):
    name = "nvhpc"
    drivers = {Language.C: "nvc", Language.CXX: r"nvc\+\+", Language.FORTRAN: "nvfortran"}
    device_kinds = frozenset({Kind.CUDA, Kind.NONE})
    stray_prefixes = ("NVCOMPILER_ACC_", "NVCOMPILER_OMP_", "NV_ACC_", "PGI_ACC_", "ACC_")
    banner = re.compile(r"^(?:nvc|nvc\+\+|nvfortran) (\d+\.\d+)-\d+ .*target on", re.MULTILINE)

    language_flags = {
        Language.C: _EXACT_ARITHMETIC,
        Language.CXX: _EXACT_ARITHMETIC,
        Language.FORTRAN: ("-Mpreprocess", *_EXACT_ARITHMETIC),
    }
    standard_flags = {**Family.standard_flags, Language.C: ("-c11",)}
    libraries = ("-lm",)
    no_openmp_flag = "-nomp"
    host_flags = ("-mp=multicore",)
    offload_flag = re.compile(r"^-(mp|gpu|target)(=.*)?$", re.MULTILINE)

    not_implemented = re.compile(
        r"^.*-S-\d+-.*([Uu]nsupported|not (yet )?supported).*", re.MULTILINE
    )
    crashed = re.compile(
        r"^.*(TERMINATED by signal|Internal compiler error|internal error:).*", re.MULTILINE
    )
    link_failed = re.compile(
        r"^.*([Uu]ndefined reference|cannot find -l|nvlink (error|fatal)).*", re.MULTILINE
    )
    ignored = re.compile(
        r"^.*(-W-\d+-.*(Unrecognized OpenMP|(directive|clause|[Pp]ragma).* ignored)"
        r"|warning: (unrecognized (OpenMP )?#pragma|invalid text in pragma)).*",
        re.MULTILINE,
    )
    bogus_directive = "#pragma omp no_such_directive"
    cures = {
        r"CUDA version .* (not|was not) (available|installed)|matching the current driver": "the "
        "SDK has no CUDA toolkit for this driver; set NVHPC_CUDA_HOME in env, or add "
        "-gpu=cudaX.Y to offload_flags",
        r"Unknown keyword": "this release does not know the GPU; use a newer SDK",
        r"ran on the host": "OpenMP offload needs compute capability 7.0 or more, and a driver "
        "as new as the SDK's CUDA; nvaccelinfo shows what the runtime sees",
    }

    # A kernel's section of constants, or the host's symbol for its name. Other such names are
    # outlined parallel bodies, which are never launched, or pieces of a compressed image.
    kernel_in_binary = re.compile(
        rb"nvkernel_(?:(?<=\.nv\.constant0\.nvkernel_)\w+(?=\0)|\w+(?=\$name\.\d+\0))"
    )
    kernel_scan_is_measured = False
    kernel_origin = re.compile(r"nvkernel_(?P<function>.+)_F\d+L(?P<line>\d+)_(?P<order>\d+)")
    record_noise = re.compile(r"^launch CUDA kernel")
    runtime_library = "libnvomp.so"

    def toolchain_name(self, version: Version) -> str:
        return f"nvhpc-{format_version(version[:2])}"

    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        capability = compute_capability(device.arch) if device.arch else _BUILD_ONLY_CAPABILITY
        if not capability:
            return
        # Its binaries carry PTX too, so an older architecture serves a GPU that it does not know.
        older = (number for number in (90, 80, 70) if number < capability)
        for number in (capability, *older):
            flags = ("-mp=gpu", f"-gpu=cc{number}", "-gpu=nofma")
            accepted = (
                spelling
                for spelling in _UNIFIED_MEMORY_SPELLINGS
                if prober.build_canary(*flags, spelling).succeeded
            )
            spelling = next(accepted, None)
            yield Offload(f"sm_{number}", flags, usm_flags=(spelling,) if spelling else ())

    def openmp_flags(self, language: Language, openmp: Version | None) -> tuple[str, ...]:
        # -mp=gpu is among the offload flags, and there is no switch for the version.
        return ()

    def library_flags(self, prober: Prober) -> tuple[str, ...]:
        # The drivers add their own rpath.
        return ()

    def launch_record(self, kind: Kind) -> LaunchRecord:
        launch = re.compile(rb"kernelname=(\S+) ")
        shape = re.compile(
            rb"num_teams=(?P<teams>\d+) thread_limit=(?P<threads>\d+) "
            rb"kernelname=(?P<kernel>\S+) grid=(?P<grid>\S+) block=(?P<block>\S+) "
        )
        return LaunchRecord({"NVCOMPILER_ACC_NOTIFY": "1"}, launch, "launch CUDA kernel", shape)

    def runtime_version(self, path: str, compiler: Version, prober: Prober) -> Version | None:
        release = re.search(r"/(\d\d)\.(\d+)/(?:compilers|REDIST)/", path)
        return (int(release[1]), int(release[2])) if release else None

    def usm_obstacles(
        self, compiler: Version, runtime: Version | None, offload: Offload, device: Device
    ) -> list[str]:
        if offload.usm_flags:
            return []
        return [f"this release takes neither {' nor '.join(_UNIFIED_MEMORY_SPELLINGS)}"]
