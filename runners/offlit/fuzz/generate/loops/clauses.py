"""The directives of a loop kernel with their clauses, in any language.

Effect n prints `resultN`. It may have an `inputN` and a `scratchN` too.
"""

from collections.abc import Iterator, Sequence

from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.kernel import Effect, LoopKernel
from offlit.fuzz.generate.loops.shapes import Loop

# The length of an array that is reduced or copied in; a section is its two middle elements.
LENGTH = 4
LINEAR_STEP = 2
# No operator's identity, and within every type.
START = {"+": 5, "*": 3, "max": 2, "min": 90, "&": 127, "|": 64, "^": 5, "&&": 1, "||": 0}
FORTRAN_OPERATORS = {"&": "iand", "|": "ior", "^": "ieor", "&&": ".and.", "||": ".or."}


def directive_text(
    kernel: LoopKernel, level: int, *, is_fortran: bool, private: Sequence[str] = ()
) -> str:
    directive = kernel.directives[level]
    words = [directive.name.replace("for", "do") if is_fortran else directive.name]
    if directive.associated > 1:
        words.append(f"collapse({directive.associated})")
    if nests.last_leaf(directive.name) == "loop":
        binding = nests.binding(kernel.nest, level)
        if binding == "thread" or "bind" in directive.clauses:
            words.append(f"bind({binding})")
    if nests.is_redundant(kernel.nest, level) and not nests.is_shared_by_hand(kernel.nest, level):
        words.append("num_threads(1)")
    for clause in directive.clauses:
        if clause != "bind":
            words.append(clause.replace(": 0)", ": .false.)") if is_fortran else clause)
    if private:
        words.append(f"private({', '.join(private)})")
    for number, effect in enumerate(kernel.effects):
        words += _sharing(kernel, level, effect, number, is_fortran)
    return " ".join([*words, *(_maps(kernel) if level == 0 else ())])


def transformation(loop: Loop) -> str:
    if loop.tile:
        return f"tile sizes({', '.join(map(str, loop.tile))})"
    return loop.unroll and f"unroll {loop.unroll}".removesuffix(" any")


def printed(kernel: LoopKernel, effect: Effect, number: int) -> list[str]:
    if effect.kind == "lastprivate-counter":
        return [digit.name for digit in kernel.digits]
    return [f"result{number}"]


def _sharing(
    kernel: LoopKernel, level: int, effect: Effect, number: int, is_fortran: bool
) -> Iterator[str]:
    if effect.kind == "reduction" and kernel.reduces_at(effect, level):
        end = f"length{number}" if effect.shape == "runtime-section" else "2"
        section = f"(1:{end})" if is_fortran else f"[1:{end}]"
        item = f"result{number}{section if 'section' in effect.shape else ''}"
        operators = FORTRAN_OPERATORS if is_fortran else {}
        yield f"reduction({operators.get(effect.operator, effect.operator)} : {item})"
    elif level == kernel.level_of(effect):
        items = ", ".join(printed(kernel, effect, number))
        clauses = {
            "private": f"private(scratch{number})",
            "firstprivate": f"firstprivate(input{number})",
            "lastprivate": f"lastprivate({items})",
            "lastprivate-counter": f"lastprivate({items})",
            "conditional-lastprivate": f"lastprivate(conditional : {items})",
            "linear": f"linear(scratch{number} : {LINEAR_STEP})",
        }
        if effect.kind in clauses:
            yield clauses[effect.kind]


def _maps(kernel: LoopKernel) -> Iterator[str]:
    inputs, results = [], []
    for number, effect in enumerate(kernel.effects):
        if effect.kind == "capture":
            results.append(f"scratch{number}")
        if not effect.implicit_map:
            results += printed(kernel, effect, number)
            inputs += [f"input{number}"] if effect.kind == "copy" else []
    for map_type, names in (("to", inputs), ("tofrom", results)):
        if names:
            yield f"map({map_type} : {', '.join(names)})"
