"""`offlit sim` and `offlit check-sim`."""

import argparse

from offlit.cli.simulate import compare_with_gpu, run_on_simulator
from offlit.cli.subcommands import AddCommand
from offlit.discovery.simulator import DEFAULT_PROFILE
from offlit.repro.arguments import add_on_host
from offlit.run.options import add_work_folder
from offlit.toolchains.devices import DEFAULT_SEED, parse_seed


def register(add: AddCommand) -> None:
    command = add("sim", "run any program on the simulated GPU", _simulate)
    command.add_argument("--profile", default=DEFAULT_PROFILE, help="a name or a .toml file")
    command.add_argument("--seed", type=parse_seed, default=DEFAULT_SEED, help="picks the schedule")
    add_on_host(command)
    command.add_argument("program", nargs="+", metavar="PROGRAM", help="after --, with arguments")
    add_work_folder(command)
    add_work_folder(add("check-sim", "compare the simulator with this machine's GPU", _check))


def _simulate(options: argparse.Namespace) -> int:
    return run_on_simulator(
        options.program, options.profile, options.seed, options.on_host, options.workdir
    )


def _check(options: argparse.Namespace) -> int:
    compare_with_gpu(options.workdir)
