"""The comments and literals of C and C++, and the ways in which they spell a directive."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from offlit.source.brackets import closing, split, without_strings

SPLICE = re.compile(r"\\[ \t]*(?:\r\n?|\n)")
COMMENT = rf"//(?:{SPLICE.pattern}|[^\r\n])*+|/\*(?s:.*?)(?:\*/|\Z)"
_RAW_STRING = r"""\b(?:u8|[uUL])?R"(?P<fence>[^\s()\\]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)"""
_QUOTED = "|".join(rf"{q}(?:{SPLICE.pattern}|\\.|[^{q}\\\r\n])*+{q}" for q in "\"'")
# The quotes in 1'000'000 enclose nothing.
LITERAL = rf"{_RAW_STRING}|{_QUOTED}|\b\d\w*+(?:'\w+)+"

_COMMENT_OR_LITERAL = re.compile(rf"(?P<comment>{COMMENT})|{LITERAL}")
_OPENING = re.compile(
    rf"""^[^\S\n]*\#[^\S\n]*pragma[^\S\n]+omp\b(?P<line>.*)
        | \b_Pragma\s*\(\s*\w*"\s*omp\b(?P<quoted>(?:\\.|[^"\\\n])*+)"\s*\)
        | (?P<attributes>\[\[)(?=(?:(?!\]\]|\[\[)[\s\S])*?\bomp\s*:)
        | \((?P<argument>\s*omp\s+)(?=\w)
        | {LITERAL}""",
    re.MULTILINE | re.VERBOSE,
)
_IN_ATTRIBUTES = re.compile(r"\b(?:directive|decl)\s*\(")
_MACRO = re.compile(r"^[^\S\n]*#\s*define\s+(\w+)\(([^)\n]*)\)(.*)", re.MULTILINE)


class Spelt(NamedTuple):
    """A pragma or a list of attributes, and the words of each directive in it."""

    start: int
    end: int
    directives: list[str]


def spelt_directives(code: str) -> Iterator[Spelt]:
    """`code` has no comments, and no continued lines."""
    position = 0
    while match := _OPENING.search(code, position):
        start, position = match.span()
        if match["attributes"]:
            position = closing(code, start) + 1
            yield Spelt(start, position, list(_in_attributes(code[start:position])))
        elif match["argument"]:
            # `PRAGMA(omp target)` can only be a macro that hands its argument to _Pragma.
            position = closing(code, start) + 1
            yield Spelt(start, position, [code[match.end() : position - 1].strip()])
        elif match.lastgroup in ("line", "quoted"):
            yield Spelt(start, position, [match[match.lastgroup].strip()])


def c_directives(text: str) -> Iterator[str]:
    """A macro with parameters counts where it is used, with its arguments filled in."""
    code = _COMMENT_OR_LITERAL.sub(_as_code, SPLICE.sub("", text))
    code = re.sub(r"\r\n?|\ufeff", "\n", code)
    macros = [(macro, words) for macro in _MACRO.finditer(code) if (words := _held(macro[3]))]
    code = _MACRO.sub(lambda macro: "" if _held(macro[3]) else macro[3], code)
    yield from _held(code)
    for macro, directives in macros:
        for use in re.finditer(rf"\b{macro[1]}\s*\(", code):
            arguments = split(code[use.end() : closing(code, use.end() - 1)])
            yield from (_filled_in(each, split(macro[2]), arguments) for each in directives)


def _as_code(match: re.Match[str]) -> str:
    if match["comment"]:
        return " "
    return match[0] if match["fence"] is None else '""'


def _held(code: str) -> list[str]:
    return [words for spelt in spelt_directives(code) for words in spelt.directives]


def _in_attributes(attributes: str) -> Iterator[str]:
    bare, end = without_strings(attributes), 0
    while match := _IN_ATTRIBUTES.search(bare, end):
        end = closing(bare, match.end() - 1)
        yield attributes[match.end() : end].strip()


def _filled_in(words: str, parameters: list[str], arguments: list[str]) -> str:
    values = dict(zip(parameters, arguments, strict=False))
    values["__VA_ARGS__"] = ", ".join(arguments[len(parameters) - 1 :])
    return re.sub(r"\w+", lambda word: values.get(word[0], word[0]), words)
