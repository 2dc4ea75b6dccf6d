"""The command line of a bundle: python3 BUNDLE [run|judge|info]."""

import argparse
import contextlib
import os
import shlex
import shutil
import signal
import sys
import tempfile
import traceback
from types import FrameType
from typing import Callable, Iterator, Optional, Sequence

from . import Refusal
from .archive import Bundle
from .device import device_names, glibc_needed
from .recorder import record_run

JUDGE_NEEDS = (3, 11)
FILECHECK = "python"
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_RETRY_SECONDS = 0.01


class _Interrupted(BaseException):
    pass


def main(path: str, arguments: Sequence[str]) -> int:
    for number in _STOPS:
        # Under nohup, SIGHUP stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        bundle = Bundle(path)
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            arguments = ["run", *arguments]
        options = _parser(bundle).parse_args(arguments)
        status = int(options.action(bundle, options))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (Refusal, OSError) as error:
        _say("error", str(error))
        return 2
    except _Interrupted as interrupt:
        return 128 + int(interrupt.args[0])


def describe(bundle: Bundle) -> str:
    manifest, orders = bundle.manifest, bundle.orders
    jobs = [orders["jobs"][number] for number in manifest["jobs"]]
    names = sorted({job["toolchain"] for job in jobs})
    built = ", ".join(f"{name} (for {orders['toolchains'][name]['arch']})" for name in names)
    unpacked = sum(pack["bytes"] for pack in manifest["packs"])
    return "\n".join(
        [
            f"{bundle.path}: bundle {manifest['id'][:12]}, part {manifest['part']} of "
            f"{manifest['parts']}, {os.path.getsize(bundle.path) / 1e6:.1f} MB "
            f"({unpacked / 1e6:.0f} MB unpacked)",
            f"  jobs        {len(jobs)}, of which {sum(1 for j in jobs if j['run'])} have a "
            "program to run",
            f"  toolchains  {built}",
            f"  devices     {', '.join(device_names(orders))}",
            f"  needs       Linux on {orders['processor']}, glibc {glibc_needed(orders, names)}, "
            "Python 3.6 (3.11 to judge)",
        ]
    )


def _parser(bundle: Bundle) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python3 {os.path.basename(bundle.path)}",
        description="OpenMP offload programs, built by offlit to be run here.",
        epilog="'run -h' shows the options of a run, such as --device.",
    )
    verbs = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, summary: str, action: Callable[..., int]) -> argparse.ArgumentParser:
        verb = verbs.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        verb.set_defaults(action=action)
        return verb

    stem, orders = os.path.splitext(os.path.basename(bundle.path))[0], bundle.orders
    run = add("run", "run the jobs, record them and judge them (the default)", _run)
    devices = device_names(orders)
    for flag, metavar, default, parse, meaning in (
        ("--device", "NAME", devices[0], str, ", ".join(devices).replace("%", "%%")),
        ("--toolchains", "A,B", None, str, "only these"),
        ("--filter", "REGEX", None, str, "only jobs whose 'TEST TOOLCHAIN DEVICE LEVEL' matches"),
        ("--repeat", "N", 1, _within(int, 1, 10_000), "runs of each program"),
        ("--seed", "N", 1, _within(int, 0, 2**62), "the simulator's first schedule"),
        ("--run-timeout", "SECONDS", orders["limits"]["seconds"], _within(float, 1e-3, 1e9), ""),
        ("--record", "FILE", f"{stem}.record", str, ""),
    ):
        shown = "; ".join(filter(None, [meaning, "default: %(default)s" if default else ""]))
        run.add_argument(flag, metavar=metavar, default=default, type=parse, help=shown)
    run.add_argument("--resume", action="store_true", help="go on with an interrupted record")
    run.add_argument("--no-judge", action="store_true", help="only record")
    run.add_argument("--keep", action="store_true", help="keep the unpacked programs")
    judge = add("judge", "judge records of this bundle, from any of its parts", _judge_named)
    judge.add_argument("records", nargs="+", metavar="RECORD")
    judge.set_defaults(keep=False)
    for verb in (run, judge):
        verb.add_argument("--results", metavar="FILE", help="default: RECORD.json, or results.json")
        verb.add_argument("--unexpected-pass", choices=["fail", "allow"], default="fail")
        verb.add_argument("--workdir", metavar="DIR", help="where to unpack; default: $TMPDIR")
    info = add("info", "check the bundle, and show what it holds and needs", _info)
    info.add_argument("--jobs", action="store_true", help="list the jobs")
    return parser


