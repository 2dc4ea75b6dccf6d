"""`offlit repro`."""

import argparse
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.cli.subcommands import AddCommand
from offlit.repro.arguments import add_program_options
from offlit.run.options import add_parameters


def register(add: AddCommand) -> None:
    command = add("repro", "judge any program, and say who is to blame if it fails", _run)
    command.epilog = "Exits with 0 when every job that could run passed, and otherwise with 1."
    command.add_argument("files", nargs="+", type=Path, metavar="FILE", help="its sources")
    add_parameters(command)
    command.add_argument(
        "--markdown",
        nargs="?",
        const="-",
        metavar="FILE",
        help="write a report for a bug tracker; without FILE, print it",
    )
    command.add_argument(
        "--launches",
        action=argparse.BooleanOptionalAction,
        help="the table of kernel launches; default: for the programs that ran to their end",
    )
    command.add_argument("--keep", action="store_true", help="keep the built programs")
    command.add_argument(
        "--bundle", type=Path, metavar="FILE.pyz", help="do not run it; pack it for a GPU elsewhere"
    )
    command.add_argument("--arch", help="with --bundle: the far GPU's, such as sm_90; or cpu")
    add_program_options(command)


def _run(options: argparse.Namespace) -> int:
    if options.bundle:
        from offlit.repro.bundling import bundle

        return bundle(options)
    if options.arch:
        raise UsageError("--arch goes with --bundle; to build only, give --device none:ARCH")
    from offlit.repro.command import repro

    return repro(options)
