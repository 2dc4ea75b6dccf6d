"""`offlit report`."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.outputs import HTML_REPORT, MARKDOWN_REPORT, Output, check_outputs
from offlit.cli.subcommands import AddCommand

_STANDARD_OUTPUT = Path("-")


def register(add: AddCommand) -> None:
    command = add("report", "show results as a matrix of features and toolchains", _run)
    command.epilog = "A FILE of - is standard output. Exits with 0 whatever the verdicts are."
    command.add_argument("results", type=Path, nargs="+", metavar="RESULTS.json")
    command.add_argument("--html", type=Path, metavar="FILE", help="one page that works offline")
    command.add_argument("--markdown", type=Path, metavar="FILE", help="the tables alone")
    command.add_argument(
        "--title", default="OpenMP offload results", metavar="TEXT", help="default: %(default)s"
    )


def _run(options: argparse.Namespace) -> int:
    from offlit.reports.matrix.markdown import markdown_page
    from offlit.reports.matrix.matrix import arrange
    from offlit.reports.matrix.page import html_page
    from offlit.results.read import read_results

    if not (options.html or options.markdown):
        raise UsageError("say what to write: --html FILE, --markdown FILE, or both")
    if options.html == options.markdown == _STANDARD_OUTPUT:
        raise UsageError("only one of --html and --markdown can go to standard output")
    _check_distinct(options.results)
    forms = [
        (options.html, HTML_REPORT, html_page),
        (options.markdown, MARKDOWN_REPORT, markdown_page),
    ]
    files = [(path, kind) for path, kind, _ in forms if path != _STANDARD_OUTPUT]
    check_outputs(files, options.results)
    matrix = arrange([read_results(path) for path in options.results])
    for path, kind, render in forms:
        if path == _STANDARD_OUTPUT:
            sys.stdout.buffer.write(render(matrix, options.title).encode())
        elif path:
            Output(path, kind).write(render(matrix, options.title))
    return 0


def _check_distinct(inputs: Sequence[Path]) -> None:
    seen = set()
    for path in inputs:
        if (real_path := os.path.realpath(path)) in seen:
            raise UsageError(f"{path}: is named twice")
        seen.add(real_path)
