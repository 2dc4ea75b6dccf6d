"""Grows a data kernel a step at a time, and keeps each step that the model takes."""

from collections.abc import Sequence
from dataclasses import replace

from offlit.fuzz.generate.data import model
from offlit.fuzz.generate.data.kernel import (
    ACCESSES,
    LAYOUTS,
    MODIFIERS,
    DataKernel,
    Item,
    Step,
    Variable,
    walk,
)
from offlit.fuzz.generate.dice import Dice
from offlit.source.languages import Language

_ACTIONS = ("target", "target", "host", "update", "update", "data", "enter", "exit")
_MAP_TYPES = {
    "target": ("tofrom", "tofrom", "to", "from", "alloc"),
    "data": ("tofrom", "tofrom", "to", "from", "alloc"),
    "enter": ("to", "to", "alloc"),
    "exit": ("from", "from", "release", "delete"),
    "update": ("to", "from"),
}
_ATTEMPTS = 20


def generate(dice: Dice, language: Language) -> DataKernel:
    layouts = (*LAYOUTS[language], "array", "pointer")
    variables = tuple(Variable(dice.pick(layouts)) for _ in range(dice.pick((1, 1, 2))))
    # Most steps are about the same elements, as they must not overlap in part.
    homes = [
        Item(number)
        if variable.layout in model.WHOLE_ONLY or dice.chance(0.6)
        else Item(number, dice.between(0, 5), dice.between(0, 4))
        for number, variable in enumerate(variables)
    ]
    steps = (Step("target", tuple(homes)),)
    if dice.chance(0.5):
        steps = (Step("data", tuple(homes), steps),)
    kernel = DataKernel(variables, steps)
    wanted = dice.between(3, 8)
    for _ in range(_ATTEMPTS):
        step = _step(dice, kernel, homes)
        grown = replace(kernel, steps=_inserted(dice, kernel.steps, step))
        if model.conforms(grown, language):
            kernel = grown
            if len(list(walk(kernel.steps))) >= wanted:
                break
    return kernel


def _inserted(dice: Dice, steps: tuple[Step, ...], new: Step) -> tuple[Step, ...]:
    regions = [position for position, step in enumerate(steps) if step.action == "data"]
    if regions and dice.chance(0.7):
        at = dice.pick(regions)
        region = replace(steps[at], body=_inserted(dice, steps[at].body, new))
        return (*steps[:at], region, *steps[at + 1 :])
    start = dice.between(0, len(steps))
    end = dice.between(start, len(steps)) if new.action == "data" else start
    return (*steps[:start], replace(new, body=steps[start:end]), *steps[end:])


def _step(dice: Dice, kernel: DataKernel, homes: Sequence[Item]) -> Step:
    action = dice.pick(_ACTIONS)
    chosen = homes if dice.chance(0.3) else [dice.pick(homes)]
    items = tuple(_item(dice, action, home, kernel.layout(home)) for home in chosen)
    return Step(action, items, nowait=dice.chance(0.03))


def _item(dice: Dice, action: str, item: Item, layout: str) -> Item:
    if dice.chance(0.5 if action in ("update", "host") else 0.2):
        first, short_by = item.first + dice.between(0, 3), item.short_by + dice.between(0, 3)
        item = replace(item, first=first, short_by=short_by)
    if action == "host":
        return item
    if action == "target":
        item = replace(item, overwrites=dice.chance(0.2))
        if dice.chance(0.5):
            return replace(item, access=dice.pick(ACCESSES[1:]))
    has_struct = layout in model.WITH_STRUCT and action != "update"
    return replace(
        item,
        stride=dice.seldom(0.4, (1, 2, 3)) if action == "update" else 1,
        map_type=dice.pick(_MAP_TYPES[action]),
        modifier=dice.seldom(0.25, (*MODIFIERS, "always")),
        as_section=item.is_whole and dice.chance(0.2),
        section_first=has_struct and dice.chance(0.3),
    )
