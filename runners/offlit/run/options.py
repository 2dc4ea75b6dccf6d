"""Command-line options that several commands share. They mean what lit's -D parameters mean."""

import argparse
from collections.abc import Callable
from pathlib import Path

from offlit.base.errors import whole_number
from offlit.base.paths import DEFAULT_WORK_FOLDER
from offlit.engine.parameters import Parameters, parse_parameters

_HELP = {
    "toolchains": ("A,B", "default: every one found"),
    "device": ("X,Y", "auto (default), cuda[:N], amd[:N], sim[:PROFILE], cpu or none[:ARCH]"),
    "opt": ("O0,O2", "optimisation levels; default: O0,O2"),
    "repeat": ("N", "runs of each program; on sim, each has another schedule"),
    "seed": ("N", "the simulator's first schedule"),
    "config": ("FILE", "default: offlit.toml"),
    "results": ("FILE", "write a results file"),
    "build_timeout": ("SECONDS", "default: 300"),
    "run_timeout": ("SECONDS", "default: 60"),
    "memory_limit": ("GIB", "for all the processes of a run; default: 8"),
    "file_limit": ("GIB", "for each file that a run writes; default: 1"),
    "launcher": ("COMMAND", "starts each run elsewhere, as in 'srun --gpus=1'"),
    "queue_timeout": ("SECONDS", "longest wait for the launcher; default: 3600"),
}
_CHOICE_HELP = {
    "feature": ("A,B", "only tests that cover these features or areas; * and ? work"),
    "language": ("A,B", "only tests in these languages: c++, c, fortran"),
    "openmp": ("VERSION", "only tests that conform in this version, or a range such as '>=5.1'"),
    "selection": ("NAME", "only the tests of a list: smoke, or a file"),
}
# For a command that runs jobs here, and writes no results file.
JOB_PARAMETERS = tuple(
    name for name in _HELP if name not in ("results", "launcher", "queue_timeout")
)


def count_up_to(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        try:
            return whole_number(text, 1, most)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return count


def add_work_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--workdir",
        type=lambda text: Path(text).expanduser().absolute(),
        default=DEFAULT_WORK_FOLDER,
        metavar="DIR",
        help="where to build; default: %(default)s",
    )


def add_parameters(parser: argparse.ArgumentParser, *names: str) -> None:
    """The named parameters, or all of them, and --workdir."""
    for name in names or _HELP:
        metavar, meaning = _HELP[name]
        parser.add_argument(_flag(name), metavar=metavar, help=meaning)
    add_work_folder(parser)


def add_test_selection(parser: argparse.ArgumentParser) -> None:
    """read_parameters gives them as `wanted`."""
    for name, (metavar, meaning) in _CHOICE_HELP.items():
        parser.add_argument(_flag(name), dest=f"only_{name}", metavar=metavar, help=meaning)


def given_test_selection(options: argparse.Namespace) -> dict[str, str | None]:
    return {name: getattr(options, f"only_{name}", None) for name in _CHOICE_HELP}


def read_parameters(options: argparse.Namespace) -> Parameters:
    given = {name: getattr(options, name, None) for name in (*_HELP, "workdir")}
    given |= given_test_selection(options)
    return parse_parameters(
        {n: str(value) for n, value in given.items() if value is not None}, _flag
    )


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
