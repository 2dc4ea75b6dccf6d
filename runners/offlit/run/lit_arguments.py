"""Turns the words after `offlit run` into lit's options and paths."""

import argparse
import contextlib
import difflib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import lit.cl_arguments

from offlit.base.errors import UsageError
from offlit.base.paths import DEFAULT_WORK_FOLDER, SUITES
from offlit.engine.project import is_test
from offlit.run.options import add_parameters, add_test_selection, read_parameters


def lit_command_line(words: Sequence[str], summary: str = "") -> list[str]:
    """All of lit's arguments. `summary` is for --help."""
    own, others = _parser(summary).parse_known_args(words)
    read_parameters(own)
    lit_options, names = split_arguments(others)
    return [*map(str, find_tests(names)), *_as_lit_parameters(own, lit_options), *lit_options]


def split_arguments(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """lit's options with their values, and the other words, which name tests."""
    options: list[str] = []
    names: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            names += rest
        elif not word.startswith("-"):
            names.append(word)
        elif _takes_next_word(word):
            if (value := next(rest, None)) is None:
                raise UsageError(f"{word} needs a value")
            options += [word, value]
        else:
            options.append(word)
    return options, names


def find_tests(names: Sequence[str]) -> list[Path]:
    """The files and folders that the names stand for; with no name, all the shipped suites."""
    paths = dict.fromkeys(path for name in names for path in _find(name))
    return list(paths) or [SUITES]


def project_of(paths: Sequence[Path]) -> Path:
    """The folder with the lit.cfg.py above what find_tests has found."""
    projects = {
        next(above for above in (path, *path.parents) if (above / "lit.cfg.py").is_file())
        for path in paths
    }
    if len(projects) > 1:
        listed = " and ".join(sorted(map(str, projects)))
        raise UsageError(f"name the tests of one project; these are of {listed}")
    return projects.pop()


def parse_as_lit(words: Sequence[str]) -> argparse.Namespace | str:
    """lit's options, or its complaint. They vary with its version, and it hides its parser."""
    said, argv = io.StringIO(), sys.argv
    sys.argv = ["lit", *words]
    try:
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            return cast(argparse.Namespace, lit.cl_arguments.parse_args())
    except SystemExit:
        return said.getvalue().rpartition("error: ")[2].strip()
    finally:
        sys.argv = argv


def _takes_next_word(option: str) -> bool:
    return "=" not in option and "expected one argument" in str(parse_as_lit([option]))


def _parser(summary: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="offlit run",
        usage="%(prog)s [OPTIONS] [LIT OPTIONS] [AREA | TEST | PATH]...",
        description=summary,
        epilog="Every other option is lit's: -j N, -sv, --filter REGEX, --show-tests, -DNAME=VALUE"
        " and so on. Example: offlit run -sv collapse launch/num_teams_constant --device sim",
        allow_abbrev=False,
        fromfile_prefix_chars="@",
    )
    add_parameters(parser)
    add_test_selection(parser)
    parser.add_argument("--baseline", metavar="FILE", help="a site's own, from `offlit accept`")
    return parser


def _as_lit_parameters(own: argparse.Namespace, lit_options: list[str]) -> list[str]:
    given = {n.removeprefix("only_"): value for n, value in vars(own).items() if value is not None}
    if own.workdir == DEFAULT_WORK_FOLDER:
        del given["workdir"]
    for word in lit_options:
        name = word.removeprefix("-D").removeprefix("--param=").partition("=")[0]
        if name in given and "=" in word:
            raise UsageError(f"--{name.replace('_', '-')} and -D{name} are the same; give one")
    return [f"-D{name}={value}" for name, value in given.items()]


def _find(name: str) -> list[Path]:
    path = Path(os.path.abspath(name))
    exists = bool(name) and os.path.exists(path)
    if exists and any(os.path.isfile(above / "lit.cfg.py") for above in (path, *path.parents)):
        return [path]
    shipped = _shipped_names()
    if found := shipped.get(os.path.normpath(name).removeprefix("suites/")):
        return found
    if exists:
        raise UsageError(
            f"{name} is in no suite, as there is no lit.cfg.py above it; "
            "`offlit repro` judges a program of your own"
        )
    close = difflib.get_close_matches(name.lower(), shipped, n=1)
    hint = f" (did you mean '{close[0]}'?)" if close else ""
    areas = ", ".join(sorted(area.name for area in SUITES.iterdir() if area.is_dir()))
    raise UsageError(f"no area, test or file is named '{name}'{hint}; the areas are: {areas}")


def _shipped_names() -> dict[str, list[Path]]:
    """A test goes by its name, with or without its area and its extension."""
    tests: dict[str, list[Path]] = {}
    areas = {"suites": [SUITES]}
    for path in sorted(SUITES.rglob("*")):
        name = path.relative_to(SUITES)
        if path.is_dir():
            areas[str(name)] = [path]
        elif is_test(name):
            for alias in {str(name), str(name.with_suffix("")), name.name, name.stem}:
                tests.setdefault(alias, []).append(path)
    return tests | areas
