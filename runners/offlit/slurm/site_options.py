"""The command-line options that say how a site wants its jobs submitted."""

import argparse
import shlex
from typing import TYPE_CHECKING

from offlit.base.errors import UsageError
from offlit.results.shards import MAX_SHARDS
from offlit.run.options import count_up_to

if TYPE_CHECKING:
    from offlit.slurm.array import Site

_PASSED_ON = {
    "partition": ("-p", "NAME"),
    "account": ("-A", "NAME"),
    "time": ("-t", "LIMIT"),
    "gpus": ("-G", "[TYPE:]N"),
    "cpus-per-task": ("-c", "N"),
}
_TAKEN = ("--array", "-a", "--output", "-o", "--chdir", "-D", "--wrap", "--wait", "-W")


def add_site_options(parser: argparse.ArgumentParser, *, with_setup: bool = True) -> None:
    group = parser.add_argument_group("site options, for each task")
    for name, (short, metavar) in _PASSED_ON.items():
        group.add_argument(short, f"--{name}", metavar=metavar, help="as for sbatch")
    group.add_argument("--at-once", type=count, metavar="N", help="the most tasks at a time")
    group.add_argument(
        "--sbatch",
        action="append",
        default=[],
        metavar="OPTIONS",
        help="any others, as in --sbatch='--qos=debug -C a100'; may be repeated",
    )
    parser.set_defaults(setup=[])
    if with_setup:
        group.add_argument(
            "--setup",
            action="append",
            metavar="LINE",
            help="a bash line to run first, as in 'module load gcc/15'; may be repeated",
        )


def read_site(options: argparse.Namespace) -> "Site":
    from offlit.slurm.array import Site

    given = {name: getattr(options, name.replace("-", "_")) for name in _PASSED_ON}
    words = [f"--{name}={value}" for name, value in given.items() if value is not None]
    for text in options.sbatch:
        try:
            others = shlex.split(text)
        except ValueError as error:
            raise UsageError(f"--sbatch: {error}: {text}") from None
        if others and not others[0].startswith("-"):
            raise UsageError(f"--sbatch takes options, as in --sbatch=--qos=debug, not '{text}'")
        words += others
    for word in words:
        name = word.partition("=")[0] if word.startswith("--") else word[:2]
        if name in _TAKEN:
            raise UsageError(f"--sbatch: {name} would clash with how offlit runs the array")
    return Site(tuple(words), tuple(options.setup), options.at_once)


count = count_up_to(MAX_SHARDS)


def numbers(text: str) -> set[int]:
    """From the likes of 2,5-7."""
    found: set[int] = set()
    for part in text.split(","):
        first, dash, last = part.partition("-")
        low, high = sorted((count(first), count(last if dash else first)))
        found.update(range(low, high + 1))
    return found
