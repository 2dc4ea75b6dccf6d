"""Theoretical occupancy of an NVIDIA GPU, by the rules of NVIDIA's occupancy calculator.

The simulator answers by the same rules in tools/sim/driver/occupancy.cpp. A test compares the two.
"""

from dataclasses import dataclass

from offlit.launches.report import Occupancy

WARP = 32
_REGISTER_UNIT = 256


@dataclass(frozen=True)
class Multiprocessor:
    """The limits of one SM. `capability` is 75 for sm_75."""

    capability: int
    threads: int
    blocks: int
    registers: int
    shared_bytes: int
    # Taken from the shared memory for each block.
    reserved_shared_bytes: int = 0


def occupancy(
    sm: Multiprocessor,
    threads: int,
    registers: int,
    shared_bytes: int = 0,
    drivers_answer: int | None = None,
) -> Occupancy:
    """The driver also knows of limits that a program sets, so its count of blocks prevails."""
    warps = _round_up(threads, WARP) // WARP
    limits = {"warps": sm.threads // WARP // warps, "blocks": sm.blocks}
    if registers:
        # A warp's registers all lie in one of the SM's register files.
        files = 2 if sm.capability == 60 else 4
        per_warp = _round_up(registers * WARP, _REGISTER_UNIT)
        limits["registers"] = sm.registers // files // per_warp * files // warps
    unit = 256 if sm.capability < 80 else 128
    if per_block := _round_up(shared_bytes + sm.reserved_shared_bytes, unit):
        limits["shared memory"] = sm.shared_bytes // per_block
    blocks = drivers_answer or min(limits.values())
    fraction = blocks * warps * WARP / sm.threads
    causes = tuple(name for name, limit in limits.items() if limit == blocks)
    return Occupancy(blocks, fraction, causes if fraction < 1 else ())


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit
