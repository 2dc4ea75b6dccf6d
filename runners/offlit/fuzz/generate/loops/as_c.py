"""Writes a loop kernel in C or C++."""

from collections.abc import Iterator

from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.clauses import (
    LENGTH,
    LINEAR_STEP,
    START,
    directive_text,
    printed,
    transformation,
)
from offlit.fuzz.generate.loops.kernel import SHARES, Digit, Effect, LoopKernel
from offlit.fuzz.generate.loops.shapes import CELLS
from offlit.fuzz.generate.text import indented, plus, times

_SUFFIXES = {"unsigned": "u", "long long": "ll", "unsigned long long": "ull"}
_TERMS = {
    "+": "slot + 1",
    "*": "slot % 3 == 0 ? -1 : 1",
    "max": "slot * 7 % 101",
    "min": "(slot * 7 + 50) % 101",
    "&": "127 - (1 << slot % 6)",
    "|": "1 << slot % 6",
    "^": "(slot + 1) % 128",
    "&&": "slot != 2",
    "||": "slot == 2",
}


def function(kernel: LoopKernel, name: str) -> list[str]:
    body = [*_declarations(kernel), *_level(kernel, 0), *_prints(kernel)]
    if kernel.lambda_use == "around":
        body = ["auto run = [](auto) {", *indented(body), "};", "run(0);"]
    if not kernel.in_template:
        return [f"static void {name}(void) {{", *indented(body), "}"]
    return [
        f"template <class Int, class Real> void {name}_of() {{",
        *indented(body),
        "}",
        f"static void {name}() {{ {name}_of<int, double>(); }}",
    ]


def _type(kernel: LoopKernel, name: str) -> str:
    spellings = {"complex": "double _Complex", "pointer": "int *"}
    if kernel.in_template:
        spellings |= {"int": "Int", "double": "Real"}
    return spellings.get(name, name)


def _is_outside(kernel: LoopKernel, digit: Digit) -> bool:
    return bool(digit.loop and digit.loop.declared_outside) or kernel.has("lastprivate-counter")


def _declarations(kernel: LoopKernel) -> Iterator[str]:
    if any(digit.loop and digit.loop.counter == "pointer" for digit in kernel.digits):
        yield f"int cells[{CELLS}] = {{0}};"
    for digit in kernel.digits:
        if not (loop := digit.loop):
            continue
        own = "int" if loop.counter == "pointer" else loop.counter
        if _is_outside(kernel, digit):
            yield f"{_type(kernel, own)} {digit.name} = 0;"
        if loop.runtime_bounds:
            bound = loop.inclusive_bound if loop.test == "inclusive" else loop.strict_bound
            suffix = _SUFFIXES.get(own, "")
            yield f"{_type(kernel, own)} {digit.name}_first = opaque({loop.first}{suffix});"
            bound_type = _type(kernel, loop.bound_type or own)
            yield f"{bound_type} {digit.name}_bound = opaque({bound}{suffix});"
        if loop.runtime_step:
            yield f"int {digit.name}_step = opaque({abs(loop.step)});"
    for number, effect in enumerate(kernel.effects):
        yield from _variables(kernel, effect, number)
    if kernel.lambda_use == "captured":
        yield "int offset = opaque(3);"
        yield "auto shifted = [=](int number) { return number + offset; };"


def _variables(kernel: LoopKernel, effect: Effect, n: int) -> Iterator[str]:
    own, start = _type(kernel, effect.type), START[effect.operator]
    name = f"input{n}" if effect.kind == "firstprivate" else f"result{n}"
    if effect.fills_slots:
        yield f"int result{n}[{kernel.slots}] = {{0}};"
    if effect.kind == "copy":
        yield f"int input{n}[{kernel.slots}];"
        yield f"fill(input{n}, {kernel.slots}, 100);"
    elif effect.kind in ("private", "linear", "capture"):
        yield f"{own} scratch{n} = 0;"
    elif effect.shape != "scalar":
        starts = [start + (k if effect.operator == "+" else 0) for k in range(LENGTH)]
        yield f"{own} {name}[{LENGTH}] = {{{', '.join(map(str, starts))}}};"
    elif effect.kind not in ("store", "local", "lastprivate-counter"):
        yield f"{own} {name} = {start};"
    if effect.shape == "runtime-section":
        yield f"int length{n} = opaque(2);"


