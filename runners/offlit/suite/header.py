"""Reads a test: its header keywords and its CHECK lines."""

import difflib
import re
import shlex
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from offlit.base.errors import UsageError, abridged, one_of, read_input_text, unknown
from offlit.base.process import ENVIRONMENT_NAME, Completed
from offlit.base.versions import Version, parse_version
from offlit.source.directives import Directives, find_directives
from offlit.source.languages import Language, language_of
from offlit.suite.recipe import (
    Invocation,
    Library,
    Linking,
    Recipe,
    Source,
    StderrRules,
    starts_ranks,
)
from offlit.toolchains.abilities import check_expression
from offlit.verdicts.tolerance import Tolerance

OPENMP_VERSIONS = ("4.5", "5.0", "5.1", "5.2", "6.0")
CHECK_DIRECTIVES = (
    "CHECK",
    "CHECK-NEXT",
    "CHECK-DAG",
    "CHECK-NOT",
    "CHECK-EMPTY",
    "CHECK-LABEL",
    "CHECK-COUNT-N",
)
CITED_RULE = re.compile(r"OpenMP \d\.\d, \d|extension")
FEATURE_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

_KEYWORD = re.compile(r"\s*(?://+|!+|/?\*+)\s*([A-Za-z][\w-]+)(\s*):(.*)")
_COMMENT_OR_BLANK = re.compile(r"\s*(?://|!|/?\*|$)")
_CHECK = re.compile(r"(?<![\w-])(CHECK(?:[-_][\w-]*)?)(\s*):(.*)")
_SHOUTED_IN_COMMENT = re.compile(r"(?://|!|/\*)\s*([A-Z][A-Z_-]+):")
_LIKENESS = 0.8
MAX_RANKS = 64
# As in Automake.
SKIP_STATUS = 77
_ULPS = re.compile(r"(\d{1,9}) +(float|double) +ulps?", re.ASCII)


@dataclass(frozen=True)
class Check:
    directive: str
    pattern: str


@dataclass(frozen=True)
class Test:
    """`name` is the path below suites/, as results and expectations spell it."""

    name: str
    path: Path
    language: Language
    openmp: Version | None = None
    rule: str = ""
    reports: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    flags: tuple[str, ...] = ()
    launches: int | None = None
    # So many executions of regions are meant to happen on the host.
    host_executions: int = 0
    any_line_order: bool = False
    must_fail: bool = False
    checks: tuple[Check, ...] = field(default=(), repr=False)
    needs_unified_memory: bool = False
    text: str = field(default="", repr=False)
    recipe: Recipe = field(default_factory=Recipe)
    invocation: Invocation = field(default_factory=Invocation)
    stderr: StderrRules = field(default_factory=StderrRules)
    tolerance: Tolerance = field(default_factory=Tolerance)
    ignored_lines: tuple[re.Pattern[str], ...] = ()
    # Oracles other than the reference and CHECK lines: given output, and the exit status alone.
    expected_output: bytes | None = field(default=None, repr=False)
    checks_itself: bool = False
    # Someone's own program: it gets the compiler's default standard, and may leave kernels unused.
    is_foreign: bool = False
    # An MPI program; mpi.py gives its jobs their flags and their launcher.
    ranks: int | None = None
    passes_device_memory_to_mpi: bool = False
    # Names from the areas' features.toml. The first is what the test is about.
    covers: tuple[str, ...] = ()
    # With this macro defined, the compiler must refuse the test's own file.
    refused_with: str = ""
    # What the implementation may lack, if the program exits with SKIP_STATUS.
    may_skip: str = ""
    # All that it produces is gathered, and its timings are found by experiment.
    judged_whole: bool = False
    ignored_files: tuple[str, ...] = ()
    # The run of a host build that is the oracle, where the serial build is none.
    agreed_run: Completed | None = field(default=None, repr=False)

    @property
    def sources(self) -> list[Source]:
        """In the order in which they are compiled."""
        return [*self.recipe.inputs, Source(self.path, self.language)]

    @property
    def languages(self) -> list[Language]:
        """Its own first."""
        return list(dict.fromkeys(source.language for source in reversed(self.sources)))

    @cached_property
    def directives(self) -> Directives:
        return find_directives(self.text, *self.languages)

    @property
    def uses_reference(self) -> bool:
        return not (self.checks or self.checks_itself or self.expected_output is not None)

    @property
    def compares_all(self) -> bool:
        """Its files, standard error and exit status are held against another build's."""
        has_build = self.uses_reference or self.agreed_run is not None
        return self.judged_whole and has_build and not self.checks_itself

    @property
    def runs_reference(self) -> bool:
        """Given output takes the reference's masks."""
        return self.uses_reference or (self.judged_whole and not self.checks_itself)

    @property
    def runs_ranks(self) -> bool:
        return self.ranks > 1 if self.ranks else starts_ranks(self.invocation.prefix)


def _openmp_version(text: str) -> Version | None:
    return parse_version(one_of("OpenMP version", OPENMP_VERSIONS)(text))


