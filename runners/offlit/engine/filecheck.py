"""Holds output against a test's CHECK lines, with LLVM's FileCheck or PyPI's filecheck."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError
from offlit.base.process import Command, Completed
from offlit.engine.judge import excerpt
from offlit.portable.supervision import Ending
from offlit.suite.header import Check, Test
from offlit.toolchains.unpacked import prefer_unpacked, with_unpacked
from offlit.verdicts.differences import compare_in_any_order, compare_in_order, split_lines
from offlit.verdicts.kinds import Finding, Verdict

ACTUAL = "actual.txt"
_SECONDS = 60
_ONE_LINE_EACH = ("CHECK", "CHECK-NEXT", "CHECK-DAG", "CHECK-LABEL")
_BROKEN_CHECKS = re.compile(
    r"Traceback|Error parsing|undefined variable|before assignment|invalid regex", re.IGNORECASE
)


def find_filecheck(named: str | None, extra_folders: Sequence[str] = ()) -> str | None:
    if named:
        if found := shutil.which(prefer_unpacked(named)):
            return os.path.abspath(found)
        raise UsageError(f"-Dfilecheck: '{named}' is not a program")
    # A build tree keeps FileCheck beside llvm-lit, a virtual environment filecheck beside python.
    beside = [os.path.dirname(os.path.abspath(path)) for path in (sys.argv[0], sys.executable)]
    search_path = os.pathsep.join([*extra_folders, *with_unpacked(os.get_exec_path()), *beside])
    names = ("FileCheck", *(f"FileCheck-{major}" for major in range(40, 10, -1)), "filecheck")
    found = next(filter(None, (shutil.which(name, path=search_path) for name in names)), None)
    return os.path.abspath(found) if found else None


def check_command(filecheck: str, test: Test, directory: Path) -> Command:
    options = ("--match-full-lines", "--allow-empty")
    stray = tuple(sorted(name for name in os.environ if name.startswith("FILECHECK_")))
    argv = (filecheck, *options, "--input-file", ACTUAL, str(test.path))
    return Command(argv, directory, unset=stray)


def run_filecheck(filecheck: str, test: Test, output: bytes, directory: Path) -> Completed:
    # PyPI's filecheck reads only UTF-8.
    (directory / ACTUAL).write_bytes(output.decode(errors="backslashreplace").encode())
    if any(check.directive == "CHECK-NOT" for check in test.checks):
        # LLVM's looks for a forbidden pattern anywhere in a line, but PyPI's only as a whole line.
        widened = re.sub(rb"(CHECK-NOT:) *(.*\S)", rb"\1 {{.*}}\2{{.*}}", test.path.read_bytes())
        test = replace(test, path=directory / test.path.name)
        test.path.write_bytes(widened)
    return process.run(check_command(filecheck, test, directory), _SECONDS)


def judge_checked_output(test: Test, output: bytes, checked: Completed) -> Finding | None:
    """None when the output is right."""
    answered = checked.ending is Ending.EXITED and checked.status in (0, 1)
    if not answered or (checked.status and _BROKEN_CHECKS.search(checked.text)):
        message = f"FileCheck could not use the CHECK lines: it {checked.describe()}"
        return Finding(Verdict.ERROR, message, excerpt(checked.text))
    # FileCheck ignores the amount of spacing, and so does the table of differences.
    lines = split_lines(output if output.endswith(b"\n") else output + b"\n")
    actual = [" ".join(line.split()) for line in lines if line.strip()]
    expected = _expected_lines(test.checks)
    # FileCheck lets unmentioned lines through, such as a line printed once by each lane.
    if checked.succeeded and (expected is None or len(expected) == len(actual)):
        return None
    if expected is not None and not any(re.search(r"\{\{|\[\[", line) for line in expected):
        any_order = any(check.directive == "CHECK-DAG" for check in test.checks)
        compare = compare_in_any_order if any_order else compare_in_order
        if differences := compare(expected, actual):
            return Finding(Verdict.WRONG_RESULT, differences.summary(), differences=differences)
    message = "the output does not match the CHECK lines"
    if checked.succeeded:
        message = f"the CHECK lines describe {len(expected or ())} lines, but {len(actual)} came"
    printed = excerpt("\n".join(actual))
    return Finding(Verdict.WRONG_RESULT, message, f"{excerpt(checked.text)}\noutput:\n{printed}")


def _expected_lines(checks: Sequence[Check]) -> list[str] | None:
    """A pattern for each line that is not blank, where the directives say how many there are."""
    lines = []
    for check in checks:
        pattern = " ".join(check.pattern.split())
        if check.directive in _ONE_LINE_EACH:
            lines.append(pattern)
        elif check.directive.startswith("CHECK-COUNT-"):
            lines += [pattern] * min(int(check.directive.rpartition("-")[2]), process.OUTPUT_LIMIT)
        elif check.directive != "CHECK-EMPTY":
            return None
    return lines
