"""Loops that lose their last iteration."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from offlit.mutation.faults import Fault, FaultKind, rewritten
from offlit.source.brackets import closing, names_in, split
from offlit.source.outline import Outline

_C_STEP = re.compile(
    r"""(?P<before>\+\+|--)\ ?(?P<a>\w+) | (?P<b>\w+)\ ?(?P<after>\+\+|--)
        | (?P<c>\w+)\ ?(?P<sign>[-+])=\ ?(?P<step>.+) | (?P<d>\w+)\ ?=\ ?(?P<next>.+)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class _Loop:
    counter: str
    # True in its last iteration.
    is_last: str
    # The head of the same loop, one iteration shorter.
    shortened: str = ""


def loop_faults(outline: Outline, on_device: list[int]) -> Iterator[Fault]:
    """One for each nest. The heads stay as they are, as OpenMP allows them few forms."""
    inner_loops: set[int] = set()
    for index in on_device:
        if outline.is_loop(index) and index not in inner_loops:
            nest = _nest(outline, index)
            inner_loops.update(nest)
            if fault := _lost_iteration(outline, nest):
                yield fault


def directives_over(outline: Outline, index: int) -> range:
    """Those that stand straight before a statement, and apply to it."""
    first = index
    while first - 1 in outline.directives and index in outline.reach(first - 1):
        first -= 1
    return range(first, index)


def _nest(outline: Outline, outermost: int) -> list[int]:
    """As deep as a directive says, or else as the loops are perfectly nested."""
    nest = [outermost]
    directives = (outline.directives[each] for each in directives_over(outline, outermost))
    depths = [clause.argument for each in directives for clause in each.named("collapse")]
    depth = max((int(each) for each in depths if each.isdecimal()), default=1)
    while True:
        body = outline.reach(nest[-1])[1:]
        inner = next((each for each in body if outline.is_loop(each)), None)
        if inner is None:
            return nest
        beside = (each for each in body if each not in outline.reach(inner))
        if len(nest) >= depth and not all(_is_frame(outline, each) for each in beside):
            return nest
        nest.append(inner)


def _is_frame(outline: Outline, index: int) -> bool:
    if directive := outline.directives.get(index):
        return directive.words[-1] in ("tile", "unroll", "reverse", "interchange", "stripe")
    return bool(re.match(r"[{}]$|end ?do\b", outline.text_at(index), re.IGNORECASE))


def _lost_iteration(outline: Outline, nest: list[int]) -> Fault | None:
    read = _fortran_loops if outline.is_fortran else _c_loops
    loops: list[_Loop] = []
    for index in reversed(nest):
        inner_names = set().union(*(names_in(outline.text_at(i)) for i in nest if i > index))
        # Where an inner loop depends on this one, its last round may be empty.
        loops += [e for e in read(outline.text_at(index)) if e.counter.lower() not in inner_names]
    if not loops:
        return None
    head = outline.text_at(nest[-1])
    inside = (outline.directives.get(each) for each in outline.reach(nest[-1]))
    if any(directive and directive.name == "scan" for directive in inside):
        text = loops[0].shortened
    elif outline.is_fortran:
        text = f"{head}; if ({' .and. '.join(each.is_last for each in loops)}) cycle"
    else:
        text = f"{head} if ({' && '.join(each.is_last for each in loops)}) {{}} else"
    over = directives_over(outline, nest[0])
    what = ",".join(each.counter for each in reversed(loops))
    description = f"the last iteration over {what} is lost"
    texts = rewritten(outline, nest[-1], text)
    site = over.start if over else nest[0]
    return (
        Fault(FaultKind.LAST_ITERATION, what, description, outline, site, texts) if text else None
    )


def _c_loops(head: str) -> list[_Loop]:
    parts = split(head[head.find("(") + 1 : -1], ";")
    step = _C_STEP.fullmatch(split(parts[-1])[0])
    if len(parts) != 3 or not step or not parts[1]:
        return []
    counter = step["a"] or step["b"] or step["c"] or step["d"]
    sign = (step["before"] or step["after"] or step["sign"] or " ")[0]
    following = step["next"] or f"{counter} {sign} ({step['step'] or 1})"
    goes_on, uses = re.subn(rf"(?<![\w.])\b{counter}\b", lambda _: f"({following})", parts[1])
    counts_up = sign == "+" and re.match(rf"{counter} ?<", parts[1])
    shortened = f"for ({parts[0]}; {parts[1]} - ({step['step'] or 1}); {parts[2]})"
    return [_Loop(counter, f"!({goes_on})", shortened if counts_up else "")] if uses else []


def _fortran_loops(head: str) -> list[_Loop]:
    if concurrent := re.search(r"\bconcurrent ?\(", head, re.IGNORECASE):
        ranges = head[concurrent.end() : closing(head, concurrent.end() - 1)].rpartition("::")[2]
        matches = (re.fullmatch(r"(\w+) ?=(?!=)(.*)", each) for each in split(ranges))
        return [_fortran_loop(match[1], split(match[2], ":")) for match in matches if match][::-1]
    match = re.fullmatch(r"(?:\w+ ?: ?)?do (\w+) ?=(.*,.*)", head, re.IGNORECASE)
    if not match:
        return []
    return [_fortran_loop(match[1], split(match[2]), head[: match.start(2)])]


def _fortran_loop(counter: str, bounds: list[str], lead: str = "") -> _Loop:
    first, last, step = [*bounds, "1", "1"][:3]
    is_last = f"abs(({last}) - {counter}) < abs({step})"
    return _Loop(counter, is_last, lead and f"{lead} {first}, {last} - ({step}), {step}")
