"""Joins the lines of Fortran: directives in either form, and statements in free form."""

import re
from collections.abc import Iterable, Iterator

from offlit.source.piece import Piece

SENTINEL = "!$omp"
_LINE = re.compile(r"[^\r\n]+")
# A file's name does not settle its form, as flags can overrule it. No line is valid in both
# forms with two meanings, except that !$ompx is free form's sentinel for extensions.
_LEAD = re.compile(
    r"""\ufeff? (?: (?P<goes_on> (?!!\$ompx\s) [!c*]\$omp[^\s0] )
                  | (?P<sentinel> [!c*]\$omp(?:0|\b) )
                  | [ \t]*+ (?: (?P<indented> !\$omp\b ) | !\$(?=[ \t&]) )? )""",
    re.IGNORECASE | re.VERBOSE,
)
_FIXED_FORM_COLUMNS = 72


def fortran_directives(text: str) -> Iterator[str]:
    lines = (line for line in _LINE.finditer(text) if "$omp" in line[0].lower())
    pieces = (piece.text for piece in _joined(lines) if piece.text.startswith(SENTINEL))
    return (piece.removeprefix(SENTINEL).strip() for piece in pieces)


def fortran_pieces(text: str) -> list[Piece]:
    return _joined(_LINE.finditer(text))


def _joined(lines: Iterable[re.Match[str]]) -> list[Piece]:
    statements, directives = _Joiner(), _Joiner()
    preprocessor_lines = []
    for line in lines:
        lead = _LEAD.match(line[0])
        assert lead
        rest, place = line[0][lead.end() :], line.start() + lead.end()
        if lead["goes_on"] and directives.pieces:
            directives.resume(after_gap=not directives.ends_in_last_column)
            directives.read(rest, place)
        elif lead.lastgroup:
            if not directives.is_continued:
                directives.begin(SENTINEL, line.start() + lead.start(lead.lastgroup))
            directives.read(rest, place)
        elif rest.lstrip().startswith("#") and not lead[0].strip():
            preprocessor_lines.append(Piece(" ".join(rest.split()), place, line.end()))
        elif rest.lstrip()[:1] not in ("", "!"):
            if not statements.is_continued:
                statements.begin("", place)
            statements.read(rest, place)
        if lead.lastgroup:
            directives.ends_in_last_column = len(line[0].rstrip()) == _FIXED_FORM_COLUMNS
    pieces = (*statements.pieces, *directives.pieces, *preprocessor_lines)
    return [piece for piece in pieces if piece.text]


class _Joiner:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        # The last line ended in an ampersand.
        self.is_continued = False
        # In fixed form, a word may then go on in the next line.
        self.ends_in_last_column = False
        self._quote = ""

    def begin(self, text: str, place: int) -> None:
        self.pieces.append(Piece(text, place, place + len(text)))
        self.pieces[-1].add_gap()
        self._quote = ""

    def resume(self, *, after_gap: bool) -> None:
        """The mark in the sixth column has been read, and stands for a leading ampersand."""
        if after_gap and not self.is_continued:
            self.pieces[-1].add_gap()
        self.is_continued = False

    def read(self, code: str, place: int) -> None:
        first = 0
        if self.is_continued and code.lstrip().startswith("&"):
            first = code.index("&") + 1
        elif self.is_continued:
            self.pieces[-1].add_gap()
        self.is_continued = False
        for column, character in enumerate(code[first:], first):
            piece, quote = self.pieces[-1], self._quote
            after = code[column + 1 :].strip() if character == "&" else None
            if after == "" or (after and not quote and after.startswith("!")):
                self.is_continued = True
                break
            if not quote and character == "!":
                break
            if not quote and character.isspace():
                piece.add_gap()
            elif not quote and character == ";" and not piece.text.startswith(SENTINEL):
                self.begin("", place)
            else:
                piece.add(character, place + column)
                if character in "'\"" and quote in ("", character):
                    self._quote = "" if quote else character
