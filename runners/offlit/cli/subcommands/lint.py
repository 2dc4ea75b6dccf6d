"""`offlit lint`."""

import argparse
import os

from offlit.base.errors import UsageError
from offlit.base.terminal import printable, say
from offlit.cli.subcommands import AddCommand
from offlit.run.options import add_parameters, read_parameters


def register(add: AddCommand) -> None:
    command = add("lint", "find the mistakes that would let a test check nothing", _run)
    command.epilog = "Exits with 1 when there is a problem."
    command.add_argument("tests", nargs="*", metavar="AREA | TEST | PATH", help="default: all")
    command.add_argument(
        "--sanitize",
        action="store_true",
        help="also run each test's serial build under ASan and UBSan",
    )
    add_parameters(command, "toolchains", "config", "build_timeout", "run_timeout")


def _run(options: argparse.Namespace) -> int:
    from offlit.lint.command import Lint
    from offlit.lint.sanitizing import sanitize
    from offlit.run.chosen_tests import find_tests, project_of

    parameters = read_parameters(options)
    paths = find_tests(options.tests)
    project = project_of(paths)
    lint = Lint(project, paths)
    problems = lint.problems()
    sanitized = sanitize(lint.tests, parameters, project) if options.sanitize else []
    problems += [f"{each.test.path}:1: {each.problem}" for each in sanitized if each.problem]
    not_run = [each.test.name for each in sanitized if not each.was_run]
    if not_run and len(not_run) == len(sanitized):
        raise UsageError(
            f"no toolchain builds any of these tests with the sanitizers: {not_run[0]}"
        )
    if not_run:
        say("note", f"not sanitized, as no toolchain builds them serially: {', '.join(not_run)}")
    for problem in problems:
        print(printable(problem.removeprefix(os.getcwd() + os.sep)))
    print(f"{len(lint.tests)} tests, {len(problems)} problems")
    return 1 if problems else 0
