"""The commands of `offlit`. Each module here has `register(add)`, and is found by itself."""

import argparse
from collections.abc import Callable

Handler = Callable[[argparse.Namespace], int]
# Takes a command's name, its one-line summary and its handler; returns its parser.
AddCommand = Callable[[str, str, Handler], argparse.ArgumentParser]


def take_plain_words(command: argparse.ArgumentParser) -> None:
    """All that follows the command reaches its handler unparsed, as `words`."""
    # No argument can begin with this, so none is taken for an option.
    command.prefix_chars = "\0"
    command.add_argument("words", nargs=argparse.REMAINDER)
