"""Writes a data kernel in C or C++.

Its variables are static or never freed, so that what it leaves mapped cannot meet another kernel's.
"""

from collections.abc import Iterator, Sequence

from offlit.fuzz.generate.data import model
from offlit.fuzz.generate.data.clauses import about, directive_text
from offlit.fuzz.generate.data.kernel import ELEMENTS, HALF, DataKernel, Item, Step
from offlit.fuzz.generate.text import indented

_HEAP = f"(int *)malloc({ELEMENTS} * sizeof(int))"
# For each layout: its declaration, and the array that holds its elements. @ is the name.
_LAYOUTS = {
    "array": ([f"static int @[{ELEMENTS}];"], "@"),
    "pointer": ([f"int *@ = {_HEAP};"], "@"),
    "reference": ([f"int (&@)[{ELEMENTS}] = *new int[1][{ELEMENTS}];"], "@"),
    "member-array": (["static struct Holder @;"], "@.values"),
    "pointer-member": (["static struct View @;", f"@.values = {_HEAP};"], "@.values"),
    "arrow": (
        ["struct View *@ = (struct View *)calloc(1, sizeof *@);", f"@->values = {_HEAP};"],
        "@->values",
    ),
    "members": (["static struct Row @;"], ""),
    "linked-members": (
        [
            "static struct Row @_left, @_right;",
            "static struct Node @_node = {0, &@_left, &@_right};",
            "struct Node *@ = &@_node;",
        ],
        "",
    ),
    "mapper": (
        ["static struct Buffer @;", f"@.length = {ELEMENTS};", f"@.values = {_HEAP};"],
        "@.values",
    ),
    "nested-mapper": (
        [
            "static struct Slot @[2];",
            f"@[0].buffer.length = @[1].buffer.length = {HALF};",
            f"@[0].buffer.values = {_HEAP};",
            f"@[1].buffer.values = {_HEAP};",
        ],
        "",
    ),
}


def function(kernel: DataKernel, name: str) -> list[str]:
    lines = ["int total;"]
    for number in kernel.used:
        layout, first = kernel.variables[number].layout, model.first_value(number)
        lines += [line.replace("@", f"v{number}") for line in _LAYOUTS[layout][0]]
        if array := _array(layout, number):
            lines.append(f"fill({array}, {ELEMENTS}, {first});")
        else:
            lines += _for_each(layout, Item(number), f"@ = {first} + #;")
    lines += _steps(kernel, kernel.steps)
    for number in kernel.used:
        layout = kernel.variables[number].layout
        if array := _array(layout, number):
            lines.append(f'show("v{number}", {array}, {ELEMENTS});')
        else:
            copy = f"v{number}_values"
            lines.append(f"int {copy}[{ELEMENTS}];")
            lines += _for_each(layout, Item(number), f"{copy}[#] = @;")
            lines.append(f'show("v{number}", {copy}, {ELEMENTS});')
    return [f"static void {name}(void) {{", *indented(lines), "}"]


def _array(layout: str, number: int) -> str:
    return _LAYOUTS[layout][1].replace("@", f"v{number}")


def _member(layout: str, number: int, k: int) -> str:
    path = "." if layout == "members" else "->left->" if k < HALF else "->right->"
    return f"v{number}{path}m{k}"


def _for_each(layout: str, item: Item, *statements: str) -> list[str]:
    if layout in model.SCALAR_MEMBERS:
        members = ((_member(layout, item.variable, k), str(k)) for k in item.elements)
        return [line for member, k in members for line in about(member, k, statements)]
    if layout == "nested-mapper":
        element = f"v{item.variable}[k / {HALF}].buffer.values[k % {HALF}]"
    elif item.access.startswith("use_device_addr"):
        element = f"v{item.variable}_address[k]"
    else:
        element = f"{_array(layout, item.variable)}[k]"
    header = f"for (int k = {item.elements.start}; k < {item.elements.stop}; ++k)"
    return [f"{header} {{", *indented(about(element, "k", statements)), "}"]


def _spell(layout: str, item: Item) -> tuple[str, str]:
    name = f"v{item.variable}"
    struct = {"pointer-member": name, "arrow": f"{name}[0:1]", "linked-members": f"{name}[0:1]"}
    has_no_name = layout == "pointer" or layout in struct
    if item.is_whole and not (item.as_section or has_no_name):
        return name, ""
    if layout in model.SCALAR_MEMBERS:
        listed = ", ".join(_member(layout, item.variable, k) for k in item.elements)
    else:
        stride = f":{item.stride}" if item.stride > 1 else ""
        listed = f"{_array(layout, item.variable)}[{item.first}:{len(item.elements)}{stride}]"
    return listed, struct.get(layout, "")


def _steps(kernel: DataKernel, steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if step.action == "host":
            for item in step.items:
                yield from _for_each(kernel.layout(item), item, f"@ += {model.ON_HOST};")
            continue
        lines = [f"#pragma omp {directive_text(kernel, step, _spell)}"]
        if step.action == "data":
            lines += ["{", *indented(_steps(kernel, step.body)), "}"]
        elif step.action == "target":
            lines = ["total = 0;", *_region(kernel, step, lines[0])]
        yield from lines
        if step.nowait:
            yield "#pragma omp taskwait"
        if step.action == "target":
            yield 'printf("sum: %d\\n", total);'


def _region(kernel: DataKernel, step: Step, directive: str) -> list[str]:
    work = []
    for item in step.items:
        layout = kernel.layout(item)
        if item.overwrites:
            work += _for_each(layout, item, f"@ = {model.OVERWRITTEN} + #;")
        else:
            work += _for_each(layout, item, "total += (# + 1) * @;", f"@ += {model.ON_DEVICE};")
    lines = [directive, "{", *indented(work), "}"]
    for item in step.items:
        name = f"v{item.variable}"
        if item.access.startswith("use_device_ptr"):
            times = 2 if item.access.endswith("twice") else 1
            lines = [*[f"#pragma omp target data use_device_ptr({name})"] * times, *lines]
        elif "_device_addr" in item.access:
            if item.access != "has_device_addr":
                lines = ["{", *indented([f"int *{name}_address = &{name}[0];", *lines]), "}"]
            listed = f"{name}[0:{ELEMENTS}]" if item.access.endswith("section") else name
            lines = [f"#pragma omp target data use_device_addr({listed})", *lines]
    return lines
