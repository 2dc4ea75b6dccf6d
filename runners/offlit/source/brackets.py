"""Reads the text of a statement around its brackets and strings."""

import re

_STRING = re.compile(r""""(?:\\.|[^"\\])*"|(?<!\w)'(?:\\.|[^'\\])*'""")
_STRING_OR_BRACKET = re.compile(rf"{_STRING.pattern}|[()\[\]{{}}]")


def without_strings(text: str) -> str:
    """Of the same length."""
    return _STRING.sub(lambda string: f'"{" " * (len(string[0]) - 2)}"', text)


def top_level(text: str) -> str:
    """Of the same length, with blanks for all that is inside brackets or strings."""
    kept, depth = [], 0
    for character in without_strings(text):
        depth -= character in ")]}"
        kept.append(character if depth <= 0 else " ")
        depth += character in "([{"
    return "".join(kept)


def split(text: str, separator: str = ",") -> list[str]:
    """`separator` is a regular expression."""
    parts, start = [], 0
    for match in re.finditer(separator, top_level(text)):
        parts.append(text[start : match.start()].strip())
        start = match.end()
    return [*parts, text[start:].strip()]


def closing(text: str, opening: int) -> int:
    """The place of the bracket that closes the one at `opening`, or else the text's end."""
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(text, opening):
        depth += (match[0] in "([{") - (match[0] in ")]}")
        if not depth:
            return match.start()
    return len(text)


def squeezed(text: str) -> str:
    """Without the spaces that a formatter may add or remove."""
    return re.sub(rf"({_STRING.pattern})|\s+", lambda match: match[1] or "", text)


def names_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[a-z_]\w*", without_strings(text).lower()))
