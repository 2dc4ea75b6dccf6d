"""A failure as a standalone program, which `offlit repro` and `offlit adopt` take as it is."""

import hashlib
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from offlit.fuzz.generate import programs
from offlit.fuzz.generate.kernels import LANGUAGE_TRAITS, Kernel
from offlit.fuzz.state import Failure, Group, Search
from offlit.fuzz.triage.packs import OPENMP, SEPARATE_MEMORY
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.suite.header_writer import Description, as_suite_test

FOLDER = "reproducers"
_UNREMARKABLE = {"loops", "data", *(trait for each in LANGUAGE_TRAITS.values() for trait in each)}


def describe(traits: Iterable[str]) -> str:
    return ", ".join(sorted(set(traits) - _UNREMARKABLE)) or "nothing but target"


def reproducer(failure: Failure) -> str:
    return program_of(failure.kernel.load())


def program_of(kernel: Kernel) -> str:
    """Where a serial build is no oracle, it is a suite test with the model's values."""
    mark = "!" if kernel.language is Language.FORTRAN else "//"
    summary = f"A generated program with: {describe(kernel.traits)}."
    text = programs.standalone(kernel)
    if not kernel.own_output:
        return "".join(f"{mark} {line}\n" for line in textwrap.wrap(summary, 96)) + text
    text = f"{mark} REQUIRES: {SEPARATE_MEMORY}\n{text}"
    test = Test("", Path(), kernel.language, OPENMP, text=text)
    about = Description(summary, "OpenMP 5.2, 5.8.3 (map)", ())
    return as_suite_test(test, about, kernel.own_output, None)


def file_name(search: Search, group: Group) -> str:
    example = group.example
    digest = hashlib.sha256(group.program.encode()).hexdigest()[:6]
    stem = re.sub(r"[^\w-]", "_", f"{search.toolchain}-{example.verdict}-{digest}")
    return stem + programs.SUFFIXES[example.kernel.language]


def write_reproducer(folder: Path, search: Search, group: Group) -> Path:
    """One that is there stays as it is: someone may have edited it."""
    path = folder / FOLDER / file_name(search, group)
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text(group.program)
    return path
