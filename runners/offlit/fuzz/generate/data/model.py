"""A model of the mapping rules (OpenMP 5.2, 5.8.3, 5.9 and 13.5 to 13.9).

It gives a data kernel's output, and refuses whatever is undefined or open to doubt. A variable has
at most one block on the device, and all that names it while it is there lies within that block.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from offlit.fuzz.generate.data.kernel import ELEMENTS, LAYOUTS, DataKernel, Item, Step, walk
from offlit.source.languages import Language

# What a step adds to an element, or writes in it.
ON_HOST, ON_DEVICE, OVERWRITTEN = 1000, 10_000, 500
WITH_STRUCT = ("pointer-member", "arrow", "linked-members")
WHOLE_ONLY = ("mapper", "nested-mapper", "allocatable-member")
SCALAR_MEMBERS = ("members", "linked-members")
_MAP_TYPES = {
    "target": ("tofrom", "to", "from", "alloc"),
    "data": ("tofrom", "to", "from", "alloc"),
    "enter": ("to", "alloc"),
    "exit": ("from", "release", "delete"),
    "update": ("to", "from"),
    "host": ("tofrom",),
}
_PLAIN_ARRAYS = ("array", "reference", "allocatable")
_LAYOUTS_OF_ACCESS = {
    "implicit": (*_PLAIN_ARRAYS, "pointer", "member-array", "members", *WHOLE_ONLY),
    "firstprivate": (*_PLAIN_ARRAYS, "member-array", "members"),
    "use_device_ptr": ("pointer",),
    "use_device_ptr twice": ("pointer",),
    "use_device_addr": ("array", "reference"),
    "use_device_addr section": ("array", "reference", "pointer"),
    "has_device_addr": _PLAIN_ARRAYS,
}
Values = list[int | None]


class _Undefined(Exception):
    pass


@dataclass
class _Block:
    elements: range
    values: Values
    # The struct around the elements is there too.
    is_struct: bool
    references: int = 0
    # The references of the regions that are open.
    held: int = 0


def first_value(variable: int) -> int:
    return 100 * variable + 1


def output(kernel: DataKernel, *, serial: bool = False) -> str:
    """Of a conforming kernel. With `serial`, what it prints without its directives."""
    machine = _Machine(kernel, serial)
    machine.run(kernel.steps)
    for variable in kernel.used:
        values = machine.host[variable]
        _require(None not in values)
        machine.lines.append(f"v{variable}:" + "".join(f" {value}" for value in values))
    return "".join(f"{line}\n" for line in machine.lines)


def conforms(kernel: DataKernel, language: Language) -> bool:
    steps = list(walk(kernel.steps))
    if not all(variable.layout in LAYOUTS[language] for variable in kernel.variables):
        return False
    if not any(step.action == "target" for step in steps):
        return False
    if not all(_is_well_formed(kernel, step, language) for step in steps):
        return False
    try:
        output(kernel)
    except _Undefined:
        return False
    return True


def _is_well_formed(kernel: DataKernel, step: Step, language: Language) -> bool:
    variables = {item.variable for item in step.items}
    return (
        0 < len(variables) == len(step.items)
        and max(variables) < len(kernel.variables)
        and (step.action == "data" or not step.body)
        and not (step.nowait and step.action in ("data", "host"))
        and all(_is_spelt_right(step, item, kernel.layout(item), language) for item in step.items)
    )


def _is_spelt_right(step: Step, item: Item, layout: str, language: Language) -> bool:
    action = step.action
    if item.stride < 1 or not item.elements or item.map_type not in _MAP_TYPES[action]:
        return False
    if item.stride > 1 and (action != "update" or layout in SCALAR_MEMBERS):
        return False
    if action != "target" and (item.overwrites or item.access != "map"):
        return False
    if item.section_first and (layout not in WITH_STRUCT or action in ("update", "host")):
        return False
    if item.as_section and (layout in WHOLE_ONLY or not item.is_whole):
        return False
    if action == "host":
        return not (item.modifier or item.as_section)
    if item.access != "map":
        if language is Language.FORTRAN and item.access.startswith("use_device"):
            return False
        is_bare = item.map_type == "tofrom" and not (item.modifier or item.as_section)
        is_waited_for = item.access == "implicit" or not step.nowait
        return is_bare and is_waited_for and layout in _LAYOUTS_OF_ACCESS[item.access]
    if action == "update" and item.modifier not in ("", "present"):
        return False
    if (action, layout) == ("update", "allocatable-member"):
        # It is not clear that the component's elements move along.
        return False
    if layout in WHOLE_ONLY:
        # Otherwise the struct's own members would be undefined on the device.
        return item.is_whole and (action in ("exit", "update") or "to" in item.map_type)
    return True


def _require(condition: object) -> None:
    if not condition:
        raise _Undefined


class _Machine:
    def __init__(self, kernel: DataKernel, serial: bool) -> None:
        self.kernel = kernel
        self.serial = serial
        self.host: list[Values] = [
            [first_value(variable) + k for k in range(ELEMENTS)]
            for variable in range(len(kernel.variables))
        ]
        self.device: dict[int, _Block] = {}
        self.lines: list[str] = []

    def run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if step.action == "host":
                for item in step.items:
                    self._add(self.host[item.variable], item, ON_HOST)
            elif step.action == "target":
                self.lines.append(f"sum: {sum(map(self._compute, step.items))}")
            elif self.serial:
                self.run(step.body)
            elif step.action == "data":
                blocks = [self._enter(item, held=True) for item in step.items]
                self.run(step.body)
                for item, block in zip(step.items, blocks, strict=True):
                    block.held -= 1
                    self._leave(item, block)
            else:
                for item in step.items:
                    if step.action == "enter":
                        self._enter(item)
                    else:
                        (self._exit if step.action == "exit" else self._update)(item)

    def _find(self, item: Item) -> _Block | None:
        block = self.device.get(item.variable)
        _require(block or item.modifier != "present")
        if block:
            _require(item.elements[0] in block.elements and item.elements[-1] in block.elements)
            # Whether members are counted one by one differs between versions.
            _require(self._is_all_of(block, item) or self.kernel.layout(item) not in SCALAR_MEMBERS)
            _require(block.is_struct or not self._names_struct(item))
        return block

    def _names_struct(self, item: Item) -> bool:
        is_in_struct = self.kernel.layout(item) in ("member-array", "members")
        return is_in_struct and item.is_whole and not item.as_section

    def _is_all_of(self, block: _Block, item: Item) -> bool:
        return (block.elements, block.is_struct) == (item.elements, self._names_struct(item))

    def _enter(self, item: Item, *, held: bool = False) -> _Block:
        block = self._find(item) or _Block(
            item.elements, [None] * ELEMENTS, self._names_struct(item)
        )
        self.device[item.variable] = block
        block.references += 1
        block.held += held
        if "to" in item.map_type and (block.references == 1 or item.modifier == "always"):
            _copy(item, self.host[item.variable], block.values)
        return block

    def _leave(self, item: Item, block: _Block) -> None:
        block.references = 0 if item.map_type == "delete" else block.references - 1
        _require(block.references >= block.held)
        if "from" in item.map_type and (not block.references or item.modifier == "always"):
            _copy(item, block.values, self.host[item.variable])
        if not block.references:
            _require(self._is_all_of(block, item))
            del self.device[item.variable]

    def _exit(self, item: Item) -> None:
        if block := self._find(item):
            self._leave(item, block)

    def _update(self, item: Item) -> None:
        if block := self._find(item):
            copies = (self.host[item.variable], block.values)
            _copy(item, *(copies if item.map_type == "to" else reversed(copies)))

    def _compute(self, item: Item) -> int:
        host = self.host[item.variable]
        if self.serial:
            return self._work(host, item)
        if item.access == "firstprivate":
            _require(None not in host)
            return self._work(list(host), item)
        if item.access == "map":
            mapped = item
        elif item.access == "implicit" and self.kernel.layout(item) != "pointer":
            mapped = replace(item, first=0, short_by=0)
        else:
            # These only look up what is there.
            block = self._find(item)
            _require(block and len(block.elements) == ELEMENTS)
            assert block
            return self._work(block.values, item)
        block = self._enter(mapped)
        total = self._work(block.values, item)
        self._leave(mapped, block)
        return total

    def _work(self, values: Values, item: Item) -> int:
        if item.overwrites:
            for k in item.elements:
                values[k] = OVERWRITTEN + k
            return 0
        return self._add(values, item, ON_DEVICE)

    @staticmethod
    def _add(values: Values, item: Item, amount: int) -> int:
        """Returns the sum of the earlier values, weighted by their places."""
        total = 0
        for k in item.elements:
            if (value := values[k]) is None:
                raise _Undefined
            total += (k + 1) * value
            values[k] = value + amount
        return total


def _copy(item: Item, source: Values, destination: Values) -> None:
    for k in item.elements:
        destination[k] = source[k]
