"""Counts launches in a runtime's own launch record, for where the tracer cannot see."""

import re
from collections import Counter

from offlit.launches.report import Dimensions, Shape, Span, Tallies, Tally, add_tally
from offlit.toolchains.families.base import LaunchRecord

_MAX_KERNELS = 16384
_MAX_SHAPES_PER_KERNEL = 32


class RecordCounter:
    def __init__(self, record: LaunchRecord) -> None:
        self._record = record
        self._launches: Counter[bytes] = Counter()
        self._shapes: dict[bytes, Counter[Shape]] = {}

    def tallies(self) -> Tallies:
        tallies: Tallies = {}
        for kernel, launches in self._launches.items():
            name, shapes = kernel.decode(errors="replace"), self._shapes.get(kernel, Counter())
            for shape, count in shapes.items():
                add_tally(tallies, name, shape, Tally(count))
            if launches > shapes.total():
                add_tally(tallies, name, Shape(), Tally(launches - shapes.total()))
        return tallies

    def scan(self, text: bytes) -> None:
        names = Counter(match[1] for match in self._record.launch.finditer(text))
        for kernel, count in names.items():
            if kernel in self._launches or len(self._launches) < _MAX_KERNELS:
                self._launches[kernel] += count
        if not (pattern := self._record.shape):
            return
        for groups, count in Counter(pattern.findall(text)).items():
            fields = {name: groups[index - 1] for name, index in pattern.groupindex.items()}
            if fields["kernel"] not in self._launches:
                continue
            shape = Shape(
                _span(fields.get("teams")),
                _span(fields.get("threads")),
                _dimensions(fields["grid"]),
                _dimensions(fields["block"]),
            )
            shapes = self._shapes.setdefault(fields["kernel"], Counter())
            if shape in shapes or len(shapes) < _MAX_SHAPES_PER_KERNEL:
                shapes[shape] += count


def _dimensions(text: bytes) -> Dimensions | None:
    numbers = [int(digits) for digits in re.findall(rb"\d{1,20}", text)]
    return (*numbers, 1, 1)[:3] if 1 <= len(numbers) <= 3 else None


def _span(text: bytes | None) -> Span | None:
    numbers = _dimensions(text or b"")
    return (numbers[0], numbers[0]) if numbers else None
