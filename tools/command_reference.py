"""Prints docs/reference/commands.md, from the parsers that `offlit --help` shows.

argparse's own layout changes with Python's version, so this reads the parsers and lays them out.
"""

import argparse
import contextlib
import re
import textwrap
from collections.abc import Iterator, Mapping
from unittest import mock

from offlit.base.paths import DEFAULT_WORK_FOLDER
from offlit.cli import command_parser

_WIDTH = 100
_MEANINGS_AT = 30
_OPENING = """# Commands

This page has the `--help` of every command. `tools/command_reference.py` makes it. The
[guides](../README.md#guides) say how to use the commands, and [lit parameters](parameters.md) says
more about their common options. `python -m offlit` is the same program as `offlit`."""


def page() -> str:
    top = command_parser()
    overview = _code(str(top.epilog))
    sections = [part for name in _commands(top) for part in _sections(_helping_parser(name), 2)]
    return "\n\n".join([_OPENING, overview, *sections]) + "\n"


def _commands(parser: argparse.ArgumentParser) -> Mapping[str, argparse.ArgumentParser]:
    lists = [each for each in parser._actions if isinstance(each, argparse._SubParsersAction)]
    return lists[0].choices if lists else {}


def _helping_parser(name: str) -> argparse.ArgumentParser:
    """The one that answers `offlit NAME --help`. Some commands make theirs only when they run."""
    with (
        mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help,
        contextlib.suppress(SystemExit),
    ):
        options = command_parser().parse_args([name, "--help"])
        options.run(options)
    parser: argparse.ArgumentParser = print_help.call_args.args[0]
    return parser


def _sections(parser: argparse.ArgumentParser, level: int) -> Iterator[str]:
    arguments = [
        each
        for each in parser._actions
        if not isinstance(each, argparse._HelpAction | argparse._SubParsersAction)
        and each.help != argparse.SUPPRESS
    ]
    summary = str(parser.description)
    parts = [
        _usage(parser, arguments),
        _filled(f"{summary[0].upper()}{summary[1:]}."),
        "\n".join(_argument(each) for each in arguments if each.option_strings or each.help),
        _filled(parser.epilog or ""),
    ]
    yield f"{'#' * level} {parser.prog}"
    yield _code("\n\n".join(filter(None, parts)))
    for action in _commands(parser).values():
        yield from _sections(action, level + 1)


def _usage(parser: argparse.ArgumentParser, arguments: list[argparse.Action]) -> str:
    if parser.usage:
        return parser.usage % {"prog": parser.prog}
    words = [parser.prog]
    words += ["[OPTIONS]"] if any(not a.required and a.option_strings for a in arguments) else []
    words += [_spelling(each) for each in arguments if each.required and each.option_strings]
    words += [_values(each) for each in arguments if not each.option_strings]
    words += ["ACTION ..."] if _commands(parser) else []
    return " ".join(words)


def _argument(argument: argparse.Action) -> str:
    name = f"  {_spelling(argument)}"
    meaning = (argument.help or "") % vars(argument)
    meaning = meaning.replace(str(DEFAULT_WORK_FOLDER), "the work folder")
    indented = _filled(meaning, " " * _MEANINGS_AT)
    if len(name) + 2 > _MEANINGS_AT:
        return f"{name}\n{indented}".rstrip()
    return name + indented[len(name) :]


def _spelling(argument: argparse.Action) -> str:
    return f"{', '.join(argument.option_strings)} {_values(argument)}".strip()


def _values(argument: argparse.Action) -> str:
    choices = "|".join(map(str, argument.choices or ()))
    value = re.sub(r" *\| *", "|", str(argument.metavar or choices or argument.dest.upper()))
    forms = {0: "", "?": f"[{value}]", "*": f"[{value}]...", "+": f"{value}...", "...": value}
    return value if argument.nargs is None else forms[argument.nargs]


def _filled(text: str, indent: str = "") -> str:
    return textwrap.TextWrapper(_WIDTH, indent, indent, break_on_hyphens=False).fill(text)


def _code(text: str) -> str:
    return f"```\n{text}\n```"


if __name__ == "__main__":
    print(page(), end="")
