"""`offlit schema`."""

import argparse

from offlit.base.paths import PACKAGE
from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    add("schema", "print the JSON Schema of results files", _run)


def _run(options: argparse.Namespace) -> int:
    print((PACKAGE / "results/results.schema.json").read_text(encoding="utf-8"), end="")
    return 0
