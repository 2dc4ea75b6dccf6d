"""Writes a loop kernel in Fortran."""

from collections.abc import Iterator

from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.clauses import (
    FORTRAN_OPERATORS,
    LENGTH,
    LINEAR_STEP,
    START,
    directive_text,
    printed,
    transformation,
)
from offlit.fuzz.generate.loops.kernel import SHARES, Digit, Effect, LoopKernel
from offlit.fuzz.generate.loops.rules import FORTRAN_KINDS
from offlit.fuzz.generate.text import indented, plus, times

_TYPES = {
    **{name: f"integer({kind})" for name, kind in FORTRAN_KINDS.items()},
    "int": "integer",
    "float": "real",
    "double": "real(8)",
    "complex": "complex(8)",
}
_TERMS = {
    "+": "(slot + 1)",
    "*": "merge(-1, 1, mod(slot, 3) == 0)",
    "max": "mod(slot * 7, 101)",
    "min": "mod(slot * 7 + 50, 101)",
    "&": "ibclr(127, mod(slot, 6))",
    "|": "ibset(0, mod(slot, 6))",
    "^": "mod(slot + 1, 128)",
    "&&": "(slot /= 2)",
    "||": "(slot == 2)",
}


def subroutine_body(kernel: LoopKernel) -> list[str]:
    variables = list(_variables(kernel))
    return [
        *(["use omp_lib"] if any(digit.loop is None for digit in kernel.digits) else []),
        *(f"{of_type} :: {name}" for of_type, name, _ in variables),
        *(f"{name.partition('(')[0]} = {value}" for _, name, value in variables if value),
        *(
            f"call fill(input{number}, 100)"
            for number, effect in enumerate(kernel.effects)
            if effect.kind == "copy"
        ),
        *_level(kernel, 0),
        *_prints(kernel),
    ]


def _is_logical(effect: Effect) -> bool:
    return effect.operator in ("&&", "||")


def _suffix(digit: Digit) -> str:
    counter = digit.loop.counter if digit.loop else "int"
    return "" if counter == "int" else f"_{FORTRAN_KINDS[counter]}"


def _variables(kernel: LoopKernel) -> Iterator[tuple[str, str, str]]:
    """Each one's type, name with its bounds, and first value."""
    yield "integer", "slot", ""
    for digit in kernel.digits:
        loop = digit.loop
        own = _TYPES[loop.counter] if loop else "integer"
        yield own, digit.name, "0"
        if loop and loop.runtime_bounds:
            yield own, f"{digit.name}_first", f"opaque({loop.first}_8)"
            yield own, f"{digit.name}_bound", f"opaque({loop.inclusive_bound}_8)"
        if loop and loop.runtime_step:
            yield own, f"{digit.name}_step", f"opaque({loop.step}_8)"
    for n, effect in enumerate(kernel.effects):
        own, start = _TYPES[effect.type], str(START[effect.operator])
        if _is_logical(effect):
            own, start = "logical", ".true." if START[effect.operator] else ".false."
        if effect.fills_slots:
            yield "integer", f"result{n}(0:{kernel.slots - 1})", "0"
        if effect.kind == "copy":
            yield "integer", f"input{n}(0:{kernel.slots - 1})", ""
        elif effect.kind in ("private", "linear", "capture"):
            yield own, f"scratch{n}", "0"
        elif effect.kind not in ("store", "local", "lastprivate-counter"):
            name = f"input{n}" if effect.kind == "firstprivate" else f"result{n}"
            if effect.shape != "scalar":
                name += f"(0:{LENGTH - 1})"
                start = str([5 + k for k in range(LENGTH)]) if effect.operator == "+" else start
            yield own, name, start
        if effect.kind == "capture":
            yield "integer", f"ticket{n}", ""
        if effect.shape == "runtime-section":
            yield "integer", f"length{n}", "opaque(2_8)"


def _private(kernel: LoopKernel, level: int) -> list[str]:
    """What C would declare inside the construct."""
    directive = kernel.directives[level]
    names = []
    if any(digit.level == level for digit in kernel.digits):
        is_transformed = any(
            loop.is_transformed for loop in directive.loops[: directive.associated]
        )
        predetermined = [] if is_transformed else kernel.counters(level)[: directive.associated]
        names = [d.name for d in kernel.digits if d.level >= level and d not in predetermined]
    if level + 1 == len(kernel.nest):
        names.append("slot")
        names += [f"ticket{n}" for n, e in enumerate(kernel.effects) if e.kind == "capture"]
    return names


def _level(kernel: LoopKernel, level: int) -> list[str]:
    lines = [
        f"scratch{number} = {plus(_slot(kernel, level), 40)}"
        for number, effect in enumerate(kernel.effects)
        if effect.kind == "private" and kernel.level_of(effect) == level
    ]
    lines += _body(kernel) if level + 1 == len(kernel.nest) else _level(kernel, level + 1)
    for digit in reversed([digit for digit in kernel.digits if digit.level == level]):
        lines = [_do_statement(kernel, digit), *indented(lines), "end do"]
        if digit.loop and digit.loop.is_transformed:
            lines.insert(0, f"!$omp {transformation(digit.loop)}")
    text = directive_text(kernel, level, is_fortran=True, private=_private(kernel, level))
    name = kernel.nest[level]
    return [f"!$omp {text}", *lines, *([] if nests.takes_loops(name) else [f"!$omp end {name}"])]


