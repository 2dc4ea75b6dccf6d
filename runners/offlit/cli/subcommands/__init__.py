"""The commands of `offlit`. Each module here has `register(add)`, and stands in GROUPS."""

import argparse
from collections.abc import Callable

# The modules, as `offlit --help` lists them.
GROUPS = {
    "For everyone": ("doctor", "run", "report", "compare"),
    "For those with a program or a bug report": ("repro", "reduce", "sim"),
    "For compiler engineers": ("bisect", "fuzz"),
    "For sites, clusters and CI": ("accept", "bundle", "slurm", "merge", "recover", "schema"),
    "For those who write tests": ("adopt", "lint", "mutate", "coverage"),
}

Handler = Callable[[argparse.Namespace], int]
# Takes a command's name, its one-line summary and its handler; returns its parser.
AddCommand = Callable[[str, str, Handler], argparse.ArgumentParser]


def take_plain_words(command: argparse.ArgumentParser) -> None:
    """All that follows the command reaches its handler unparsed, as `words`."""
    # No argument can begin with this, so none is taken for an option.
    command.prefix_chars = "\0"
    command.add_argument("words", nargs=argparse.REMAINDER)
