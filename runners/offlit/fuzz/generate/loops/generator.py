"""Grows a loop kernel from a plain one, and keeps each addition that leaves it conforming."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from offlit.fuzz.generate.dice import Dice
from offlit.fuzz.generate.edits import Edit
from offlit.fuzz.generate.loops import nests, shapes
from offlit.fuzz.generate.loops.kernel import (
    EFFECTS,
    LAMBDAS,
    OPERATORS,
    SHAPES,
    TYPES,
    Directive,
    Effect,
    LoopKernel,
)
from offlit.fuzz.generate.loops.rules import CLAUSES, EFFECT_FIELDS, FORTRAN_KINDS, conforms
from offlit.fuzz.generate.loops.shapes import Loop
from offlit.source.languages import Language

_MAX_DIRECTIVES = 4


def plain_kernel(nest: Sequence[str], span: int) -> LoopKernel:
    loop = (Loop(span=span),)
    return LoopKernel(tuple(Directive(n, loop if nests.takes_loops(n) else ()) for n in nest))


def generate(dice: Dice, language: Language) -> LoopKernel:
    kernel = plain_kernel(_nest(dice), 3)

    def attempt(value: object, *path: str | int) -> bool:
        nonlocal kernel
        changed = Edit(path, value).apply(kernel)
        if is_kept := conforms(changed, language):
            kernel = changed
        return is_kept

    # Some kernels are nearly plain, so that one fault does not spoil them all.
    oddity = dice.pick((0.05, 0.2, 0.4))
    for level, name in enumerate(kernel.nest):
        if nests.takes_loops(name) or dice.chance(0.15):
            for _ in range(6):
                if attempt(_loops(dice, language, oddity), "directives", level, "loops"):
                    break
        depth = len(kernel.directives[level].loops)
        if depth > 1 and dice.chance(0.2):
            attempt(dice.between(1, depth - 1), "directives", level, "uncollapsed")
        if depth and dice.chance(0.2):
            position = dice.between(0, depth - 1)
            place = ("directives", level, "loops", position)
            if dice.chance(0.5):
                sizes = tuple(dice.between(1, 4) for _ in range(dice.between(1, depth - position)))
                attempt(sizes, *place, "tile")
            else:
                attempt(dice.pick(shapes.UNROLLS[1:]), *place, "unroll")
        for position in range(depth):
            for flag in ("declared_outside", "intervening_code"):
                if dice.chance(oddity / 2):
                    attempt(True, "directives", level, "loops", position, flag)
    effects: tuple[Effect, ...] = ()
    wanted = dice.pick((1, 1, 2, 3))
    for _ in range(12):
        if len(effects) < wanted and attempt((*effects, _effect(dice)), "effects"):
            effects = kernel.effects
    for level, name in enumerate(kernel.nest):
        fitting = [c for c, leaves in CLAUSES.items() if {*leaves} & {*name.split()}]
        for _ in range(dice.pick((0, 0, 1, 2, 3)) if fitting else 0):
            clauses = (*kernel.directives[level].clauses, dice.pick(fitting))
            attempt(clauses, "directives", level, "clauses")
    if language is Language.CXX:
        attempt(dice.chance(0.5), "in_template")
        attempt(dice.seldom(0.4, LAMBDAS), "lambda_use")
    return kernel


def _nest(dice: Dice) -> list[str]:
    nest = [dice.pick(("target", *nests.OUTERMOST))]
    while len(nest) < _MAX_DIRECTIVES and dice.chance(0.25 if nests.takes_loops(nest[-1]) else 0.9):
        nest.append(dice.pick(nests.may_come_next(nest)))
    return nest


def _loops(dice: Dice, language: Language, oddity: float) -> tuple[Loop, ...]:
    depth = dice.pick((1, 1, 1, 2, 2, 3, 3, 4))
    if depth == 1 or dice.chance(0.65):
        return tuple(_loop(dice, language, oddity, depth) for _ in range(depth))
    counter = dice.seldom(oddity, ("int", "long long"))
    loops: list[Loop] = []
    for position in range(depth):
        loop = replace(
            _loop(dice, language, oddity, depth),
            counter=counter,
            bound_type="",
            first=dice.between(-1, 2),
            step=dice.pick((1, 1, 2, 3, -1, -2)),
        )
        if position and dice.chance(0.8):
            first_slope = dice.pick((0, 0, 1, 1, -1, 2))
            bound_slope = dice.pick((first_slope, 0, 1, -1, 2))
            if first_slope or bound_slope:
                reach = dice.seldom(0.3, range(1, position + 1))
                loop = replace(loop, first_slope=first_slope, bound_slope=bound_slope, reach=reach)
        loops.append(loop)
    return tuple(loops)


def _loop(dice: Dice, language: Language, oddity: float, depth: int) -> Loop:
    is_fortran = language is Language.FORTRAN
    counter = dice.seldom(oddity + 0.1, tuple(FORTRAN_KINDS) if is_fortran else shapes.COUNTERS)
    step = dice.seldom(oddity + 0.2, (1, -1, 2, 3, -2, -3, 7))
    spans = (5, 7, 13, 31, 32, 33, 67) if depth == 1 else (2, 3, 4, 5, 7)
    span = dice.pick((0, 1, -2)) if dice.chance(0.06) else dice.pick(spans)
    low, high = shapes.RANGES[counter]
    room = abs(span) + abs(step) + 1
    firsts = (0, 1, 3, -2, -9, low + room, high - room, high // 2 - 1)
    first = dice.seldom(oddity + 0.2, firsts)
    loop = Loop(
        counter,
        first + room if step < 0 and 0 <= first < room else first,
        span,
        step,
        runtime_bounds=dice.chance(0.5),
        runtime_step=dice.chance(oddity / 2),
    )
    if is_fortran:
        return loop
    return replace(
        loop,
        test=dice.seldom(oddity, shapes.TESTS),
        bound_type=dice.seldom(oddity, shapes.BOUND_TYPES) if counter == "int" else "",
        increment=dice.seldom(oddity, shapes.INCREMENTS),
        bound_comes_first=dice.chance(oddity / 2),
    )


def _effect(dice: Dice) -> Effect:
    kind = dice.pick((*EFFECTS, "reduction", "reduction", "store"))
    drawn: dict[str, Any] = {
        "type": dice.seldom(0.5, TYPES),
        "operator": dice.seldom(0.6, OPERATORS),
        "shape": dice.seldom(0.25, SHAPES),
        "height": dice.pick((0, 0, 1, 2)),
        "on_region": dice.chance(0.2),
        "seq_cst": dice.chance(0.2),
    }
    kept = {name: drawn[name] for name in EFFECT_FIELDS.get(kind, ())}
    return Effect(kind, implicit_map=dice.chance(0.3), **kept)
