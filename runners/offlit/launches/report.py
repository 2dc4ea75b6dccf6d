"""The launches of one job. None stands for what could not be seen."""

from dataclasses import asdict, dataclass, field
from typing import Any

Dimensions = tuple[int, ...]
# The least and the most. 0 leaves the choice to the runtime.
Span = tuple[int, int]


@dataclass(frozen=True)
class Occupancy:
    blocks_per_sm: int
    # Resident warps, as a share of the most that an SM can hold.
    fraction: float
    limited_by: tuple[str, ...]


@dataclass(frozen=True)
class Shape:
    teams_asked: Span | None = None
    threads_asked: Span | None = None
    grid: Dimensions | None = None
    block: Dimensions | None = None
    registers: int | None = None
    shared_bytes: int | None = None
    sm_count: int | None = None
    occupancy: Occupancy | None = None


@dataclass(frozen=True)
class Tally:
    launches: int = 0
    timed_launches: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.launches + other.launches,
            self.timed_launches + other.timed_launches,
            self.seconds + other.seconds,
        )


# For each kernel's name. Launches of unknown shape are under Shape().
Tallies = dict[str, dict[Shape, Tally]]


def add_tally(tallies: Tallies, kernel: str, shape: Shape, tally: Tally) -> None:
    shapes = tallies.setdefault(kernel, {})
    shapes[shape] = shapes.get(shape, Tally()) + tally


@dataclass(frozen=True)
class KernelLaunches:
    name: str
    # The source function, and this kernel's place among those in it, from 1.
    function: str
    number: int
    kernels_in_function: int
    line: int | None = None
    ptxas_registers: int | None = None
    shapes: dict[Shape, Tally] = field(default_factory=dict)

    @property
    def launches(self) -> int:
        return sum(tally.launches for tally in self.shapes.values())


@dataclass(frozen=True)
class LaunchReport:
    toolchain: str
    device: str
    opt: str
    is_simulated: bool = False
    # False where the program was not run, or its launches could not be seen.
    is_counted: bool = False
    kernels: tuple[KernelLaunches, ...] = ()
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "toolchain": self.toolchain,
            "device": self.device,
            "opt": self.opt,
            "simulated": self.is_simulated,
            "kernels": [self._kernel_json(kernel) for kernel in self.kernels],
            "notes": list(self.notes),
        }

    def _kernel_json(self, kernel: KernelLaunches) -> dict[str, Any]:
        shapes = [
            asdict(shape) | asdict(tally) | ({} if tally.timed_launches else {"seconds": None})
            for shape, tally in kernel.shapes.items()
        ]
        return {
            "name": kernel.name,
            "function": kernel.function,
            "number": kernel.number,
            "line": kernel.line,
            "launches": kernel.launches if self.is_counted else None,
            "ptxas_registers": kernel.ptxas_registers,
            "shapes": shapes,
        }
