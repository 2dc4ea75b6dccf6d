"""The offlit command. It exits with 0 when all is well, 1 on findings and 2 on wrong use."""

import argparse
import importlib
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import FrameType

from offlit import __version__
from offlit.base import checkouts, process
from offlit.base.errors import UsageError
from offlit.base.terminal import say
from offlit.cli import subcommands

_TAKES_OTHER_OPTIONS = re.compile(r"--((\w+-)?flags|args|ignore|stderr-(has|lacks))")


def main(arguments: Sequence[str] | None = None) -> int:
    options = command_parser().parse_args(
        _with_attached_words(sys.argv[1:] if arguments is None else arguments)
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A compiler's words need not fit the user's locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, SIGHUP stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        if mismatch := checkouts.mismatch(Path.cwd()):
            raise UsageError(mismatch)
        status = int(options.run(options))
        sys.stdout.flush()
        return status
    except UsageError as error:
        say("error", str(error))
        return 2
    except process.Stopped:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # The reader has left, as `| head` does; keep Python from complaining at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        # Such as a full disk. Python's own status of 1 would mean findings.
        say("error", str(error))
        return 2


def _with_attached_words(arguments: Sequence[str]) -> list[str]:
    """argparse would take the -O2 of `--flags -O2` for an option."""
    words = list(arguments)
    for index, word in enumerate(words):
        if word == "--":
            break
        if _TAKES_OTHER_OPTIONS.fullmatch(word) and index + 1 < len(words):
            words[index] = f"{word}={words.pop(index + 1)}"
    return words


def _stop(number: int, frame: FrameType | None) -> None:
    """Commands that are running end their own groups; with none, there is nothing to wait for."""
    process.request_stop()
    if not process.is_busy():
        raise process.Stopped


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="offlit",
        description="Tests OpenMP offloading in compilers, and judges your own offload programs.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"offlit {__version__}")
    commands = parser.add_subparsers(
        dest="command",
        required=True,
        metavar="COMMAND",
        help="one of those below; each has its own --help",
    )
    lines = []

    def add(name: str, summary: str, run: subcommands.Handler) -> argparse.ArgumentParser:
        lines.append(f"  {name:14}{summary}")
        command = commands.add_parser(name, description=summary, allow_abbrev=False)
        command.set_defaults(run=run)
        return command

    for audience, modules in subcommands.GROUPS.items():
        lines.append(f"\n{audience}:")
        for module in modules:
            importlib.import_module(f"{subcommands.__name__}.{module}").register(add)
    parser.epilog = "\n".join(lines).strip()
    return parser
