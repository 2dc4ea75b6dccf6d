"""Launch reports side by side, as plain data."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from offlit.launches.report import Dimensions, KernelLaunches, LaunchReport, Shape, Span, Tally

UNKNOWN = "-"
_MAX_KERNELS = 100
_SHAPES_SHOWN = 4
_LONGEST_FUNCTION = 60
_COLUMNS = (
    "kernel",
    "toolchain",
    "device",
    "opt",
    "teams asked",
    "threads asked",
    "grid",
    "block",
    "launches",
    "registers",
    "occupancy",
    "limited by",
)
# Shown only where some row has them.
_OPTIONAL_COLUMNS = ("ptxas", "total time", "mean time")
_SIMULATED_NOTE = (
    "Rows with a star are simulated, not a GPU's result. The simulator allocates no registers: "
    "the count is the profile's registers_per_thread, and the occupancy follows from it, as may "
    "the grid and block."
)

_Entry = tuple[LaunchReport, KernelLaunches]


@dataclass(frozen=True)
class LaunchTable:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]


def launch_table(reports: Sequence[LaunchReport]) -> LaunchTable:
    """The rows of one kernel stand together. There may be notes and no rows."""
    groups = _match_kernels(reports)
    notes = []
    if len(groups) > _MAX_KERNELS:
        notes.append(f"These are the {_MAX_KERNELS} most launched of {len(groups)} kernels.")
        groups.sort(key=lambda group: -sum(kernel.launches for _, kernel in group))
        del groups[_MAX_KERNELS:]
    rows = [
        {"kernel": label} | row
        for label, group in zip(_labels(groups), groups, strict=True)
        for report, kernel in group
        for row in _rows(report, kernel)
    ]
    header = (*_COLUMNS, *(name for name in _OPTIONAL_COLUMNS if any(name in row for row in rows)))
    if any(row.get("registers", "").endswith("*") for row in rows):
        notes.append(_SIMULATED_NOTE)
    elif rows and any(report.is_simulated for report in reports):
        notes.append("Launches on sim are simulated, not a GPU's result.")
    cells = tuple(tuple(row.get(name, UNKNOWN) for name in header) for row in rows)
    return LaunchTable(header, cells, (*notes, *_job_notes(reports)))


def _match_kernels(reports: Sequence[LaunchReport]) -> list[list[_Entry]]:
    """Where two builds differ in a function's number of kernels, order proves nothing."""
    groups: dict[tuple[str, int, int], list[_Entry]] = {}
    for report in reports:
        for kernel in report.kernels:
            # nvfortran joins a module and its procedure with a mere underscore.
            key = (kernel.function.replace("::", "_"), kernel.kernels_in_function, kernel.number)
            groups.setdefault(key, []).append((report, kernel))
    return [groups[key] for key in sorted(groups)]


def _labels(groups: Sequence[Sequence[_Entry]]) -> list[str]:
    functions = {group[0][1].function for group in groups}
    short = {function: _shorten(function) for function in functions}
    labels = []
    for group in groups:
        first = group[0][1]
        label = short[first.function]
        if list(short.values()).count(label) > 1:
            label = first.function
        if first.kernels_in_function > 1:
            label += f" #{first.number}/{first.kernels_in_function}"
        line = next((kernel.line for _, kernel in group if kernel.line), None)
        labels.append(f"{label}, line {line}" if line else label)
    return labels


def _shorten(function: str) -> str:
    """Without the parameters."""
    name, depth = function.removesuffix(" const"), 0
    if name.endswith(")"):
        for index in reversed(range(len(name))):
            depth += (name[index] == ")") - (name[index] == "(")
            if depth == 0:
                name = name[:index]
                break
    return name if len(name) <= _LONGEST_FUNCTION else name[: _LONGEST_FUNCTION - 3] + "..."


