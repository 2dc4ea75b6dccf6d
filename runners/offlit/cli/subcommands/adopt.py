"""`offlit adopt`."""

import argparse
from pathlib import Path

from offlit.cli.subcommands import AddCommand
from offlit.repro.arguments import add_program_options
from offlit.run.options import JOB_PARAMETERS, add_parameters


def register(add: AddCommand) -> None:
    command = add("adopt", "turn a reproducer into a suite test, with its expectation", _run)
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--name", required=True, metavar="AREA/NAME", help="its place in suites/")
    command.add_argument("--rule", default="", help="as 'OpenMP 5.2, 4.4.3 (collapse)'")
    command.add_argument("--summary", default="", help="what must hold; default: its first comment")
    command.add_argument("--covers", default="", metavar="FEATURE", help="see `offlit coverage`")
    command.add_argument(
        "--report", action="append", default=[], metavar="URL", help="where it was reported"
    )
    command.add_argument(
        "--reason",
        action="append",
        default=[],
        metavar="[TOOLCHAIN=]TEXT",
        help="what a toolchain that fails does wrong",
    )
    command.add_argument(
        "--project", type=Path, metavar="DIR", help="has suites/ and expected/; default: here"
    )
    command.add_argument("--dry-run", action="store_true", help="show the files, and write nothing")
    add_parameters(command, *JOB_PARAMETERS)
    add_program_options(command)


def _run(options: argparse.Namespace) -> int:
    from offlit.repro.adoption.command import adopt

    return adopt(options)