def _level(kernel: LoopKernel, level: int) -> list[str]:
    is_last = level + 1 == len(kernel.directives)
    lines = [
        f"scratch{number} = {plus(_slot(kernel, level), 40)};"
        for number, effect in enumerate(kernel.effects)
        if effect.kind == "private" and kernel.level_of(effect) == level
    ]
    has_statements = bool(lines) or is_last
    lines += _body(kernel) if is_last else _level(kernel, level + 1)
    digits = [digit for digit in kernel.digits if digit.level == level]
    for digit in reversed(digits):
        if digit.loop and digit.loop.intervening_code:
            lines.insert(0, f"const int {digit.name}_offset = {_offset(digit)};")
        lines = [f"{_loop_header(kernel, digit)} {{", *indented(lines), "}"]
        if digit.loop and digit.loop.is_transformed:
            lines.insert(0, f"#pragma omp {transformation(digit.loop)}")
    if has_statements and not digits:
        lines = ["{", *indented(lines), "}"]
    return [f"#pragma omp {directive_text(kernel, level, is_fortran=False)}", *lines]


def _loop_header(kernel: LoopKernel, digit: Digit) -> str:
    name, loop = digit.name, digit.loop
    if not loop:
        unit = "team" if nests.last_leaf(kernel.nest[digit.level]) == "teams" else "thread"
        start, step = f"omp_get_{unit}_num()", f"omp_get_num_{unit}s()"
        return f"for (int {name} = {start}; {name} < {SHARES}; {name} += {step})"

    def limit(role: str, number: int, slope: int, of_type: str) -> str:
        text = f"{name}_{role}" if loop.runtime_bounds else f"{number}{_SUFFIXES.get(of_type, '')}"
        if loop.counter == "pointer":
            return f"cells + {text}"
        if not slope:
            return text
        outer = kernel.digits[kernel.digits.index(digit) - loop.reach].name
        return f"{text} {'+' if slope > 0 else '-'} {times(abs(slope), outer)}"

    first = limit("first", loop.first, loop.first_slope, loop.counter)
    number = loop.inclusive_bound if loop.test == "inclusive" else loop.strict_bound
    bound = limit("bound", number, loop.bound_slope, loop.bound_type or loop.counter)
    relation = "<" if (loop.step > 0) != loop.bound_comes_first else ">"
    relation = {"strict": relation, "inclusive": f"{relation}=", "unequal": "!="}[loop.test]
    test = f"{bound} {relation} {name}" if loop.bound_comes_first else f"{name} {relation} {bound}"
    sign = "+" if loop.step > 0 else "-"
    amount = f"{name}_step" if loop.runtime_step else str(abs(loop.step))
    increment = {
        "usual": f"{sign}{sign}{name}" if amount == "1" else f"{name} {sign}= {amount}",
        "postfix": f"{name}{sign}{sign}",
        "assignment": f"{name} = {name} {sign} {amount}",
    }[loop.increment]
    declared = name if _is_outside(kernel, digit) else f"{_type(kernel, loop.counter)} {name}"
    return f"for ({declared.replace('* ', '*')} = {first}; {test}; {increment})"


def _offset(digit: Digit) -> str:
    counter = digit.loop.counter if digit.loop else "int"
    text = f"{digit.name} - cells" if counter == "pointer" else digit.name
    text = plus(text, -digit.lowest, _SUFFIXES.get(counter, ""))
    text = text if text == digit.name else f"({text})"
    return text if counter == "int" else f"(int){text}"


