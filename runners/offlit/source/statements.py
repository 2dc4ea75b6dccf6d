"""The directives and statements of C, C++ or free-form Fortran, found without a preprocessor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from offlit.source.languages import Language

_C_STRING = r"""R"(?P<fence>\w*)\(.*?\)(?P=fence)" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'"""
_C_TOKEN = re.compile(
    rf"""(?P<gap> //(?:\\\r?\n|[^\r\n])* | /\*.*?\*/ | \\\r?\n | [^\S\r\n]+ | \ufeff )
        | (?P<newline> \r\n? | \n ) | {_C_STRING} | \d(?:'?\w)* | \w+ | .""",
    re.DOTALL | re.VERBOSE,
)
_C_HEAD = re.compile(r"(?:for|while|switch|if(?: constexpr)?) ?\(")
_C_BLOCK_FOLLOWS = re.compile(
    r"""^$ | [):}]$ | \)(?:\ ?(?:const|mutable|noexcept|override|final|&))*(?:\ ?->[^()]*)?$
        | (?:^|[=(,]|return)\ ?\[[^\]]*\]$ | ^extern\ "C"$ | ^try$
        | ^(?:template\ ?<.*>\ ?)?[^=]*\b(?:struct|class|union|enum|namespace)\b[^=]*$""",
    re.VERBOSE,
)
_C_DIRECTIVE = re.compile(
    r"""\#pragma\ omp\b\ ?(.*) | _Pragma\ ?\(\ ?"\ ?omp\ (.*)"\ ?\)
        | \[\[\ ?(?:using\ omp\ ?:\ ?|omp\ ?::\ ?)(?:directive|decl)\ ?\((.*)\)\ ?\]\]""",
    re.VERBOSE,
)
_FORTRAN_DIRECTIVE = re.compile(r"!\$omp\b ?(.*)", re.IGNORECASE)
_FORTRAN_LEAD = re.compile(r"[ \t\ufeff]*(?:(?P<sentinel>!\$omp\b)|!\$(?=[ \t&]))?", re.IGNORECASE)
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")


@dataclass(frozen=True)
class Statement:
    """In C and C++, `for (...)`, `if (...)`, `else`, `{` and `}` are statements of their own."""

    # On one line, without comments, and with single spaces. A directive keeps its sentinel.
    text: str
    line: int
    # Its place in the source.
    start: int
    end: int
    # Of an OpenMP directive, the words after the sentinel.
    directive: str | None = None

    @property
    def is_directive(self) -> bool:
        """Other preprocessor lines are statements that start with `#`."""
        return self.directive is not None


def statements(text: str, language: Language) -> list[Statement]:
    is_fortran = language is Language.FORTRAN
    pieces = _fortran_pieces(text) if is_fortran else _CScanner(text).pieces()
    sentinel = _FORTRAN_DIRECTIVE if is_fortran else _C_DIRECTIVE
    found = []
    line, counted = 1, 0
    for piece in sorted(pieces, key=lambda each: each.start):
        line += len(re.findall(r"\r\n?|\n", text[counted : piece.start]))
        counted = piece.start
        words = re.sub(r"^# ", "#", piece.text.strip())
        match = sentinel.fullmatch(words)
        directive = match[match.lastindex or 0].strip() if match else None
        found.append(Statement(words, line, piece.start, piece.end, directive))
    return found


@dataclass
class _Piece:
    """A statement that is being read."""

    text: str = ""
    start: int = 0
    end: int = 0

    def add(self, characters: str, position: int) -> None:
        if not self.text:
            self.start = position
        self.text += characters
        self.end = position + len(characters)

    def add_gap(self) -> None:
        if self.text and not self.text.endswith(" "):
            self.text += " "


class _CScanner:
    def __init__(self, text: str) -> None:
        self._tokens = _C_TOKEN.finditer(text)
        self._done: list[_Piece] = []
        self._piece = _Piece()
        # Open brackets of this statement. A block, such as a lambda's, starts afresh.
        self._depth = 0
        self._outer_depths: list[int] = []

    def pieces(self) -> list[_Piece]:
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
        line = _Piece(first[0], first.start(), first.end())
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
        self._piece = _Piece()


def _fortran_pieces(text: str) -> Iterator[_Piece]:
    piece, quote, continued = _Piece(), "", False
    for line in _LINE.finditer(text):
        code, offset = line[1], line.start()
        lead = _FORTRAN_LEAD.match(code)
        assert lead
        rest = code[lead.end() :].lstrip()
        if not lead["sentinel"] and rest[:1] in ("", "!"):
            continue
        if rest.startswith("#") and not lead[0].strip():
            yield _Piece(" ".join(rest.split()), offset + lead.end(), offset + len(code))
            continue
        column = lead.end()
        if continued and rest.startswith("&"):
            column = code.index("&", column) + 1
        elif continued:
            piece.add_gap()
        elif lead["sentinel"]:
            piece.add("!$omp", offset + lead.start("sentinel"))
        continued = False
        for position, character in enumerate(code[column:], column):
            after = code[position + 1 :].strip() if character == "&" else None
            if after == "" or (after and not quote and after.startswith("!")):
                continued = True
                break
            if not quote and character == "!":
                break
            if not quote and character.isspace():
                piece.add_gap()
            elif not quote and character == ";" and not piece.text.startswith("!"):
                yield from [piece] if piece.text else []
                piece = _Piece()
            else:
                piece.add(character, offset + position)
                if character in "'\"" and quote in ("", character):
                    quote = "" if quote else character
        if not continued:
            yield from [piece] if piece.text else []
            piece, quote = _Piece(), ""
    yield from [piece] if piece.text else []
