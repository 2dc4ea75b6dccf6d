"""Rules that show a map to copy nothing, so that losing its copy changes nothing."""

import re

from offlit.source.brackets import names_in, squeezed
from offlit.source.clauses import Clause
from offlit.source.outline import Outline

_PLAIN_MODIFIERS = frozenset({"to", "from", "tofrom", "alloc", "storage", "present"})
_NO_ELEMENTS = re.compile(r"\[0?:0\]$")


def why_nothing_is_copied(outline: Outline, index: int, clause: Clause, item: str) -> str:
    """Empty unless the text alone shows it."""
    if _NO_ELEMENTS.search(squeezed(item)):
        return "the section has no elements"
    name = outline.directives[index].name
    if not _is_plain(clause) or name.startswith("declare"):
        return ""
    if any(each.name == "declare mapper" for each in outline.directives.values()):
        return ""
    for holder in range(index):
        if _maps(outline, holder, item) and _holds_until(outline, holder, index, item):
            held_by = outline.directives[holder].name
            return f"{item} is present through `{held_by}`, and `always` is not given"
    return ""


def _is_plain(clause: Clause) -> bool:
    return {each.lower() for each in clause.modifiers} <= _PLAIN_MODIFIERS


def _maps(outline: Outline, index: int, item: str) -> bool:
    directive = outline.directives.get(index)
    if not directive or directive.name not in ("target data", "target enter data"):
        return False
    clauses = filter(_is_plain, directive.named("map"))
    mapped = (squeezed(each) for clause in clauses for each in clause.items)
    return squeezed(item) in mapped and not directive.named("if", "device", "nowait")


def _holds_until(outline: Outline, holder: int, index: int, item: str) -> bool:
    enclosing = outline.around(index)
    block = outline.around(holder)
    if outline.directives[holder].name == "target data" and holder not in enclosing:
        return False
    if not block or enclosing[-len(block) :] != block or outline.directives[index].named("device"):
        return False
    if outline.directives[index].named("nowait"):
        return False
    # A loop around the directive brings its later statements before it.
    outermost = [index, *enclosing[: -len(block)]][-1]
    between = range(holder + 1, outline.reach(outermost).stop)
    function = outline.function_of(holder)
    for other, directive in outline.directives.items():
        is_elsewhere = not function or function is not outline.function_of(other)
        may_release = is_elsewhere or (other in between and directive.lists(item, "map"))
        if directive.name == "target exit data" and may_release:
            return False
    texts = [outline.text_at(each) for each in between if each not in outline.directives]
    return not any(_may_unsettle(text, item, outline.is_fortran) for text in texts)


def _may_unsettle(text: str, item: str, is_fortran: bool) -> bool:
    """It could make the item name other storage, or the directives see other devices or paths."""
    names = "|".join(names_in(item))
    is_section = not re.fullmatch(r"\w+", item)
    changes = rf"\b({names}) ?(=>|\+\+|--)|(\+\+|--)({names})\b|allocate ?\(.*\b({names})\b"
    changes += rf"|\b({names}) ?[-+*/]?=(?!=)" if is_section else ""
    branches = r"|^(else|end ?if|case)\b" if is_fortran else ""
    others = r"|swap|move_alloc|omp_set_default_device|omp_pause|omp_target_disassociate"
    return bool(re.search(changes + branches + others, text, re.IGNORECASE))