def _expressions(text: str) -> tuple[str, ...]:
    return tuple(check_expression(part.strip()) for part in text.split(","))


def _settings(text: str) -> tuple[tuple[str, str], ...]:
    settings = []
    for word in shlex.split(text):
        name, equals, value = word.partition("=")
        if not equals or not ENVIRONMENT_NAME.fullmatch(name):
            raise ValueError(f"'{word}' is not of the form NAME=VALUE")
        settings.append((name, value))
    return tuple(settings)


def parse_count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise ValueError(f"'{abridged(text)}' is not a number, such as 0 or 2")
    return int(text)


def parse_ranks(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MAX_RANKS):
        raise ValueError(f"'{abridged(text)}' is not a number of ranks from 1 to {MAX_RANKS}")
    return int(text)


def _patterns(text: str) -> tuple[re.Pattern[str], ...]:
    try:
        return (re.compile(text),)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"'{text}' is not a regular expression: {error}") from None


def _tolerance(text: str) -> Tolerance:
    match = _ULPS.fullmatch(text.lower())
    if not match or not int(match[1]):
        raise ValueError(f"'{text}' is not a tolerance, such as '2 double ULPs' or '4 float ULPs'")
    return Tolerance(ulps=int(match[1]), ulps_of_float=match[2] == "float")


def _feature_names(text: str) -> tuple[str, ...]:
    names = tuple(part.strip() for part in text.split(","))
    for name in names:
        if not FEATURE_NAME.fullmatch(name):
            raise ValueError(f"'{name}' is not a feature's name, such as map-always")
    return names


def _macro(text: str) -> str:
    if not ENVIRONMENT_NAME.fullmatch(text):
        raise ValueError(f"'{text}' is not the name of a macro")
    return text


def _sources(text: str) -> tuple[Source, ...]:
    sources = []
    for path in map(Path, shlex.split(text)):
        if not (language := language_of(path)):
            raise ValueError(f"'{path}' is not a .cpp, a .c or a free-form .f90 file")
        sources.append(Source(path, language))
    if not sources:
        raise ValueError("no file is named")
    return tuple(sources)


def _library(linking: Linking) -> Callable[[str], tuple[Library, ...]]:
    return lambda text: (Library(linking, _sources(text)),)


def _only(what: str, word: str) -> Callable[[str], bool]:
    return lambda text: bool(one_of(what, [word])(text))


@dataclass(frozen=True)
class _Keyword:
    attribute: str
    parse: Callable[[str], Any]
    repeats: bool = False


_KEYWORDS: Mapping[str, _Keyword] = {
    "OPENMP": _Keyword("openmp", _openmp_version),
    "RULE": _Keyword("rule", lambda text: text + "\n", repeats=True),
    "REPORT": _Keyword("reports", lambda text: (text,), repeats=True),
    "COVERS": _Keyword("covers", _feature_names, repeats=True),
    "REQUIRES": _Keyword("requires", _expressions, repeats=True),
    "UNSUPPORTED": _Keyword("unsupported", _expressions, repeats=True),
    "ENV": _Keyword("env", _settings, repeats=True),
    "FLAGS": _Keyword("flags", lambda text: tuple(shlex.split(text)), repeats=True),
    "SOURCES": _Keyword("other_sources", _sources, repeats=True),
    "STATIC-LIBRARY": _Keyword("libraries", _library(Linking.STATIC), repeats=True),
    "SHARED-LIBRARY": _Keyword("libraries", _library(Linking.SHARED), repeats=True),
    "LOADED-LIBRARY": _Keyword("libraries", _library(Linking.LOADED), repeats=True),
    "MUST-REFUSE": _Keyword("refused_with", _macro),
    "MAY-SKIP": _Keyword("may_skip", str),
    "LAUNCHES": _Keyword("launches", parse_count),
    "ON-HOST": _Keyword("host_executions", parse_count),
    "LINE-ORDER": _Keyword("any_line_order", _only("order", "any")),
    "EXIT": _Keyword("must_fail", _only("ending", "failure")),
    "TOLERANCE": _Keyword("tolerance", _tolerance),
    "STDERR": _Keyword("must_be_empty", _only("state of standard error", "empty")),
    "STDERR-HAS": _Keyword("required", _patterns, repeats=True),
    "STDERR-NOT": _Keyword("forbidden", _patterns, repeats=True),
    "RANKS": _Keyword("ranks", parse_ranks),
    "MPI-BUFFERS": _Keyword("passes_device_memory_to_mpi", _only("place of buffers", "device")),
}


