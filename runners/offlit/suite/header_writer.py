"""Writes a program as a test: a header before it, and CHECK lines where it needs them. Pure."""

import re
import shlex
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from offlit.base.versions import format_version
from offlit.source.languages import Language
from offlit.suite.header import Test

_WIDTH = 100


@dataclass(frozen=True)
class Description:
    # Empty where the program opens with a comment of its own.
    summary: str
    rule: str
    reports: Sequence[str]
    covers: str = ""


def opens_with_prose(test: Test) -> bool:
    return bool(re.match(r"(//|!) \S+(?<!:) ", test.text))


def as_suite_test(
    test: Test, about: Description, output: bytes | None, launches: int | None
) -> str:
    """`output` is the right one, where a serial build's is not."""
    mark = "!" if test.language is Language.FORTRAN else "//"
    lines = test.text.rstrip("\n").split("\n")
    opening = [f"{mark} {line}" for line in textwrap.wrap(about.summary, _WIDTH - 3)]
    while not about.summary and lines and lines[0].startswith(f"{mark} "):
        opening.append(lines.pop(0))
    keywords = _keywords(test, about, launches, has_checks=output is not None)
    header = [f"{mark} {keyword}: {' '.join(value.split())}" for keyword, value in keywords]
    checks = [f"{mark} {line}" for line in _checks(output or b"", test.any_line_order)]
    return "\n".join([*opening, *header, *lines, *([""] if checks else []), *checks]) + "\n"


def with_features(test: Test, covers: str) -> str:
    """For a program that has a suite's header already."""
    if not covers:
        return test.text
    opening = re.compile(r"^(//|!) *(OPENMP|RULE):.*?(\r?\n)", re.MULTILINE)
    return opening.sub(lambda line: f"{line[0]}{line[1]} COVERS: {covers}{line[3]}", test.text, 1)


def _keywords(
    test: Test, about: Description, launches: int | None, *, has_checks: bool
) -> Iterator[tuple[str, str]]:
    yield "OPENMP", format_version(test.openmp)
    yield "RULE", about.rule
    if about.covers:
        yield "COVERS", about.covers
    yield from (("REPORT", url) for url in about.reports)
    own_flags = test.recipe.language_flags.get(test.language, ())
    if flags := (*test.flags, *own_flags, *test.recipe.link_flags):
        yield "FLAGS", shlex.join(flags)
    if test.env:
        yield "ENV", shlex.join(f"{name}={value}" for name, value in test.env)
    if test.ranks:
        yield "RANKS", str(test.ranks)
    if launches is not None:
        yield "LAUNCHES", str(launches)
    if test.host_executions:
        yield "ON-HOST", str(test.host_executions)
    if test.any_line_order and not has_checks:
        yield "LINE-ORDER", "any"
    if test.stderr.must_be_empty:
        yield "STDERR", "empty"
    yield from (("STDERR-HAS", pattern.pattern) for pattern in test.stderr.required)
    yield from (("STDERR-NOT", pattern.pattern) for pattern in test.stderr.forbidden)


def _checks(output: bytes, any_order: bool) -> Iterator[str]:
    follows_a_line = False
    for line in output.decode(errors="backslashreplace").split("\n"):
        if line.strip():
            directive = "CHECK-DAG" if any_order else "CHECK-NEXT" if follows_a_line else "CHECK"
            # Doubled brackets are FileCheck's own syntax, and a last backslash joins lines in C.
            literal = re.sub(r"([{\[])(?=\1)|\\$", lambda m: f"{{{{\\{m[0]}}}}}", line.strip())
            yield f"{directive}: {literal}"
        follows_a_line = bool(line.strip())
