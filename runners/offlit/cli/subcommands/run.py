"""`offlit run`."""

import argparse
import sys

from offlit.cli.subcommands import AddCommand, take_plain_words

_SUMMARY = "run the suite, or the named areas and tests, with lit"


def register(add: AddCommand) -> None:
    take_plain_words(add("run", _SUMMARY, _run))


def _run(options: argparse.Namespace) -> int:
    import lit.main

    from offlit.run.lit_arguments import lit_command_line

    sys.argv[1:] = lit_command_line(options.words, _SUMMARY)
    lit.main.main()
    return 0