def _rows(report: LaunchReport, kernel: KernelLaunches) -> Iterator[dict[str, str]]:
    job = {"toolchain": report.toolchain, "device": report.device, "opt": report.opt}
    if kernel.ptxas_registers is not None:
        job["ptxas"] = str(kernel.ptxas_registers)
    if not kernel.shapes:
        yield job | {"launches": "0" if report.is_counted else UNKNOWN}
    shapes = sorted(kernel.shapes.items(), key=lambda item: (not item[0].grid, -item[1].launches))
    shown = shapes if len(shapes) <= _SHAPES_SHOWN else shapes[: _SHAPES_SHOWN - 1]
    for shape, tally in shown:
        yield job | _shape_cells(shape, report.is_simulated) | _tally_cells(report, tally)
    if others := [tally for _, tally in shapes[len(shown) :]]:
        yield job | {"grid": "others"} | _tally_cells(report, sum(others, Tally()))


def _shape_cells(shape: Shape, is_simulated: bool) -> dict[str, str]:
    cells = {
        "teams asked": _span(shape.teams_asked),
        "threads asked": _span(shape.threads_asked),
        "grid": _dimensions(shape.grid, 1),
        "block": _dimensions(shape.block, 2),
    }
    mark = "*" if is_simulated else ""
    if shape.registers is not None:
        cells["registers"] = f"{shape.registers}{mark}"
    if occupancy := shape.occupancy:
        cells["occupancy"] = f"{occupancy.fraction * 100:.1f}%{mark}"
        cells["limited by"] = ", ".join(occupancy.limited_by) or (
            "nothing" if occupancy.fraction >= 1 else UNKNOWN
        )
    return cells


def _tally_cells(report: LaunchReport, tally: Tally) -> dict[str, str]:
    cells = {"launches": str(tally.launches)}
    if tally.timed_launches and not report.is_simulated:
        at_least = ">" if tally.timed_launches < tally.launches else ""
        cells["total time"] = at_least + _duration(tally.seconds)
        cells["mean time"] = _duration(tally.seconds / tally.timed_launches)
    return cells


def _span(span: Span | None) -> str:
    if span is None:
        return UNKNOWN
    least, most = span
    if least == most:
        return str(most or "any")
    return f"{least} to {most}" if least else f"any, or up to {most}"


def _dimensions(dimensions: Dimensions | None, shortest: int) -> str:
    shown = list(dimensions or ())
    while len(shown) > shortest and shown[-1] == 1:
        shown.pop()
    return " x ".join(map(str, shown)) or UNKNOWN


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.2f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} us"


def _job_notes(reports: Sequence[LaunchReport]) -> Iterator[str]:
    """A note is given once, with the jobs that it is about."""
    about: dict[str, list[LaunchReport]] = {}
    for report in reports:
        for note in dict.fromkeys((*_capped_grid(report), *report.notes)):
            about.setdefault(note, []).append(report)
    for note, some in about.items():
        names = (
            report.toolchain
            if all(other in some for other in reports if other.toolchain == report.toolchain)
            else f"{report.toolchain} {report.device} {report.opt}"
            for report in some
        )
        yield f"{', '.join(dict.fromkeys(names))}: {note}"


def _capped_grid(report: LaunchReport) -> Iterator[str]:
    """Says why the first grid that is smaller than the teams asked for has its size."""
    for shape in (shape for kernel in report.kernels for shape in kernel.shapes):
        if not (shape.grid and shape.teams_asked):
            continue
        blocks, teams = math.prod(shape.grid), shape.teams_asked[0]
        if blocks < teams:
            note = f"The runtime launched {blocks} blocks for {teams} teams"
            if shape.occupancy and blocks == shape.occupancy.blocks_per_sm * (shape.sm_count or 0):
                per_sm = shape.occupancy.blocks_per_sm
                note += f", as many as fit at once: {per_sm} on each of {shape.sm_count} SMs"
            yield f"{note}. A block may run several teams in turn."
            return
