"""`offlit schema`."""

import argparse
import json

from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    add("schema", "print the JSON Schema of results files", _run)


def _run(options: argparse.Namespace) -> int:
    from offlit.results.schema import results_schema

    print(json.dumps(results_schema(), indent=2))
    return 0
