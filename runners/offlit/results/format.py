"""The one definition of a results file. The record of a job is in engine/records.py.

The text beside each type describes that key in `offlit schema`. A key with a default may be absent.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Final, Literal

from offlit.engine.records import Record
from offlit.toolchains.devices import GPU_KINDS, Kind

FORMAT: Final = 1
REAL_GPU = "real GPU"
_EVIDENCE: dict[str, str] = {
    **dict.fromkeys(GPU_KINDS, REAL_GPU),
    Kind.SIM: "simulated",
    Kind.CPU: "CPU offload",
    Kind.NONE: "build only",
}

_Jobs = Annotated[list[str], "The jobs that it is about, each as TOOLCHAIN DEVICE OPT."]


@dataclass(frozen=True)
class CompilerInfo:
    """One compiler."""

    path: Annotated[str, "Its command."] = ""
    banner: Annotated[str, "What it says of its version."] = ""


@dataclass(frozen=True)
class ToolchainInfo:
    """Compilers of one family."""

    family: Annotated[str, "Such as gcc, llvm or nvhpc."] = ""
    version: Annotated[str, "The full version, such as 14.2.0."] = "unknown"
    compilers: Annotated[dict[str, CompilerInfo], "By language: c, cxx or fortran."] = field(
        default_factory=dict
    )
    settings: Annotated[dict[str, Any], "The flags, environment and prefixes of offlit.toml."] = (
        field(default_factory=dict)
    )


@dataclass
class DeviceInfo:
    """Where target regions run."""

    kind: Annotated[str, "cuda, amd or intel (real GPUs), sim, cpu, or none (a build alone)."] = ""
    description: Annotated[str, "One line for people."] = ""
    arch: Annotated[str | None, "Such as sm_86 or gfx90a."] = None
    driver: Annotated[str | None, "The CUDA version of the driver."] = None
    attributes: Annotated[dict[str, Any], "What the probe found, and a simulator's profile."] = (
        field(default_factory=dict)
    )

    @property
    def evidence(self) -> str:
        """What its results are worth, in a word or two."""
        return _EVIDENCE.get(self.kind, "unknown device")


@dataclass(frozen=True)
class RuntimeInfo:
    """An OpenMP runtime library."""

    path: Annotated[str, "Its file."] = ""
    version: Annotated[str, "Its version, or unknown."] = "unknown"


@dataclass(frozen=True)
class TargetInfo:
    """What discovery showed of a toolchain on a device."""

    toolchain: Annotated[str, "A key of toolchains."]
    device: Annotated[str, "A key of devices."]
    arch: Annotated[str, "The architecture built for."] = ""
    features: Annotated[list[str], "What tests and expectations select on."] = field(
        default_factory=list
    )
    launch_record: Annotated[bool, "Whether launches can be seen. If not, nothing passes."] = False
    runtime: Annotated[RuntimeInfo | None, "The library that programs load."] = None
    missing_languages: Annotated[dict[str, str], "Why each cannot be used."] = field(
        default_factory=dict
    )


@dataclass(frozen=True)
class TestInfo:
    """One program."""

    language: Annotated[str, "c, cxx or fortran."] = ""
    openmp: Annotated[str | None, "The OpenMP version that it needs."] = None
    rule: Annotated[str, "The rule that it checks."] = ""
    reports: Annotated[list[str], "Public reports that it stems from."] = field(
        default_factory=list
    )
    source: Annotated[str, "Its whole text."] = ""


@dataclass(frozen=True)
class Shard:
    """Which part of which run a file holds."""

    number: Annotated[int, "Counts from 1."]
    count: Annotated[int, "The shards of the whole run."]
    jobs: Annotated[int, "The jobs planned for this shard."] = 0
    fingerprint: Annotated[dict[str, str], "Digests that all shards of one run have in common."] = (
        field(default_factory=dict)
    )

    def __str__(self) -> str:
        return f"shard {self.number} of {self.count}"

    def differs_from(self, other: "Shard") -> list[str]:
        """The aspects in which the two are not of one run."""
        ours, theirs = self.fingerprint, other.fingerprint
        aspects = [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
        return aspects if self.count == other.count else ["shard count", *aspects]


@dataclass(frozen=True)
class ConclusionInfo:
    """Where one fault lies."""

    place: Annotated[str, "The part that is at fault."] = ""
    statement: Annotated[str, "The conclusion, in words."] = ""
    evidence: Annotated[list[str], "What it rests on."] = field(default_factory=list)
    jobs: _Jobs = field(default_factory=list)


@dataclass(frozen=True)
class TroubleInfo:
    """A known trouble."""

    id: Annotated[str, "Its name."] = ""
    title: Annotated[str, "What is wrong."] = ""
    cure: Annotated[str, "What to do."] = ""
    link: Annotated[str, "Where to read more, or empty."] = ""
    jobs: _Jobs = field(default_factory=list)
    unmet_conditions: Annotated[list[str], "What these jobs lack."] = field(default_factory=list)


@dataclass(frozen=True)
class ReproInfo:
    """What offlit repro concluded."""

    conclusions: Annotated[list[ConclusionInfo], "One for each fault."] = field(
        default_factory=list
    )
    troubles: Annotated[list[TroubleInfo], "Those that match."] = field(default_factory=list)
    notes: Annotated[list[str], "Other remarks."] = field(default_factory=list)
    launches: Annotated[list[dict[str, Any]], "Tables of launches."] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Header:
    """All of a run but its tests and results."""

    # base/outputs.py knows a results file and a shard by their first keys.
    format: Annotated[Literal[1], "Rises only when an older reader would misread the file."]
    offlit: Annotated[str, "The version of offlit that wrote the file."] = ""
    started: Annotated[str, "When the run began, in UTC, as RFC 3339 spells it."] = ""
    finished: Annotated[str, "When the run ended, likewise."] = ""
    complete: Annotated[bool, "False when selected jobs were left undone."] = True
    shard: Annotated[Shard | None, "Only in the file of one shard; a merged file has none."] = None
    parameters: Annotated[dict[str, str], "As they were typed."] = field(default_factory=dict)
    machine: Annotated[dict[str, Any], "Its platform and cores."] = field(default_factory=dict)
    notices: Annotated[list[str], "What discovery said."] = field(default_factory=list)
    toolchains: Annotated[dict[str, ToolchainInfo], "By name."] = field(default_factory=dict)
    devices: Annotated[dict[str, DeviceInfo], "By name."] = field(default_factory=dict)
    targets: Annotated[list[TargetInfo], "The pairs that were used."] = field(default_factory=list)
    suite: Annotated[
        list[str] | None,
        "The name of every test that the suite had, selected or not. "
        "It tells a test that was removed from one that was not run.",
    ] = None
    repro: Annotated[ReproInfo | None, "Only from offlit repro."] = None

    def target(self, toolchain: str, device: str) -> TargetInfo:
        matches = (t for t in self.targets if (t.toolchain, t.device) == (toolchain, device))
        return next(matches, TargetInfo(toolchain, device))


@dataclass(frozen=True, kw_only=True)
class StoredRun(Header):
    """One run of offlit. Keys may be added within a format, so ignore those you do not know."""

    tests: Annotated[dict[str, TestInfo], "By the names in results."] = field(default_factory=dict)
    results: Annotated[list[Record], "One for each job, in no promised order."]
