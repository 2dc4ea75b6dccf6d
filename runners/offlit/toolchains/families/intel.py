"""Intel's oneAPI compilers: icx, icpx and ifx. Written from manuals and users' logs."""

import re
from collections.abc import Iterator, Mapping

from offlit.base.versions import Version, format_version
from offlit.source.languages import Language
from offlit.toolchains.devices import INTEL_ARCH, Device, Kind
from offlit.toolchains.families.base import (
    LaunchRecord,
    Offload,
    Prober,
    or_line,
    version_of_folder,
)
from offlit.toolchains.families.llvm import LlvmFork


class Intel(LlvmFork):
    name = "intel"
    drivers = {Language.C: "icx", Language.CXX: "icpx", Language.FORTRAN: "ifx"}
    device_kinds = frozenset({Kind.INTEL, Kind.NONE})
    # The selector can send target regions to the CPU's OpenCL device.
    stray_prefixes = (*LlvmFork.stray_prefixes, "ONEAPI_DEVICE_SELECTOR", "FOR_")
    banner = re.compile(
        r"^(?:Intel\(R\) oneAPI DPC\+\+/C\+\+ Compiler|ifx \((?:IFX|IFORT)\)) (\d{4}\.\d+\.\d+)",
        re.MULTILINE,
    )

    # The default is fast and inexact.
    language_flags = dict.fromkeys(Language, ("-fp-model=precise", "-no-fma"))
    no_openmp_flag = "-qno-openmp"
    # Without -fopenmp-targets it builds for the host alone.
    host_flags = ()
    offload_flag = re.compile(
        rf"{LlvmFork.offload_flag.pattern}"
        r"|^(-Xs\n.*|-Xs.+|-f(no-)?(openmp-device-|target-).*|-fopenmp-max-parallel-link-jobs=.*)$",
        re.MULTILINE,
    )

    # C and C++ speak as clang does; ifx numbers its messages.
    crashed = or_line(LlvmFork.crashed, r"[Ii]nternal compiler error")
    refused = or_line(LlvmFork.refused, r"\berror #\d+:")
    ignored = or_line(
        LlvmFork.ignored, r"(warning|remark) #\d+: .*([Dd]irective|[Cc]lause|OpenMP).* ignored"
    )
    cures = {
        r"error while loading shared libraries": "source oneAPI's setvars.sh first",
        r"ran on the host": "install Intel's Level Zero driver, and see that you may open "
        "/dev/dri/renderD*; sycl-ls shows what the runtime sees",
    }

    record_noise = re.compile(r"^((Lib)?omptarget|.*\bRTL)( \(pid:\d+\))? +--> (?!.*\b[Ee]rror\b)")
    runtime_failure = re.compile(
        rf"{LlvmFork.runtime_failure.pattern}|^forrtl: |\bZE_RESULT_ERROR_",
        re.MULTILINE | re.IGNORECASE,
    )

    def toolchain_name(self, version: Version) -> str:
        return f"intel-{format_version(version[:2])}"

    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        # SPIR-V, which the driver compiles for whichever GPU is there.
        if device.arch in (None, INTEL_ARCH):
            yield Offload(INTEL_ARCH, (f"-fopenmp-targets={INTEL_ARCH}",))

    def openmp_flags(self, language: Language, openmp: Version | None) -> tuple[str, ...]:
        version = () if language is Language.FORTRAN else (self.version_flag(openmp),)
        return ("-fiopenmp", *version)

    def library_flags(self, prober: Prober) -> tuple[str, ...]:
        # setvars.sh sets the library path.
        return ()

    def launch_record(self, kind: Kind) -> LaunchRecord:
        marker = "Launching target execution"
        launch = re.compile(rb"Launching target execution (\S+) with")
        return LaunchRecord({"LIBOMPTARGET_DEBUG": "1"}, launch, marker)

    def run_environment(self, kind: Kind) -> Mapping[str, str]:
        return {"LIBOMPTARGET_DEVICETYPE": "gpu"}

    def runtime_version(self, path: str, compiler: Version, prober: Prober) -> Version | None:
        return version_of_folder(path, "compiler")