def _slot(kernel: LoopKernel, level: int) -> str:
    terms = [
        times(
            kernel.weight(digit),
            f"{digit.name}_offset"
            if digit.loop and digit.loop.intervening_code
            else _offset(digit),
        )
        for digit in kernel.digits
        if digit.level <= level
    ]
    return " + ".join(terms) or "0"


def _body(kernel: LoopKernel) -> list[str]:
    # An iteration that should not be there must show in the results, and not overrun them.
    number = _slot(kernel, len(kernel.nest))
    number = f"shifted({number})" if kernel.lambda_use == "captured" else number
    number = f"({number})" if " " in number else number
    slot = f"(unsigned){number} % {kernel.slots}"
    lines = [line for n, e in enumerate(kernel.effects) for line in _statements(kernel, e, n)]
    if kernel.lambda_use == "body":
        return ["auto body = [&](int slot) {", *indented(lines), "};", f"body({slot});"]
    return [f"const int slot = {slot};", *lines]


def _statements(kernel: LoopKernel, effect: Effect, n: int) -> list[str]:
    own, result = _type(kernel, effect.type), f"result{n}"
    index = {"scalar": "", "array": f"[slot % {LENGTH}]"}.get(effect.shape, "[1 + slot % 2]")
    order = " seq_cst" if effect.seq_cst else ""
    match effect.kind:
        case "reduction":
            return [_update(effect, result + index, own)]
        case "atomic":
            form = "compare" if effect.operator in ("max", "min") else "update"
            return [f"#pragma omp atomic {form}{order}", _update(effect, result + index, own)]
        case "capture":
            return [
                f"int ticket{n};",
                f"#pragma omp atomic capture{order}",
                f"ticket{n} = scratch{n}++;",
                f"{result}[(unsigned)ticket{n} % {kernel.slots}] += 1;",
            ]
        case "local":
            return [
                f"{own} total{n} = 0;",
                "for (int k = 0; k < 12; ++k)",
                f"  total{n} += slot + k;",
                f"{result}[slot] += (int)total{n};",
            ]
        case "linear":
            return [f"{result}[slot] += scratch{n} + 1;", f"scratch{n} += {LINEAR_STEP};"]
        case "lastprivate":
            return [f"{result} = slot + 10;"]
        case "conditional-lastprivate":
            return ["if (slot % 3 != 1)", f"  {result} = slot + 10;"]
        case "lastprivate-counter":
            return []
    added = {
        "store": "slot + 1",
        "copy": f"input{n}[slot]",
        "private": f"(int)scratch{n}",
        "firstprivate": f"(int)input{n}{index}",
    }
    return [f"{result}[slot] += {added[effect.kind]};"]


def _update(effect: Effect, variable: str, own: str) -> str:
    operator, term = effect.operator, _TERMS[effect.operator]
    if operator in ("max", "min"):
        term = f"({term})" if effect.type == "int" else f"({own})({term})"
        return (
            f"if ({variable} {'<' if operator == 'max' else '>'} {term}) {{ {variable} = {term}; }}"
        )
    if operator in ("&&", "||"):
        return f"{variable} = {variable} {operator} {term};"
    if effect.type == "complex":
        term = f"{term} + 2.0 * slot * I"
    return f"{variable} {operator}= {term};"


def _prints(kernel: LoopKernel) -> Iterator[str]:
    for number, effect in enumerate(kernel.effects):
        for name in printed(kernel, effect, number):
            if effect.fills_slots:
                yield f'show("{name}", {name}, {kernel.slots});'
                continue
            items = [name] if effect.shape == "scalar" else [f"{name}[{k}]" for k in range(LENGTH)]
            if effect.type == "complex":
                items = [f"{part}({item})" for item in items for part in ("creal", "cimag")]
            values = ", ".join(f"(long long){item}" for item in items)
            yield f'printf("{name}:{" %lld" * len(items)}\\n", {values});'
