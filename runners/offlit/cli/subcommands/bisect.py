"""`offlit bisect`."""

import argparse
import traceback
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from offlit.base.errors import UsageError, one_of
from offlit.base.terminal import say
from offlit.bisection.question import Question
from offlit.cli.subcommands import AddCommand, take_plain_words
from offlit.engine.parameters import Parameters
from offlit.results.ending import is_build_only
from offlit.run.options import add_parameters, read_parameters
from offlit.toolchains.devices import AUTO
from offlit.verdicts.kinds import BUILD_FAULTS, FAULTS, Verdict

_SUMMARY = "judge one commit of a compiler, for `git bisect run`"
# git would take offlit's usual 2, and the 1 of a Python error, for "bad".
_ABORT = 255


def register(add: AddCommand) -> None:
    take_plain_words(add("bisect", _SUMMARY, _run))


def _run(outer: argparse.Namespace) -> int:
    try:
        return _step(_parser().parse_intermixed_args(outer.words))
    except SystemExit as leaving:
        return _ABORT if leaving.code else 0
    except UsageError as error:
        say("error", str(error))
    except Exception:
        traceback.print_exc()
    return _ABORT


def _step(options: argparse.Namespace) -> int:
    from offlit.bisection.step import bisect_step
    from offlit.bisection.trial import ChosenTests

    parameters = read_parameters(options)
    if options.baseline:
        parameters = replace(parameters, baseline=options.baseline.absolute())
    if not parameters.toolchains or AUTO in parameters.devices:
        raise UsageError(
            "name --toolchains and --device: a commit that broke one would be judged on another"
        )
    question = _question(options, parameters)
    trial = ChosenTests(options.tests, parameters)
    return bisect_step(
        trial, question, options.build, seeks_fix=options.fix, max_skips=options.max_skips
    )


def _question(options: argparse.Namespace, parameters: Parameters) -> Question:
    builds_only = [is_build_only([name]) for name in parameters.devices]
    if any(builds_only) and not all(builds_only):
        raise UsageError("--device: name either `none` or devices that run programs")
    possible = BUILD_FAULTS if all(builds_only) else FAULTS
    sought = options.verdict or possible - options.tolerate
    if impossible := sought - possible:
        raise UsageError(f"no job can be {min(impossible)} on a device that runs nothing")
    if not sought or sought & options.tolerate:
        raise UsageError("--tolerate names a verdict that is sought")
    only_unexpected = options.only_unexpected or bool(options.baseline)
    return Question(sought, options.message, options.tolerate, only_unexpected)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "offlit bisect",
        description=_SUMMARY,
        epilog="Exits with 0 (good), 1 (bad), 125 (skip) or, on wrong use, 255 (abort). Example: "
        "git bisect run offlit bisect collapse --toolchains trunk --device cuda --build ninja",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("tests", nargs="*", metavar="TEST", help="as for `offlit run`; default: all")
    add("--build", metavar="COMMAND", help="a shell line that builds the compiler")
    add("--fix", action="store_true", help="seek the commit that mends the bug: 1 is 'fixed'")
    add("--verdict", type=_verdicts(FAULTS), metavar="V,W", help="the bug; default: any")
    add("--message", default="", metavar="TEXT", help="the bug's diagnostics must hold this")
    add(
        "--tolerate",
        type=_verdicts(FAULTS | {Verdict.UNPROVEN, Verdict.SKIPPED, Verdict.ERROR}),
        default=frozenset(),
        metavar="V,W",
        help="count these verdicts as free of the bug",
    )
    add("--only-unexpected", action="store_true", help="disregard bugs that expected/ records")
    add("--baseline", type=Path, metavar="FILE", help="the same, with a site's baseline too")
    add(
        "--max-skips",
        type=int,
        default=10,
        metavar="N",
        help="abort after more skipped commits in a row; default: %(default)s",
    )
    add_parameters(parser)
    return parser


def _verdicts(allowed: Collection[Verdict]) -> Callable[[str], frozenset[Verdict]]:
    choose = one_of("verdict", [verdict for verdict in Verdict if verdict in allowed])

    def parse(text: str) -> frozenset[Verdict]:
        try:
            return frozenset(Verdict(choose(word.strip())) for word in text.split(","))
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse
