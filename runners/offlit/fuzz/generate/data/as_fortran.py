"""Writes a data kernel in Fortran.

Its variables are saved, so that what it leaves mapped cannot meet another kernel's.
"""

from collections.abc import Iterator, Sequence

from offlit.fuzz.generate.data import model
from offlit.fuzz.generate.data.clauses import about, directive_text
from offlit.fuzz.generate.data.kernel import ELEMENTS, DataKernel, Item, Step
from offlit.fuzz.generate.text import indented

_BOUNDS = f"(0:{ELEMENTS - 1})"
# For each layout: its declaration, the array that holds its elements, and whether to allocate that.
_LAYOUTS = {
    "array": (f"integer, save :: @{_BOUNDS}", "@", False),
    "pointer": ("integer, pointer, contiguous, save :: @(:)", "@", True),
    "allocatable": ("integer, allocatable, save :: @(:)", "@", True),
    "member-array": ("type(Holder), save :: @", "@%values", False),
    "pointer-member": ("type(View), save :: @", "@%values", True),
    "allocatable-member": ("type(Buffer), save :: @", "@%values", True),
    "members": ("type(Row), save :: @", "", False),
}


def subroutine_body(kernel: DataKernel) -> list[str]:
    declarations, setup, prints = ["integer :: total, k"], [], []
    for number in kernel.used:
        layout, first = kernel.variables[number].layout, model.first_value(number)
        declaration, _, is_allocated = _LAYOUTS[layout]
        declarations.append(declaration.replace("@", f"v{number}"))
        array = _array(layout, number)
        if is_allocated:
            setup.append(f"allocate({array}{_BOUNDS})")
        if array:
            setup.append(f"call fill({array}, {first})")
        else:
            setup += _for_each(layout, Item(number), f"@ = {first} + #")
            array = f"[{', '.join(f'v{number}%m{k}' for k in range(ELEMENTS))}]"
        prints.append(f"call show('v{number}', {array})")
    return [*declarations, *setup, *_steps(kernel, kernel.steps), *prints]


def _array(layout: str, number: int) -> str:
    return _LAYOUTS[layout][1].replace("@", f"v{number}")


def _for_each(layout: str, item: Item, *statements: str) -> list[str]:
    if layout == "members":
        members = ((f"v{item.variable}%m{k}", str(k)) for k in item.elements)
        return [line for member, k in members for line in about(member, k, statements)]
    body = about(f"{_array(layout, item.variable)}(k)", "k", statements)
    return [f"do k = {item.elements[0]}, {item.elements[-1]}", *indented(body), "end do"]


def _spell(layout: str, item: Item) -> tuple[str, str]:
    name, array = f"v{item.variable}", _array(layout, item.variable)
    struct = name if layout == "pointer-member" else ""
    if item.is_whole and not item.as_section:
        return array if struct else name, struct
    if layout == "members":
        return ", ".join(f"{name}%m{k}" for k in item.elements), ""
    stride = f":{item.stride}" if item.stride > 1 else ""
    return f"{array}({item.elements[0]}:{item.elements[-1]}{stride})", struct


def _steps(kernel: DataKernel, steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if step.action == "host":
            for item in step.items:
                yield from _for_each(kernel.layout(item), item, f"@ = @ + {model.ON_HOST}")
            continue
        lines = [f"!$omp {directive_text(kernel, step, _spell)}"]
        if step.action == "data":
            lines += [*indented(_steps(kernel, step.body)), "!$omp end target data"]
        elif step.action == "target":
            lines = ["total = 0", *_region(kernel, step, lines[0])]
        yield from lines
        if step.nowait:
            yield "!$omp taskwait"
        if step.action == "target":
            yield "print '(a, i0)', 'sum: ', total"


def _region(kernel: DataKernel, step: Step, directive: str) -> list[str]:
    work = []
    for item in step.items:
        statements = ["total = total + (# + 1) * @", f"@ = @ + {model.ON_DEVICE}"]
        if item.overwrites:
            statements = [f"@ = {model.OVERWRITTEN} + #"]
        work += _for_each(kernel.layout(item), item, *statements)
    lines = [directive, *indented(work), "!$omp end target"]
    for item in step.items:
        if item.access == "has_device_addr":
            opening = f"!$omp target data use_device_addr(v{item.variable})"
            lines = [opening, *lines, "!$omp end target data"]
    return lines
