"""AMD's fork of LLVM in ROCm: amdclang and amdflang. Written from manuals and users' logs."""

import re
from collections.abc import Iterator

from offlit.base.versions import Version
from offlit.source.languages import Language
from offlit.toolchains.devices import AMD_ARCH, Device, Kind
from offlit.toolchains.families.base import Offload, Prober
from offlit.toolchains.families.llvm import LlvmFork

_BUILD_ONLY_ARCH = "gfx90a"


class Amd(LlvmFork):
    name = "amd"
    # ROCm's llvm/bin has them under LLVM's names too.
    drivers = {
        Language.C: "(?:amd)?clang",
        Language.CXX: r"(?:amd)?clang\+\+",
        Language.FORTRAN: "(?:amd)?flang(?:-new)?",
    }
    device_kinds = frozenset({Kind.AMD, Kind.NONE})
    stray_prefixes = (*LlvmFork.stray_prefixes, "OMPX_")
    # AOCC, which is for CPUs, opens its banner in the same way.
    banner = re.compile(
        r"^(?!.*AOCC)(?:AMD |AOMP).*?\b[cf]lang(?:-new|-classic)? version (\d\S*)", re.MULTILINE
    )

    # Without --offload-arch it builds for the host alone.
    host_flags = ()
    offload_flag = re.compile(
        rf"{LlvmFork.offload_flag.pattern}|^(-march=gfx.*|-fopenmp-(no-)?gpu-.*)$", re.MULTILINE
    )
    runtime_failure = re.compile(
        rf"{LlvmFork.runtime_failure.pattern}|^(OFFLOAD|AMDGPU fatal) error|Memory access fault",
        re.MULTILINE | re.IGNORECASE,
    )
    cures = {
        r"'omp\.h' file not found|cannot find -lomp|libomptarget-amdgpu\S*\.bc": "install ROCm's "
        "OpenMP packages (openmp-extras-dev and openmp-extras-runtime)",
        r"cannot find ROCm device library": "install rocm-device-libs, or add --rocm-path=DIR to "
        "offload_flags",
        r"ran on the host": "see that rocminfo lists the GPU, and that you may open /dev/kfd",
    }

    record_noise = re.compile(rf"{LlvmFork.record_noise.pattern}|^DEVID:")

    def toolchain_name(self, version: Version) -> str:
        return f"amd-{version[0]}"

    def offload_choices(self, device: Device, prober: Prober) -> Iterator[Offload]:
        arch = device.arch or _BUILD_ONLY_ARCH
        if AMD_ARCH.fullmatch(arch):
            yield Offload(arch, (f"--offload-arch={arch}",))
