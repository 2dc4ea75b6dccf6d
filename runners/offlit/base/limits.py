"""How much a build and a run may take."""

from dataclasses import dataclass

GIB = 1 << 30


@dataclass(frozen=True)
class Limits:
    build_seconds: float = 300
    run_seconds: float = 60
    runs_per_gpu: int = 1
    # Of all the processes of one run together.
    memory_bytes: int = 8 * GIB
    file_bytes: int = GIB
