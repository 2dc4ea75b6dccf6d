"""Names what sets a loop kernel apart from the plainest one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.kernel import Directive, Effect, LoopKernel
from offlit.fuzz.generate.loops.shapes import Loop

_NOTABLE = {
    "num_teams(1 : 3)": "num_teams range",
    **dict.fromkeys(("num_threads(1)", "thread_limit(1)", "if(parallel : 0)"), "one thread"),
}


def traits(kernel: LoopKernel) -> Iterator[str]:
    yield "loops"
    yield from nests.leaves(kernel.nest)[1:]
    for outer, inner in pairwise(kernel.nest):
        yield f"{nests.first_leaf(inner)} in {nests.last_leaf(outer)}"
    for level, directive in enumerate(kernel.directives):
        if nests.is_redundant(kernel.nest, level):
            yield f"bare {nests.last_leaf(directive.name)}"
        yield from _of_directive(directive)
    for effect in kernel.effects:
        yield from _of_effect(effect)
    yield from _those(
        {
            "nested parallel": nests.leaves(kernel.nest).count("parallel") > 1,
            "template": kernel.in_template,
            f"lambda {kernel.lambda_use}": kernel.lambda_use,
            "no iterations": not kernel.iterations,
        }
    )


def _of_directive(directive: Directive) -> Iterator[str]:
    for clause in directive.clauses:
        name, _, argument = clause.partition("(")
        yield name
        if name in ("schedule", "if"):
            yield from (f"{name} {word}" for word in re.findall(r"[a-z]+", argument))
        if "," in argument:
            yield f"{name} chunk"
        if clause in _NOTABLE:
            yield _NOTABLE[clause]
    yield from _those(
        {
            "collapse": directive.associated > 1,
            "collapse 3": directive.associated > 2,
            "sequential loop": len(directive.loops) > directive.associated,
        }
    )
    for position, loop in enumerate(directive.loops):
        yield from _of_loop(loop)
        if loop.is_transformed and position < directive.associated:
            yield "generated loop"
            yield f"generated loop of {nests.last_leaf(directive.name)}"


def _of_loop(loop: Loop) -> Iterator[str]:
    return _those(
        {
            f"counter {loop.counter}": loop.counter != "int",
            f"bound {loop.bound_type}": loop.bound_type,
            f"test {loop.test}": loop.test != "strict",
            f"increment {loop.increment}": loop.increment != "usual",
            "bound first": loop.bound_comes_first,
            "negative start": loop.first < 0,
            "large start": abs(loop.first) > 50,
            "stride": abs(loop.step) > 1,
            "descending": loop.step < 0,
            "runtime bounds": loop.runtime_bounds,
            "runtime step": loop.runtime_step,
            "counter declared outside": loop.declared_outside,
            "non-rectangular": loop.is_skewed,
            "intervening code": loop.intervening_code,
            "transformation": loop.is_transformed,
            "tile": loop.tile,
            "unroll": loop.unroll,
            f"unroll {loop.unroll}": loop.unroll in ("full", "any", "partial"),
        }
    )


def _of_effect(effect: Effect) -> Iterator[str]:
    kind = effect.kind
    return _those(
        {
            kind: kind != "store",
            f"{kind} {effect.type}": effect.type != "int",
            f"{kind} {effect.operator}": effect.operator != "+",
            f"{kind} array": effect.shape != "scalar",
            f"{kind} section": "section" in effect.shape,
            f"{kind} runtime-section": effect.shape == "runtime-section",
            f"{kind} further out": effect.height,
            f"{kind} implicit map": effect.implicit_map,
            "reduction on region": effect.on_region,
            "seq_cst": effect.seq_cst,
        }
    )


def _those(conditions: dict[str, object]) -> Iterator[str]:
    return (name for name, holds in conditions.items() if holds)
