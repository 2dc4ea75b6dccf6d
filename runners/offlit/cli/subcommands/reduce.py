"""`offlit reduce`."""

import argparse
from pathlib import Path

from offlit.cli.subcommands import AddCommand
from offlit.engine.parameters import parse_seconds
from offlit.repro.arguments import add_program_options
from offlit.run.options import JOB_PARAMETERS, add_parameters


def register(add: AddCommand) -> None:
    command = add("reduce", "shrink a failing program with C-Vise", _run)
    command.epilog = "It keeps the verdict of the first job that fails, and never changes FILE."
    command.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="the source to reduce, then any others"
    )
    command.add_argument("-o", "--output", type=Path, help="default: NAME.reduced.EXT here")
    command.add_argument(
        "--passing", metavar="TOOLCHAIN", help="must keep passing; default: one that does"
    )
    command.add_argument("--quick", action="store_true", help="only remove whole statements")
    command.add_argument(
        "--time-limit", type=parse_seconds, default=1800, metavar="SECONDS", help="default: 1800"
    )
    add_parameters(command, *JOB_PARAMETERS)
    add_program_options(command)


def _run(options: argparse.Namespace) -> int:
    from offlit.repro.reduction.command import reduce

    return reduce(options)
