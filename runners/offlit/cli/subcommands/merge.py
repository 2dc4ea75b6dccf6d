"""`offlit merge`."""

import argparse
from pathlib import Path

from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    command = add("merge", "join the shards of one run into one results file", _run)
    command.epilog = (
        "Exits as lit would have for the whole run; with 1 if a shard is missing or incomplete; "
        "and with 2, writing nothing, for duplicate or mismatched shards."
    )
    command.add_argument(
        "shards", nargs="+", type=Path, metavar="SHARD", help="a results file, or a folder of them"
    )
    command.add_argument(
        "--results", type=Path, required=True, metavar="FILE", help="the file to write"
    )
    command.add_argument("--junit", type=Path, metavar="FILE", help="write JUnit XML too")


def _run(options: argparse.Namespace) -> int:
    from offlit.results.merge import check_merge_outputs, find_shards, merge

    check_merge_outputs(options.results, options.junit)
    return merge(find_shards(options.shards, options.results), options.results, options.junit)
