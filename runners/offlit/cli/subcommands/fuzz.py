"""`offlit fuzz`."""

import argparse
import re
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.cli.subcommands import AddCommand, take_plain_words
from offlit.run.options import add_parameters

_SUMMARY = "search for compiler bugs with generated programs"
_ACTIONS = ("run", "report", "show", "submit", "resubmit", "cancel")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def register(add: AddCommand) -> None:
    take_plain_words(add("fuzz", _SUMMARY, _run))


def _run(outer: argparse.Namespace) -> int:
    from offlit.fuzz.campaign import cluster, command

    words = outer.words
    is_named = not words or words[0] in (*_ACTIONS, "-h", "--help")
    options = _parser().parse_args(words if is_named else ["run", *words])
    if options.action == "run":
        return command.run(options)
    if options.action == "report":
        return cluster.report_shards(options.folders)
    return _show(options) if options.action == "show" else _on_slurm(options)


def _show(options: argparse.Namespace) -> int:
    from offlit.fuzz.campaign.plan import parse_language
    from offlit.fuzz.generate.kernels import generate
    from offlit.fuzz.triage.reproducers import program_of
    from offlit.toolchains.devices import parse_seed

    if not (options.number.isdecimal() and len(options.number) < 20):
        raise UsageError(f"'{options.number}' is not a kernel's number; they count from 0")
    try:
        seed, language = parse_seed(options.seed), parse_language(options.language)
    except ValueError as error:
        raise UsageError(str(error)) from None
    print(program_of(generate(seed, language, int(options.number))), end="")
    return 0


def _on_slurm(options: argparse.Namespace) -> int:
    from offlit.fuzz.campaign import cluster
    from offlit.slurm.array import JobArray
    from offlit.slurm.site_options import read_site

    if options.action == "submit":
        array = cluster.submit(options, read_site(options))
    else:
        array = JobArray(options.folder, cluster.PURPOSE)
    if options.action == "cancel":
        array.cancel()
        return 0
    if options.action == "resubmit":
        cluster.resubmit(array, read_site(options))
    if not options.wait:
        return 0
    array.wait()
    return cluster.report_shards([options.folder])


def _duration(text: str) -> float:
    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)([smhd])", text)
    if not match or not float(match[1]):
        raise argparse.ArgumentTypeError(f"'{text}' is not a time such as 90s, 10m or 1.5h")
    return float(match[1]) * _UNITS[match[2]]


def _parser() -> argparse.ArgumentParser:
    from offlit.slurm.site_options import add_site_options, count

    parser = argparse.ArgumentParser("offlit fuzz", description=_SUMMARY, allow_abbrev=False)
    parser.epilog = "Without an ACTION, it is run. Example: offlit fuzz hunt --budget 10m"
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    run = add("run", "begin a campaign, or go on with one")
    run.epilog = "Exits with 1 if a bug is new or not yet examined, and otherwise with 0."
    report = add("report", "say what a campaign found; merges shards, and writes the reproducers")
    report.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    show = add("show", "print one generated program")
    show.add_argument("language", metavar="LANGUAGE", help="c, c++ or fortran")
    show.add_argument("number", metavar="NUMBER", help="from 0")
    show.add_argument("--seed", default="1", metavar="N", help="default: 1")
    submit = add("submit", "run a campaign as a Slurm job array")
    submit.add_argument("--shards", type=count, required=True, metavar="N")
    resubmit = add("resubmit", "submit the shards that are missing or were cut short again")
    cancel = add("cancel", "end the shards that wait or run")
    for action in (run, submit, resubmit, cancel):
        action.add_argument("folder", type=Path, metavar="DIR", help="the campaign's folder")
    for action in (run, submit):
        _add_campaign_options(action)
    run.add_argument("--shard", metavar="I/N", help="take the Ith of N parts of the kernels")
    run.add_argument("-j", "--workers", type=count, metavar="N", help="default: one for each core")
    for action in (submit, resubmit):
        action.add_argument("--wait", action="store_true", help="wait for the shards, and report")
        add_site_options(action, with_setup=action is submit)
    return parser


def _add_campaign_options(parser: argparse.ArgumentParser) -> None:
    from offlit.fuzz.campaign.command import RUN_SECONDS

    parser.add_argument(
        "--budget",
        type=_duration,
        default="10m",
        metavar="TIME",
        help="wall time in all, earlier runs included; default: %(default)s",
    )
    parser.add_argument("--seed", metavar="N", help="the generator's; default: 1")
    parser.add_argument("--languages", metavar="A,B", help="default: c,c++,fortran")
    parser.add_argument("--kernels", metavar="N", help="end after the first N of each language")
    add_parameters(parser, "toolchains", "device", "opt", "repeat", "config", "build_timeout")
    parser.add_argument("--run-timeout", metavar="SECONDS", help=f"default: {RUN_SECONDS}")