def _within(parse: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= parse(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {most}")
        return parse(text)

    return number


def _info(bundle: Bundle, options: argparse.Namespace) -> int:
    lines = [describe(bundle)]
    for number in bundle.manifest["jobs"] if options.jobs else []:
        lines.append("{test} {toolchain} {opt}".format(**bundle.orders["jobs"][number]))
    print("\n".join(map(_plain, "\n".join(lines).split("\n"))))
    return 0


def _run(bundle: Bundle, options: argparse.Namespace) -> int:
    if not options.no_judge and sys.version_info >= JUDGE_NEEDS:
        from offlit.bundle.judging import check_results

        check_results(bundle, [options.record], options)
    with _scratch(options) as folder:
        try:
            record_run(bundle, options, folder)
        except _Interrupted:
            _say(
                "note", f"interrupted; finished jobs are in {options.record}, and --resume goes on"
            )
            raise
        _say("note", f"recorded in {options.record}")
        if options.no_judge:
            _say("note", _way_home(bundle, [options.record]))
            return 0
        if sys.version_info < JUDGE_NEEDS:
            _say(
                "error", f"{_too_old()}, so nothing is judged yet (--no-judge makes that no error)"
            )
            _say("note", _way_home(bundle, [options.record]))
            return 1
        return _judge(bundle, [options.record], options, folder, one_part=True)


def _judge_named(bundle: Bundle, options: argparse.Namespace) -> int:
    if sys.version_info < JUDGE_NEEDS:
        raise Refusal(f"{_too_old()}; {_way_home(bundle, options.records)}")
    with _scratch(options) as folder:
        return _judge(bundle, options.records, options, folder, one_part=False)


def _judge(
    bundle: Bundle, records: Sequence[str], options: argparse.Namespace, folder: str, one_part: bool
) -> int:
    # Judging is outside this package, and is imported only under a Python that can.
    from offlit.bundle.judging import judge_with_carried_tools

    return judge_with_carried_tools(bundle, records, options, folder, one_part=one_part)


def _too_old() -> str:
    return "judging takes Python {}.{}, and this is {}.{}".format(*JUDGE_NEEDS, *sys.version_info)


def _way_home(bundle: Bundle, records: Sequence[str]) -> str:
    names = " ".join(shlex.quote(os.path.basename(path)) for path in [bundle.path, *records])
    return f"take the record home, and there run: offlit judge-bundle {names}"


@contextlib.contextmanager
def _scratch(options: argparse.Namespace) -> Iterator[str]:
    if options.workdir:
        os.makedirs(options.workdir, exist_ok=True)
    folder = os.path.abspath(tempfile.mkdtemp(prefix="offlit-", dir=options.workdir))
    try:
        if set(folder) & set(":;"):
            raise Refusal(f"the loader cannot search {folder}, which has a : or a ;. Use --workdir")
        yield folder
    finally:
        if options.keep:
            _say("note", f"the programs are kept in {folder}")
        else:
            shutil.rmtree(folder, ignore_errors=True)


def _interrupt(number: int, frame: Optional[FrameType]) -> None:
    # A second signal must not cut the clean-up short.
    for each in _STOPS:
        signal.signal(each, signal.SIG_IGN)
    if all(caller.f_code.co_name != "__del__" for caller, _ in traceback.walk_stack(frame)):
        raise _Interrupted(number)
    # Python swallows an exception in a finaliser, so it is raised a moment later.
    signal.signal(signal.SIGALRM, lambda _, later: _interrupt(number, later))
    signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)


def _plain(line: str) -> str:
    """A program's words must not steer the terminal, nor upset an ASCII locale."""
    return "".join(char if " " <= char <= "~" else ascii(char)[1:-1] for char in line)


def _say(kind: str, message: str) -> None:
    with contextlib.suppress(OSError):
        text = "\n".join(map(_plain, message.split("\n")))
        print(f"offlit: {kind}: {text}", file=sys.stderr, flush=True)
