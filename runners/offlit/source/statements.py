"""The statements of C, C++ or free-form Fortran, each with its place, for those who edit them."""

import re
from dataclasses import dataclass

from offlit.source.c_text import COMMENT, LITERAL, SPLICE, spelt_directives
from offlit.source.fortran_text import SENTINEL, fortran_pieces
from offlit.source.languages import Language
from offlit.source.piece import Piece

_C_TOKEN = re.compile(
    rf"""(?P<gap> {COMMENT} | [^\S\r\n]+ | \ufeff ) | (?P<splice> {SPLICE.pattern} )
        | (?P<newline> \r\n? | \n ) | {LITERAL} | \w+ | .""",
    re.VERBOSE,
)
_C_HEAD = re.compile(r"(?:for|while|switch|if(?: constexpr)?) ?\(")
_C_BLOCK_FOLLOWS = re.compile(
    r"""^$ | [):}]$ | \)(?:\ ?(?:const|mutable|noexcept|override|final|&))*(?:\ ?->[^()]*)?$
        | (?:^|[=(,]|return)\ ?\[[^\]]*\]$ | ^extern\ "C"$ | ^try$
        | ^(?:template\ ?<.*>\ ?)?[^=]*\b(?:struct|class|union|enum|namespace)\b[^=]*$""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Statement:
    """In C and C++, `for (...)`, `if (...)`, `else`, `{` and `}` are statements of their own."""

    # On one line, without comments, and with single spaces. A directive keeps its sentinel.
    text: str
    line: int
    # Its place in the source.
    start: int
    end: int
    # If it is one OpenMP directive and nothing else, the words after the sentinel.
    directive: str | None = None
    # The words of each directive in it, also within a macro or a list of attributes.
    held_directives: tuple[str, ...] = ()

    @property
    def is_directive(self) -> bool:
        """Other preprocessor lines are statements that start with `#`."""
        return self.directive is not None


def statements(text: str, language: Language) -> list[Statement]:
    is_fortran = language is Language.FORTRAN
    pieces = fortran_pieces(text) if is_fortran else _CScanner(text).pieces()
    found = []
    line, counted = 1, 0
    for piece in sorted(pieces, key=lambda each: each.start):
        line += len(re.findall(r"\r\n?|\n", text[counted : piece.start]))
        counted = piece.start
        words = re.sub(r"^# ", "#", SPLICE.sub("", piece.text).strip())
        directives = _fortran_directive(words) if is_fortran else _c_directives(words)
        found.append(Statement(words, line, piece.start, piece.end, *directives))
    return found


def _fortran_directive(text: str) -> tuple[str | None, tuple[str, ...]]:
    words = text.removeprefix(SENTINEL).strip()
    return (words, (words,)) if text.startswith(SENTINEL) else (None, ())


def _c_directives(text: str) -> tuple[str | None, tuple[str, ...]]:
    spellings = list(spelt_directives(text)) if "omp" in text else []
    held = tuple(words for spelt in spellings for words in spelt.directives)
    is_whole = len(held) == 1 and (spellings[0].start, spellings[0].end) == (0, len(text))
    return held[0] if is_whole else None, held


class _CScanner:
    def __init__(self, text: str) -> None:
        self._tokens = (token for token in _C_TOKEN.finditer(text) if not token["splice"])
        self._done: list[Piece] = []
        self._piece = Piece()
        # Open brackets of this statement. A block, such as a lambda's, starts afresh.
        self._depth = 0
        self._outer_depths: list[int] = []

    def pieces(self) -> list[Piece]:
        starts_line = True
        for token in self._tokens:
            if token["gap"] or token["newline"]:
                self._piece.add_gap()
                starts_line = starts_line or bool(token["newline"])
            elif token[0] == "#" and starts_line:
                self._read_preprocessor_line(token)
            else:
                starts_line = False
                self._read(token[0], token.start())
        self._finish()
        return self._done

    def _read_preprocessor_line(self, first: re.Match[str]) -> None:
        line = Piece(first[0], first.start(), first.end())
        for token in self._tokens:
            if token["newline"]:
                break
            if token["gap"]:
                line.add_gap()
            else:
                line.add(token[0], token.start())
        self._done.append(line)

    def _read(self, token: str, position: int) -> None:
        if token == "{" and _C_BLOCK_FOLLOWS.search(self._piece.text.strip()):
            self._piece.add(token, position)
            self._finish()
            self._outer_depths.append(self._depth)
            self._depth = 0
        elif token == "}" and not self._depth:
            self._finish()
            self._piece.add(token, position)
            self._finish()
            self._depth = self._outer_depths.pop() if self._outer_depths else 0
        else:
            self._piece.add(token, position)
            self._depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
            self._depth = max(self._depth, 0)
            if not self._depth and self._is_complete(token):
                self._finish()

    def _is_complete(self, token: str) -> bool:
        text = self._piece.text
        if token == ";" or text in ("else", "do"):
            return True
        if token == ")" and _C_HEAD.match(text):
            return True
        if token == ":":
            return bool(re.fullmatch(r"(?:public|private|protected|default) ?:", text))
        is_attribute = text.startswith("[[") and "omp" in text
        return token in (")", "]") and (is_attribute or text.startswith("_Pragma"))

    def _finish(self) -> None:
        if self._piece.text:
            self._done.append(self._piece)
        self._piece = Piece()
