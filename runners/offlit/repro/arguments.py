"""The options that describe someone's program, for `repro`, `reduce` and `adopt`."""

import argparse
import math
import re
import shlex
from pathlib import Path

from offlit.source.languages import Language
from offlit.suite.header import parse_count, parse_ranks

FLAG_OPTIONS = ("--flags", *(f"--{language}-flags" for language in Language), "--link-flags")


def add_program_options(parser: argparse.ArgumentParser) -> None:
    building = parser.add_argument_group("building")
    for option in FLAG_OPTIONS:
        scope = option.removeprefix("--").removesuffix("flags").rstrip("-")
        meaning = {"": "for every compiler", "link": "after the sources, such as -lfoo"}
        _add_words(building, option, "FLAGS", meaning.get(scope, "for that language alone"))
    building.add_argument(
        "--exact", action="store_true", help="build for the device with these flags and no others"
    )
    building.add_argument("--openmp", metavar="VERSION", help="the version needed, such as 6.0")
    building.add_argument(
        "--ranks", type=_ranks, metavar="N", help="build with MPI, and run N ranks"
    )

    running = parser.add_argument_group("running")
    _add_words(running, "--args", "WORDS", "the program's arguments")
    running.add_argument("--stdin", metavar="FILE", help="its standard input; - for offlit's own")
    running.add_argument(
        "--env", action="append", default=[], metavar="NAME=VALUE", help="its environment"
    )
    running.add_argument(
        "--data",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="a file or folder that it opens; each run gets a copy",
    )
    _add_words(running, "--prefix", "COMMAND", "around each run on a device, as compute-sanitizer")
    running.add_argument(
        "--host-prefix",
        type=_words,
        metavar="COMMAND",
        help="around each run on the host; default: --prefix, if that is an MPI launcher",
    )

    add_on_host(running)

    judging = parser.add_argument_group("judging (default: equal to all that a serial build does)")
    oracle = judging.add_mutually_exclusive_group()
    oracle.add_argument("--expect", type=Path, metavar="FILE", help="the right output")
    oracle.add_argument(
        "--self-checking", action="store_true", help="exit status 0 means right; ignore the output"
    )
    judging.add_argument("--rtol", type=_bound, default=0.0, help="relative tolerance for reals")
    judging.add_argument("--atol", type=_bound, default=0.0, help="absolute tolerance for reals")
    judging.add_argument("--any-order", action="store_true", help="lines may come in any order")
    _add_patterns(judging, "--ignore", "leave out the lines that match")
    judging.add_argument(
        "--ignore-file",
        action="append",
        default=[],
        metavar="NAME",
        help="leave out a file that it writes; * and ? work",
    )
    judging.add_argument("--stderr-empty", action="store_true", help="standard error must be empty")
    _add_patterns(judging, "--stderr-lacks", "no line of standard error may match")
    _add_patterns(judging, "--stderr-has", "some line of standard error must match")


def add_on_host(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--on-host",
        type=_executions,
        default=0,
        metavar="N",
        help="so many executions of target regions are meant to happen on the host",
    )


def _add_words(group: argparse._ArgumentGroup, option: str, metavar: str, meaning: str) -> None:
    group.add_argument(
        option, type=_words, action="extend", default=[], metavar=metavar, help=meaning
    )


def _add_patterns(group: argparse._ArgumentGroup, option: str, meaning: str) -> None:
    group.add_argument(
        option, type=_pattern, action="append", default=[], metavar="REGEX", help=meaning
    )


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"cannot split {text!r} into words: {error}") from None


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"{text!r} is no regular expression: {error}") from None


def _bound(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more, such as 1e-9")


def _ranks(text: str) -> int:
    try:
        return parse_ranks(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _executions(text: str) -> int:
    try:
        return parse_count(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