def _do_statement(kernel: LoopKernel, digit: Digit) -> str:
    name, loop, suffix = digit.name, digit.loop, _suffix(digit)
    if not loop:
        unit = "team" if nests.last_leaf(kernel.nest[digit.level]) == "teams" else "thread"
        return f"do {name} = omp_get_{unit}_num(), {SHARES - 1}, omp_get_num_{unit}s()"

    def limit(role: str, number: int, slope: int) -> str:
        text = f"{name}_{role}" if loop.runtime_bounds else f"{number}{suffix}"
        if not slope:
            return text
        outer = kernel.digits[kernel.digits.index(digit) - loop.reach].name
        return f"{text} {'+' if slope > 0 else '-'} {times(abs(slope), outer, suffix)}"

    parts = [
        limit("first", loop.first, loop.first_slope),
        limit("bound", loop.inclusive_bound, loop.bound_slope),
    ]
    if loop.runtime_step or loop.step != 1:
        parts.append(f"{name}_step" if loop.runtime_step else f"{loop.step}{suffix}")
    return f"do {name} = {', '.join(parts)}"


def _slot(kernel: LoopKernel, level: int) -> str:
    def offset(digit: Digit) -> str:
        text = plus(digit.name, -digit.lowest, _suffix(digit))
        return f"int({text})" if _suffix(digit) else f"({text})" if digit.lowest else text

    reached = (digit for digit in kernel.digits if digit.level <= level)
    return " + ".join(times(kernel.weight(digit), offset(digit)) for digit in reached) or "0"


def _body(kernel: LoopKernel) -> list[str]:
    return [
        f"slot = modulo({_slot(kernel, len(kernel.nest))}, {kernel.slots})",
        *(line for n, e in enumerate(kernel.effects) for line in _statements(kernel, e, n)),
    ]


def _statements(kernel: LoopKernel, effect: Effect, n: int) -> list[str]:
    result = f"result{n}"
    index = {"scalar": "", "array": f"(mod(slot, {LENGTH}))"}.get(
        effect.shape, "(1 + mod(slot, 2))"
    )
    order = " seq_cst" if effect.seq_cst else ""

    def add(term: str, at: str = "slot") -> str:
        return f"{result}({at}) = {result}({at}) + {term}"

    match effect.kind:
        case "reduction":
            return [_update(effect, result + index)]
        case "atomic":
            return [f"!$omp atomic update{order}", _update(effect, result + index)]
        case "capture":
            return [
                f"!$omp atomic capture{order}",
                f"ticket{n} = scratch{n}",
                f"scratch{n} = scratch{n} + 1",
                "!$omp end atomic",
                add("1", f"modulo(ticket{n}, {kernel.slots})"),
            ]
        case "local":
            declared = [f"{_TYPES[effect.type]} :: total", "integer :: k"]
            summed = ["total = 0", "do k = 0, 11", "  total = total + (slot + k)", "end do"]
            return ["block", *indented([*declared, *summed, add("int(total)")]), "end block"]
        case "linear":
            return [add(f"scratch{n} + 1"), f"scratch{n} = scratch{n} + {LINEAR_STEP}"]
        case "lastprivate":
            return [f"{result} = slot + 10"]
        case "conditional-lastprivate":
            return [f"if (mod(slot, 3) /= 1) {result} = slot + 10"]
        case "lastprivate-counter":
            return []
    added = {
        "store": "slot + 1",
        "copy": f"input{n}(slot)",
        "private": f"int(scratch{n})",
        "firstprivate": f"int(input{n}{index})",
    }
    return [add(added[effect.kind])]


def _update(effect: Effect, variable: str) -> str:
    operator = FORTRAN_OPERATORS.get(effect.operator, effect.operator)
    term = _TERMS[effect.operator]
    if effect.type == "complex":
        term = "cmplx(slot + 1, 2 * slot, 8)"
    elif effect.type in ("float", "double"):
        term = f"real({term}, {4 if effect.type == 'float' else 8})"
    elif effect.type != "int":
        term = f"int({term}, {FORTRAN_KINDS[effect.type]})"
    if operator.isalpha():
        return f"{variable} = {operator}({variable}, {term})"
    return f"{variable} = {variable} {operator} {term}"


def _prints(kernel: LoopKernel) -> Iterator[str]:
    for number, effect in enumerate(kernel.effects):
        for name in printed(kernel, effect, number):
            if effect.fills_slots:
                yield f"call show('{name}', {name})"
                continue
            items = f"merge(1, 0, {name})" if _is_logical(effect) else f"int({name}, 8)"
            if effect.type == "complex":
                items += f", int(aimag({name}), 8)"
            yield f"print '(a, *(1x, i0))', '{name}:', {items}"
