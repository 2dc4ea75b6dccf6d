"""The directives of a data kernel with their clauses, in any language."""

from collections.abc import Callable, Iterable, Iterator

from offlit.fuzz.generate.data.kernel import DataKernel, Item, Step

# Spells an item's list items, and the struct that must be mapped along with them, if any.
Speller = Callable[[str, Item], tuple[str, str]]
_NAMES = {
    "target": "target",
    "data": "target data",
    "enter": "target enter data",
    "exit": "target exit data",
    "update": "target update",
}


def about(element: str, number: str, statements: Iterable[str]) -> list[str]:
    """In the statements, @ stands for an element and # for its number."""
    return [each.replace("@", element).replace("#", number) for each in statements]


def directive_text(kernel: DataKernel, step: Step, spell: Speller) -> str:
    words = [_NAMES[step.action], *(["nowait"] if step.nowait else [])]
    for item in step.items:
        words += _clauses(step, item, *spell(kernel.layout(item), item))
    return " ".join([*words, *(["map(tofrom : total)"] if step.action == "target" else [])])


def _clauses(step: Step, item: Item, listed: str, struct: str) -> Iterator[str]:
    name = f"v{item.variable}"
    if step.action == "update":
        yield f"{item.map_type}({'present : ' if item.modifier else ''}{listed})"
    elif item.access == "map":
        modifier = f"{item.modifier}, " if item.modifier else ""
        clauses = [f"map({modifier}{item.map_type} : {listed})"]
        if struct:
            leaving = "delete" if item.map_type == "delete" else "release"
            clauses.insert(0, f"map({leaving if step.action == 'exit' else 'to'} : {struct})")
        yield from reversed(clauses) if item.section_first else clauses
    elif item.access.startswith("use_device_ptr"):
        yield f"is_device_ptr({name})"
    elif item.access.startswith("use_device_addr"):
        yield f"is_device_ptr({name}_address)"
    elif item.access != "implicit":
        yield f"{item.access}({name})"
