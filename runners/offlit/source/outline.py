"""The structure of one source file: how far each construct, loop and function reaches."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from offlit.source.brackets import top_level
from offlit.source.clauses import Directive, read_directive
from offlit.source.languages import Language
from offlit.source.statements import Statement, statements

# They apply to no statement.
_STAND_ALONE = re.compile(
    r"target (enter|exit|update)|end|declare|begin|cancel|ordered.*\b(depend|doacross)"
    r"|(barrier|taskwait|taskyield|flush|depobj|interop|scan|requires|threadprivate|groupprivate"
    r"|allocate|error|nothing|assumes)\b"
)
_C_HEAD = re.compile(r"(?:for|while|switch|if|else|do)\b")
_C_FUNCTION = re.compile(r"(\w+) ?= ?\[|(operator\b|\w+) ?\(")
_C_NOT_A_NAME = re.compile(r"template ?<.*?> |__attribute__ ?\( *\)|(?:alignas|decltype) ?\( *\)")
_FORTRAN_DO = re.compile(r"(?:\w+ ?: ?)?do\b(?! ?[=(\d])", re.IGNORECASE)
_FORTRAN_BLOCK = re.compile(r"(?:\w+ ?: ?)?block$", re.IGNORECASE)
_FORTRAN_PROCEDURE = re.compile(
    r"(?!end\b)(?:[\w() *]+ )?(?:subroutine|function|program) (\w+)", re.IGNORECASE
)
_FORTRAN_END = re.compile(r"end(?: ?(?:subroutine|function|program)\b.*)?$", re.IGNORECASE)
_CONDITION = re.compile(r"#(?:if(n?)def |if (!?) ?defined ?\(? ?)(\w+) ?\)?$")


@dataclass(frozen=True)
class Function:
    # Empty for a lambda that has none.
    name: str
    reach: range


class Outline:
    """Statements are known by their index. It reads well-behaved programs, and is no parser."""

    def __init__(self, name: str, text: str, language: Language, macros: Mapping[str, bool]):
        """`macros` tells which are defined; the branches that they rule out are left out."""
        self.name = name
        self.text = text
        self.is_fortran = language is Language.FORTRAN
        self.everything = statements(text, language)
        self.statements = list(_compiled(self.everything, macros))
        self.directives: dict[int, Directive] = {
            index: read_directive(each.text, each.directive)
            for index, each in self.numbered()
            if each.directive is not None
        }
        self._lasts: dict[int, int] = {}
        for index in reversed(range(len(self.statements))):
            last = self._fortran_last(index) if self.is_fortran else self._c_last(index)
            self._lasts[index] = last
        self.functions = list(self._functions())

    def numbered(self) -> Iterator[tuple[int, Statement]]:
        return enumerate(self.statements)

    def text_at(self, index: int) -> str:
        return self.statements[index].text if 0 <= index < len(self.statements) else ""

    def reach(self, index: int) -> range:
        """The statement, and all that belongs to what it opens."""
        return range(index, self._last(index) + 1)

    def around(self, index: int) -> list[int]:
        """What encloses the statement, from the inside out."""
        return [outer for outer in reversed(range(index)) if self._last(outer) >= index]

    def function_of(self, index: int) -> Function | None:
        return next((each for each in reversed(self.functions) if index in each.reach), None)

    def is_loop(self, index: int) -> bool:
        text = self.text_at(index)
        return bool(_FORTRAN_DO.match(text) if self.is_fortran else re.match(r"for\b", text))

    def end_directive(self, index: int) -> int | None:
        last = self._last(index)
        return last if self._ends(last, self.directives[index]) else None

    def _last(self, index: int) -> int:
        return self._lasts.get(index, len(self.statements) - 1)

    def _ends(self, index: int, opening: Directive) -> bool:
        name = self.directives[index].name if index in self.directives else ""
        return name.replace(" ", "") == "end" + opening.name.removeprefix("begin").replace(" ", "")

    def _siblings(self, index: int) -> Iterator[int]:
        while index < len(self.statements):
            yield index
            index = self._last(index) + 1

    def _up_to(self, index: int, end: str) -> int:
        later = self._siblings(index + 1)
        return next((each for each in later if re.match(end, self.text_at(each), re.I)), index)

    def _up_to_end_directive(self, index: int) -> int:
        for later in self._siblings(index + 1):
            if self._ends(later, self.directives[index]):
                return later
        return index

    def _c_last(self, index: int) -> int:
        text = self.text_at(index)
        if directive := self.directives.get(index):
            opens_declarations = directive.name == "declare target" and text.endswith("target")
            if opens_declarations or directive.name.startswith("begin"):
                return self._up_to_end_directive(index)
            return index if _stands_alone(directive) else self._last(index + 1)
        if text.endswith("{"):
            brace = self._up_to(index, r"\}")
            goes_on = text != "{" and self.text_at(brace + 1).startswith(tuple(";,()"))
            return self._last(brace + 1) if goes_on else brace
        if not _C_HEAD.match(text):
            return index
        last = self._last(index + 1)
        has_else = text.startswith("if") and self.text_at(last + 1) == "else"
        return self._last(last + 1) if has_else or text == "do" else last

    def _fortran_last(self, index: int) -> int:
        text = self.text_at(index)
        if directive := self.directives.get(index):
            return self._fortran_construct_last(index, directive)
        if _FORTRAN_DO.match(text):
            return self._up_to(index, r"end ?do\b")
        if _FORTRAN_BLOCK.match(text):
            return self._up_to(index, r"end ?block\b")
        if _FORTRAN_PROCEDURE.match(top_level(text)):
            return self._up_to(index, _FORTRAN_END.pattern)
        return index

    def _fortran_construct_last(self, index: int, directive: Directive) -> int:
        name = directive.name
        if not name.startswith("begin") and (_stands_alone(directive) or name == "section"):
            return index
        is_block = _FORTRAN_BLOCK.match(self.text_at(index + 1))
        needs_no_end = name in ("atomic", "dispatch", "metadirective", "allocators")
        if not (directive.has_loop or is_block or needs_no_end) or directive.named("capture"):
            return self._up_to_end_directive(index)
        last = self._last(index + 1)
        return last + 1 if self._ends(last + 1, directive) else last

    def _functions(self) -> Iterator[Function]:
        for index, statement in self.numbered():
            shape = top_level(statement.text)
            if statement.is_directive:
                continue
            if self.is_fortran:
                if match := _FORTRAN_PROCEDURE.match(shape):
                    is_main = shape.lower().startswith("program")
                    yield Function("main" if is_main else match[1].lower(), self.reach(index))
            elif statement.text.endswith("{") and statement.text != "{":
                match = _C_FUNCTION.search(_C_NOT_A_NAME.sub("", shape))
                if shape.endswith("{") and match:
                    yield Function((match[1] or match[2]).lower(), self.reach(index))
                elif "[" in statement.text:
                    yield Function("", self.reach(index))


def _stands_alone(directive: Directive) -> bool:
    words = [directive.name, *(clause.name for clause in directive.clauses)]
    return bool(_STAND_ALONE.match(" ".join(words)))


def _compiled(everything: Sequence[Statement], macros: Mapping[str, bool]) -> Iterator[Statement]:
    """Without the preprocessor's own lines. Of a condition that is not known, both branches."""
    branches: list[bool | None] = []
    for statement in everything:
        text = statement.text
        if statement.is_directive or not text.startswith("#"):
            if False not in branches:
                yield statement
        elif text.startswith("#if"):
            match = _CONDITION.match(text)
            known = match and match[3] in macros
            branches.append(macros[match[3]] != any(match.group(1, 2)) if match and known else None)
        elif text.startswith("#el") and branches and branches[-1] is not None:
            branches[-1] = not branches[-1]
        elif text.startswith("#endif") and branches:
            branches.pop()
