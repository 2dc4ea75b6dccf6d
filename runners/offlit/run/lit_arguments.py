"""Turns the words after `offlit run` into lit's options and paths."""

import argparse
import contextlib
import io
import sys
from collections.abc import Sequence
from typing import cast

import lit.cl_arguments

from offlit.base.errors import UsageError
from offlit.base.paths import DEFAULT_WORK_FOLDER
from offlit.run.chosen_tests import find_tests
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
