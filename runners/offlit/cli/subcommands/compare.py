"""`offlit compare`."""

import argparse
import sys
from pathlib import Path

from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    command = add("compare", "show what broke and what was fixed between two runs", _run)
    command.epilog = (
        "A SIDE is TOOLCHAIN, TOOLCHAIN@DEVICE or @DEVICE. To compare within one file: "
        "offlit compare all.json --old gcc-14 --new gcc-15. "
        "Exits with 1 on a regression, lost evidence, a new flake, a new silent wrong result, "
        "or a job that has vanished."
    )
    command.add_argument("old_file", type=Path, metavar="OLD", help="a results file")
    command.add_argument("new_file", type=Path, metavar="NEW", nargs="?", help="default: OLD")
    command.add_argument("--old", metavar="SIDE", help="take only this from OLD")
    command.add_argument("--new", metavar="SIDE", help="take only this from NEW")
    command.add_argument("--format", choices=("text", "markdown", "json"), default="text")
    command.add_argument("--all", action="store_true", help="do not shorten the minor lists")
    command.add_argument(
        "--strict",
        action="store_true",
        help="also exit with 1 on a known race, a changed failure, a new test that fails, and a "
        "weaker verdict",
    )
    command.add_argument(
        "--part", action="store_true", help="NEW is meant to hold only some of the jobs of OLD"
    )


def _run(options: argparse.Namespace) -> int:
    from offlit.base.document import as_markdown, as_text
    from offlit.reports.compare.account import conclusion_first, conclusion_last
    from offlit.reports.compare.as_json import as_json
    from offlit.reports.compare.comparison import compare
    from offlit.results.read import read_results

    old = read_results(options.old_file)
    new = read_results(options.new_file) if options.new_file else old
    comparison = compare(
        old, new, options.old, options.new, is_strict=options.strict, is_part=options.part
    )
    if options.format == "json":
        sys.stdout.buffer.write(as_json(comparison))
    elif options.format == "markdown":
        sys.stdout.write(as_markdown(conclusion_first(comparison, options.all)))
    else:
        sys.stdout.write(as_text(conclusion_last(comparison, options.all)))
    return 1 if comparison.failures() else 0
