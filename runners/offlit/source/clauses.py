"""A directive as its name and its clauses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from offlit.source.brackets import closing, split, top_level

LOOP_WORDS = frozenset(
    {"for", "do", "simd", "distribute", "loop", "taskloop"}
    | {"tile", "unroll", "reverse", "interchange", "stripe", "split"}
)
_DATA_WORDS = frozenset({"data", "enter", "exit", "update"})
_COMBINED_WORDS = LOOP_WORDS | {"teams", "parallel", "sections", "workshare", "workdistribute"}
_COMBINED_WORDS |= {"masked", "master", "single", "task"}
NAME_WORDS = _COMBINED_WORDS | _DATA_WORDS | {"target", "declare", "end"}
_SINGLE_COLON = r"(?<!:):(?!:)"
# Not within a directive's name, as in `if(target update: ...)`.
_BETWEEN_MODIFIERS = rf",|(?<=[\w)]) (?=\w)(?!(?:{'|'.join(sorted(_DATA_WORDS))})\b)"
_UNDERSCORED = re.compile(r"(target|declare|cancellation)_\w+")


@dataclass(frozen=True)
class Clause:
    name: str
    argument: str
    # Its place in the statement's text.
    start: int
    end: int

    @property
    def modifiers(self) -> list[str]:
        """What stands before the colon, map types and reduction operators included."""
        first, *rest = split(self.argument, _SINGLE_COLON)
        return [word for word in split(first, _BETWEEN_MODIFIERS) if word] if rest else []

    @property
    def items(self) -> list[str]:
        return split(split(self.argument, _SINGLE_COLON)[-1])

    def has_modifier(self, *words: str) -> bool:
        return any(leading_name(each) in words for each in self.modifiers)

    def written(self, modifiers: Sequence[str], items: Sequence[str]) -> str:
        lead = f"{', '.join(modifiers)}: " if modifiers else ""
        return f"{self.name}({lead}{', '.join(items)})" if items else ""

    def with_item_as(self, number: int, replacement: str) -> str:
        """The other items keep their clause, and their order."""
        before, after = self.items[:number], self.items[number + 1 :]
        parts = (
            self.written(self.modifiers, before),
            replacement,
            self.written(self.modifiers, after),
        )
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Directive:
    text: str
    # With the argument of its own that `critical(NAME)` or `declare mapper(...)` has.
    name_parts: tuple[Clause, ...]
    clauses: tuple[Clause, ...]

    @property
    def words(self) -> list[str]:
        return self.name.split()

    @property
    def name(self) -> str:
        names = (part.name for part in self.name_parts)
        return " ".join(n.replace("_", " ") if _UNDERSCORED.fullmatch(n) else n for n in names)

    @property
    def argument(self) -> str:
        return self.name_parts[-1].argument if self.name_parts else ""

    @property
    def is_region(self) -> bool:
        return self.words[:1] == ["target"] and _DATA_WORDS.isdisjoint(self.words)

    @property
    def may_offload(self) -> bool:
        is_chosen = "metadirective" in self.words and re.search(r"\btarget\b", self.text, re.I)
        return self.is_region or bool(is_chosen)

    @property
    def has_loop(self) -> bool:
        is_executable = {"declare", "end", "cancel", "cancellation"}.isdisjoint(self.words)
        return is_executable and not LOOP_WORDS.isdisjoint(self.words)

    def named(self, *names: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.name in names]

    def lists(self, item: str, *names: str) -> bool:
        """Whether one of these clauses has the item's variable."""
        listed = (leading_name(each) for clause in self.named(*names) for each in clause.items)
        return leading_name(item) in listed

    def with_clause_as(self, clause: Clause, replacement: str) -> str:
        before, after = self.text[: clause.start].rstrip(", "), self.text[clause.end :].lstrip(", ")
        return " ".join(filter(None, (before, replacement, after)))

    def with_clause_added(self, addition: str) -> str:
        end = (self.name_parts + self.clauses)[-1].end
        return f"{self.text[:end]} {addition}{self.text[end:]}"


def leading_name(item: str) -> str:
    """The variable of a list item, in lower case."""
    name = re.search(r"[a-z_]\w*", re.sub(r"^\(\s*\[.*?\]\s*\)", "", item.lower()))
    return name[0] if name else ""


def read_directive(text: str, words: str) -> Directive:
    """`words` are what follows the sentinel in `text`."""
    offset = text.rfind(words)
    name: list[Clause] = []
    clauses: list[Clause] = []
    for match in re.finditer(r"(\w+)( ?\()?", top_level(words)):
        end = closing(words, match.end() - 1) + 1 if match[2] else match.end()
        argument = words[match.end() : end - 1].strip()
        part = Clause(match[1].lower(), argument, offset + match.start(), offset + end)
        (name if not clauses and _continues(name, part) else clauses).append(part)
    return Directive(text, tuple(name), tuple(clauses))


def _continues(name: Sequence[Clause], part: Clause) -> bool:
    if not name or name[-1].name in ("begin", "end", "declare", "cancellation"):
        return True
    if part.argument or name[-1].argument or name[0].name == "ordered":
        return False
    is_data = part.name in _DATA_WORDS and name[-1].name in ("target", "enter", "exit")
    return is_data or part.name in _COMBINED_WORDS
