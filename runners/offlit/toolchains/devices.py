"""Where target regions run, and how users name it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from offlit.base.errors import abridged, unknown
from offlit.base.versions import Version
from offlit.toolchains.launcher import Launcher

AUTO = "auto"
DEFAULT_SEED = 1
NVIDIA_ARCH = re.compile(r"sm_(\d{2,3})")
AMD_ARCH = re.compile(r"gfx[0-9a-f]{3,4}")
INTEL_ARCH = "spir64"


class Kind(StrEnum):
    """In the order in which `auto` tries them."""

    CUDA = "cuda"
    AMD = "amd"
    INTEL = "intel"
    SIM = "sim"
    CPU = "cpu"
    NONE = "none"


GPU_KINDS = (Kind.CUDA, Kind.AMD, Kind.INTEL)
_SPELLINGS = (AUTO, "cuda[:N]", "amd[:N]", "intel[:N]", "sim[:PROFILE]", "cpu", "none[:ARCH]")


@dataclass(frozen=True)
class Device:
    name: str
    kind: Kind
    description: str
    arch: str | None = None
    # Names a real GPU across runs, for its lock.
    gpu_identity: str | None = None
    driver: Version | None = None
    features: frozenset[str] = frozenset()
    # Why a kernel here cannot follow a plain host pointer.
    usm_obstacles: tuple[str, ...] = ()
    env: Mapping[str, str] = field(default_factory=dict)
    # Goes before the rest of LD_LIBRARY_PATH.
    library_folder: str | None = None
    attributes: Mapping[str, object] = field(default_factory=dict)
    # Takes each run to the machine that has the device.
    launcher: Launcher | None = None
    # The library that counts a program's entries into regions, and its launches.
    tracer: str | None = None

    @property
    def runs_programs(self) -> bool:
        return self.kind is not Kind.NONE


@dataclass(frozen=True)
class Gpus:
    """One vendor's GPUs on this machine."""

    numbered: tuple[Device, ...] = ()
    # The first one, with the others left visible.
    default: Device | None = None
    absence: str = ""
    # True when the absence is no ordinary answer: a GPU may be there, and dead.
    is_fault: bool = False


def split_device_name(name: str) -> tuple[Kind, str]:
    """Raises ValueError unless the name is well formed; the device need not exist."""
    word, colon, detail = name.partition(":")
    if word not in list(Kind):
        raise ValueError(unknown("device", name, _SPELLINGS))
    kind = Kind(word)
    if not colon:
        return kind, ""
    if kind in GPU_KINDS and not (detail.isdecimal() and len(detail) < 10):
        raise ValueError(
            f"device '{abridged(name)}' needs a number after the colon, as in {kind}:0"
        )
    is_arch = NVIDIA_ARCH.fullmatch(detail) or AMD_ARCH.fullmatch(detail) or detail == INTEL_ARCH
    if kind is Kind.NONE and not is_arch:
        raise ValueError(f"device '{name}' needs an architecture such as sm_80, gfx90a or spir64")
    if kind is Kind.CPU or not detail:
        raise ValueError(unknown("device", name, _SPELLINGS))
    return kind, detail


def parse_seed(text: str) -> int:
    if not (text.isdecimal() and len(text) < 100 and int(text) < 2**63):
        raise ValueError(f"'{abridged(text)}' is not a seed: a whole number from 0 to 2^63 - 1")
    return int(text)


def compute_capability(arch: str | None) -> int | None:
    """80 for sm_80; None for what is not an NVIDIA architecture."""
    match = NVIDIA_ARCH.fullmatch(arch or "")
    return int(match[1]) if match else None
