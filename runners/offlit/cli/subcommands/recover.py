"""`offlit recover`."""

import argparse
from pathlib import Path

from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    command = add("recover", "make a run's results file from the journal that it left", _run)
    command.epilog = "Exits as the run would have."
    command.add_argument("folder", type=Path, metavar="DIR", help="the run's folder in runs/")
    command.add_argument(
        "--results", type=Path, required=True, metavar="FILE", help="the file to write"
    )


def _run(options: argparse.Namespace) -> int:
    from offlit.results.recovery import recover

    return recover(options.folder, options.results)
