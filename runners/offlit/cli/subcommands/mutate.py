"""`offlit mutate`."""

import argparse
from pathlib import Path

from offlit.base.parallel import CORES
from offlit.cli.subcommands import AddCommand
from offlit.run.options import add_parameters, add_test_selection, count_up_to

_count = count_up_to(1_000_000)


def register(add: AddCommand) -> None:
    command = add("mutate", "plant mutations in the device build, and see which tests notice", _run)
    command.epilog = (
        "Exits with 1 when too few mutations are caught, when a passing test catches none in its "
        "subject, or when an entry in expected/harmless/ is wrong."
    )
    command.add_argument("tests", nargs="*", metavar="AREA | TEST | PATH", help="default: all")
    add_test_selection(command)

    choice = command.add_argument_group("which mutations")
    choice.add_argument(
        "--per-kind",
        type=lambda text: None if text == "all" else _count(text),
        default=1,
        metavar="N",
        help="mutations of each kind to try in each test, or all; default: 1",
    )
    choice.add_argument(
        "--sample", type=_count, metavar="N", help="only N tests, and only repeatable mutations"
    )
    choice.add_argument("--seed", metavar="S", help="draws the sample; default: 1")
    choice.add_argument("--list", action="store_true", help="name the mutations, and run nothing")
    choice.add_argument("--show", metavar="MUTATION", help="print its diff; * and ? work")

    where = command.add_argument_group("where")
    where.add_argument(
        "--targets",
        metavar="A/X,B/Y",
        help="toolchain and device pairs, in order; default: those found, cpu before sim",
    )
    where.add_argument("--opt", metavar="O0,O2", help="levels, in order; default: O0")
    where.add_argument(
        "--every-toolchain",
        action="store_true",
        help="try a missed mutation with all of them; default: once on each kind of device",
    )
    where.add_argument(
        "-j",
        "--jobs",
        type=_count,
        default=CORES,
        metavar="N",
        help="tests at a time; default: one for each core",
    )
    add_parameters(
        command, "toolchains", "device", "config", "results", "build_timeout", "run_timeout"
    )

    results = command.add_argument_group("results")
    results.add_argument(
        "--threshold",
        type=_percent,
        default=95.0,
        metavar="PERCENT",
        help="the share of mutations that must be caught; default: 95",
    )
    results.add_argument(
        "--resume",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="reuse a results file, or a folder of them, for tests whose code is unchanged",
    )
    results.add_argument("--no-run", action="store_true", help="with --resume: only report")
    results.add_argument("-v", "--verbose", action="store_true", help="show every mutation")


def _percent(text: str) -> float:
    try:
        if 0 <= (percent := float(text.removesuffix("%"))) <= 100:
            return percent
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100")


def _run(options: argparse.Namespace) -> int:
    from offlit.mutation.command import mutate

    return mutate(options)
