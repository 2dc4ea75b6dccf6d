"""Misspelt sentinels and directives, which compilers pass over with at most a warning."""

import difflib
import re
from collections.abc import Iterator

from offlit.source.languages import Language
from offlit.source.statements import Statement, statements
from offlit.source.vocabulary import FIRST_WORDS, WORDS

_OTHER_PRAGMAS = re.compile(r"#pragma (once|GCC|clang|STDC|pack)\b")
_NAMES_DIRECTIVE = "|".join(sorted(FIRST_WORDS))
_NEAR_SENTINELS = {
    "C": re.compile(r"\s*(?://+\s*#\s*pragma|!\$omp)\b"),
    "Fortran": re.compile(
        # Anything like !$omp before a directive's name or a continuation, but not the real thing.
        r"\s*+(?!!\$omp\b)(?:!\$omp\w|#\s*pragma\b"
        r"|(?:[!$#c*\s]*\$[!$\s]*\w{2,4}|[!$#*\s]*(?:omp|opm))"
        rf"(?:\s*&|\s+(?:{_NAMES_DIRECTIVE})\b))",
        re.IGNORECASE,
    ),
}
_CONDITIONAL_CODE = re.compile(r"\s*!\$\s++(?!omp\b)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"\[\[ ?(?:using )?(\w+) ?::? ?\w+ ?\( ?(\w+)")
_HAS_PARAMETERS = re.compile(r"#define \w+\(")


def misspellings(text: str, language: Language) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    is_fortran = language is Language.FORTRAN
    sentinel = "!$omp" if is_fortran else "#pragma omp"
    near_sentinel = _NEAR_SENTINELS["Fortran" if is_fortran else "C"]
    for number, line in enumerate(text.splitlines(), 1):
        if near_sentinel.match(line) and not _CONDITIONAL_CODE.match(line):
            yield number, f"this looks like a directive, but does not start with '{sentinel} '"
    for statement in statements(text, language):
        if statement.held_directives:
            # The parameters of a macro are words that no list has.
            for words in () if _HAS_PARAMETERS.match(statement.text) else statement.held_directives:
                unknown = _unknown_words(words.lower() if is_fortran else words)
                yield from ((statement.line, each) for each in unknown)
        elif not is_fortran and _is_lost_directive(statement):
            yield statement.line, f"'{statement.text[:40]}' is no OpenMP directive; is it misspelt?"


def _is_lost_directive(statement: Statement) -> bool:
    if statement.text.startswith(("#pragma", "_Pragma")):
        return not _OTHER_PRAGMAS.match(statement.text)
    attribute = _ATTRIBUTE.match(statement.text)
    return bool(attribute and (attribute[1] == "omp" or attribute[2] in FIRST_WORDS))


def _unknown_words(directive: str) -> Iterator[str]:
    bare, count = re.sub(r"""\"[^"]*"|'[^']*'""", "", directive), 1
    while count:
        bare, count = re.subn(r"\([^()]*\)", " ", bare)
    words = bare.replace(",", " ").split()
    if not words:
        yield "the directive has no name"
    for position, word in enumerate(words):
        known = WORDS if position else FIRST_WORDS
        if word not in known:
            close = difflib.get_close_matches(word.lower(), known, n=1)
            hint = f" (did you mean '{close[0]}'?)" if close else ""
            yield f"'{word}' is no {'directive or clause' if position else 'directive'}{hint}"
