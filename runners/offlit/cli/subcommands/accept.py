"""`offlit accept`."""

import argparse
from pathlib import Path

from offlit.base.paths import CHECKOUT
from offlit.cli.subcommands import AddCommand


def register(add: AddCommand) -> None:
    command = add("accept", "make a run this site's baseline, for lit's -Dbaseline=FILE", _run)
    command.epilog = (
        "Shows the change first, and lists stale expectations. Exits with 1 when the change was "
        "not written, or when a result cannot be accepted."
    )
    command.add_argument("results", type=Path, metavar="RESULTS", help="a results file")
    command.add_argument(
        "--baseline",
        type=lambda text: Path(text).expanduser(),
        default=Path("baseline.toml"),
        metavar="FILE",
        help="the file to make or update; default: %(default)s",
    )
    command.add_argument(
        "--project",
        type=Path,
        metavar="DIR",
        help="the folder with the run's suites/ and expected/; default: the current one if it "
        "has suites/ and lit.cfg.py, or else offlit's own",
    )
    consent = command.add_mutually_exclusive_group()
    consent.add_argument("-y", "--yes", action="store_true", help="write without asking")
    consent.add_argument("-n", "--dry-run", action="store_true", help="only show the change")


def _run(options: argparse.Namespace) -> int:
    from offlit.baseline.command import accept

    is_in_project = Path("suites").is_dir() and Path("lit.cfg.py").is_file()
    project = options.project or (Path.cwd() if is_in_project else CHECKOUT)
    settled = accept(
        options.results, options.baseline, project, agreed=options.yes, dry_run=options.dry_run
    )
    return 0 if settled else 1
