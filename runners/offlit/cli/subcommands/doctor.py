"""`offlit doctor`."""

import argparse
from pathlib import Path

from offlit.cli.doctor import doctor, save_profile
from offlit.cli.subcommands import AddCommand
from offlit.run.options import add_work_folder, read_parameters
from offlit.run.setup import open_run


def register(add: AddCommand) -> None:
    command = add("doctor", "show what is installed, and whether offload and USM will work", _run)
    command.epilog = "Exits with 1 when no toolchain can run programs on a device and prove it."
    command.add_argument("--config", type=Path, metavar="FILE", help="default: offlit.toml")
    command.add_argument(
        "--save-profile",
        type=Path,
        metavar="FILE",
        help="instead, save this machine's NVIDIA GPUs as a profile for the simulator",
    )
    add_work_folder(command)


def _run(options: argparse.Namespace) -> int:
    if options.save_profile:
        save_profile(options.save_profile, options.workdir)
        return 0
    with open_run(read_parameters(options)) as run:
        return 0 if doctor(run) else 1
