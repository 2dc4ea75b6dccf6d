"""What each test, and each suite as a whole, must have. Nothing is built."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence

from offlit.base.errors import read_input_text
from offlit.base.versions import format_version, parse_version
from offlit.lint.spelling import misspellings
from offlit.source.languages import Language
from offlit.source.statements import statements
from offlit.suite.features import FEATURES_FILE, Feature
from offlit.suite.header import CITED_RULE, Test
from offlit.suite.header_writer import opens_with_prose

_PRINTS = re.compile(r"\b(v?f?printf|f?puts|f?putc|putchar|fwrite|cout|print|write)\b", re.I)
_ANYTHING = re.compile(r"\{\{\.[*+]\}\}")


def problems_of_test(test: Test, catalogue: Mapping[str, Feature]) -> Iterator[str]:
    code = []
    for source in test.sources:
        text = read_input_text(source.path)
        yield from (f"{source.path}:{n}: {what}" for n, what in misspellings(text, source.language))
        code += [statement.text for statement in statements(text, source.language)]
    found = (*_header(test), *_oracle(test, code), *_features(test, code, catalogue))
    yield from (f"{test.path}:1: {what}" for what in found)


def missing_tests(features: Sequence[Feature], tests: Sequence[Test]) -> Iterator[str]:
    covered = {(name, test.language) for test in tests for name in test.covers}
    for feature in features:
        if lacking := [each for each in feature.languages if (feature.name, each) not in covered]:
            labels = " or ".join(sorted(each.label for each in lacking))
            yield f"{feature.origin}: no {labels} test covers '{feature.name}'"


def copies(tests: Sequence[Test]) -> Iterator[str]:
    first_with: dict[object, Test] = {}
    for test in tests:
        code = tuple(statement.text for statement in statements(test.text, test.language))
        first = first_with.setdefault((code, test.env, test.flags, *test.recipe.inputs), test)
        if first is not test:
            yield f"{test.path}:1: is the same program as {first.name}"


def _header(test: Test) -> Iterator[str]:
    if not opens_with_prose(test):
        yield "does not open with a comment that says what must hold"
    if not test.openmp:
        yield "has no OPENMP line, for the oldest version in which it conforms"
    if not CITED_RULE.match(test.rule):
        yield "has no RULE line like 'OpenMP 5.2, 4.4.3 (collapse)' or 'extension (...)'"
    if test.refused_with and not re.search(rf"#.*\b{test.refused_with}\b", test.text):
        yield f"MUST-REFUSE names {test.refused_with}, which no #if uses"
    if test.refused_with and test.language is Language.FORTRAN and test.path.suffix.islower():
        yield "MUST-REFUSE needs the preprocessor, so the name must end in .F90"


def _oracle(test: Test, code: Sequence[str]) -> Iterator[str]:
    if not any(_PRINTS.search(line) for line in code if "#pragma" not in line):
        yield "has no oracle: it prints nothing"
    demands = [each.pattern for each in test.checks if each.directive != "CHECK-NOT"]
    if test.checks and not any(_ANYTHING.sub("", pattern).strip() for pattern in demands):
        yield "has no oracle: its CHECK lines demand no particular output"


def _features(test: Test, code: Sequence[str], catalogue: Mapping[str, Feature]) -> Iterator[str]:
    if catalogue and not test.covers:
        yield f"has no COVERS line, with a feature from a {FEATURES_FILE}"
    settings = (f"{name}={value}" for name, value in test.env)
    words = [*code, *settings]
    for name in test.covers:
        if not (feature := catalogue.get(name)):
            nearest = ", ".join(difflib.get_close_matches(name, catalogue, cutoff=0)) or "none"
            yield f"COVERS '{name}', which is in no {FEATURES_FILE}; nearest: {nearest}"
        elif not any(map(feature.spelling.search, words)):
            yield f"COVERS '{name}', but nothing in it matches {feature.spelling.pattern}"
        elif test.language not in feature.languages:
            yield f"COVERS '{name}', which is not listed for {test.language.label}"
        elif test.openmp and test.openmp < (parse_version(feature.openmp) or ()):
            given = format_version(test.openmp)
            yield f"says OPENMP: {given}, but '{name}' came with {feature.openmp}"