def read_test(path: Path, name: str, language: Language) -> Test:
    text = read_input_text(path)
    values: dict[str, Any] = {}
    lines_of: dict[str, int] = {}
    checks: list[Check] = []
    in_opening_comment = True
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        in_opening_comment = in_opening_comment and bool(_COMMENT_OR_BLANK.match(line))
        try:
            if check := _read_check(line):
                if not checks and check.directive in ("CHECK-NEXT", "CHECK-EMPTY"):
                    raise ValueError(f"{check.directive} needs a CHECK before it")
                checks.append(check)
            elif keyword := _read_keyword(line, in_opening_comment, values):
                lines_of[keyword] = number
        except ValueError as error:
            raise UsageError(f"{path}:{number}: {error}") from None
    for keyword, objection in _objections(lines_of, bool(checks)).items():
        if objection and keyword in lines_of:
            raise UsageError(f"{path}:{lines_of[keyword]}: {keyword} {objection}")
    rules = {
        each.name: values.pop(each.name) for each in fields(StderrRules) if each.name in values
    }
    values["stderr"] = StderrRules(**rules)
    values["recipe"] = _recipe(path, values.pop("other_sources", ()), values.pop("libraries", ()))
    values["needs_unified_memory"] = find_directives(text, language).requires_unified_memory
    return Test(name, path, language, checks=tuple(checks), text=text, **values)


def _recipe(test: Path, others: Sequence[Source], libraries: Sequence[Library]) -> Recipe:
    def beside_test(sources: Sequence[Source]) -> tuple[Source, ...]:
        for source in sources:
            if not (test.parent / source.path).is_file():
                raise UsageError(f"{test}: names {source.path}, which is not a file beside it")
        return tuple(replace(each, path=test.parent / each.path) for each in sources)

    names = [library.file_name for library in libraries]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"{test}: two libraries would be {twice[0]}, after their first files")
    return Recipe(
        beside_test(others),
        libraries=tuple(replace(each, sources=beside_test(each.sources)) for each in libraries),
    )


def _objections(given: Collection[str], has_checks: bool) -> dict[str, str]:
    """For each keyword that depends on the rest of the test, why it cannot stand there."""
    return {
        "EXIT": "" if has_checks else "needs CHECK lines that show where the program ended",
        "MAY-SKIP": "" if has_checks else "needs CHECK lines, as the reference would skip too",
        "LINE-ORDER": "does not apply to CHECK lines; use CHECK-DAG" if has_checks else "",
        "TOLERANCE": "does not apply to CHECK lines" if has_checks else "",
        "STDERR-HAS": "contradicts STDERR: empty" if "STDERR" in given else "",
        "MPI-BUFFERS": "" if "RANKS" in given else "needs RANKS",
    }


def _read_check(line: str) -> Check | None:
    """FileCheck skips a misspelt directive in silence, which would be a check that cannot fail."""
    match = _CHECK.search(line)
    if not match:
        for word in _SHOUTED_IN_COMMENT.findall(line):
            if difflib.get_close_matches(word, CHECK_DIRECTIVES, cutoff=_LIKENESS):
                raise ValueError(unknown("FileCheck directive", word, CHECK_DIRECTIVES))
        return None
    directive, gap, pattern = match.groups()
    if gap or re.sub(r"-[1-9]\d{0,8}$", "-N", directive) not in CHECK_DIRECTIVES:
        raise ValueError(unknown("FileCheck directive", directive + gap, CHECK_DIRECTIVES))
    if pattern.rstrip().endswith("*/"):
        raise ValueError("the */ would be part of the pattern; use a // comment")
    if not pattern.strip() and directive != "CHECK-EMPTY":
        raise ValueError(f"{directive} has no pattern; CHECK-EMPTY matches an empty line")
    return Check(directive, pattern.strip())


def _read_keyword(line: str, in_opening_comment: bool, values: dict[str, Any]) -> str | None:
    match = _KEYWORD.match(line)
    if not match:
        first_word = next(iter(line.strip("/!* \t").split()), "")
        if in_opening_comment and first_word in _KEYWORDS:
            raise ValueError(f"{first_word} needs a colon after it")
        return None
    word, gap, text = match[1], match[2], match[3].strip()
    if word not in _KEYWORDS or gap:
        if _looks_like_keyword(word, in_opening_comment):
            raise ValueError(unknown("keyword", word + gap, [*_KEYWORDS, *CHECK_DIRECTIVES]))
        return None
    keyword = _KEYWORDS[word]
    if not text:
        raise ValueError(f"{word} needs a value")
    value = keyword.parse(text.removesuffix("*/").strip())
    if keyword.attribute in values:
        if not keyword.repeats:
            raise ValueError(f"{word} is given twice")
        value = values[keyword.attribute] + value
    values[keyword.attribute] = value
    return word


def _looks_like_keyword(word: str, in_opening_comment: bool) -> bool:
    if word.upper() in CHECK_DIRECTIVES:
        return True
    if word.isupper():
        alike = difflib.get_close_matches(word, _KEYWORDS, cutoff=_LIKENESS)
        return in_opening_comment or bool(alike)
    # These are ordinary prose too.
    changes_the_job = _KEYWORDS.keys() - {"REPORT", "RULE", "COVERS", "SOURCES"}
    return in_opening_comment and word.upper() in changes_the_job
