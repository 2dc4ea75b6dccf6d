"""`offlit bundle` and `offlit judge-bundle`."""

import argparse
import tempfile
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.parallel import CORES
from offlit.base.terminal import printable
from offlit.cli.subcommands import AddCommand
from offlit.engine.parameters import parse_parameters
from offlit.run.options import add_parameters, add_test_selection, count_up_to, read_parameters
from offlit.run.setup import Run, open_run


def register(add: AddCommand) -> None:
    pack = add("bundle", "build tests here, to run on a GPU machine that has only Python", _pack)
    pack.epilog = "Example: offlit bundle --arch sm_90 -o suite.pyz; there: python3 suite.pyz"
    pack.add_argument("tests", nargs="*", metavar="AREA|TEST|PATH", help="default: the whole suite")
    pack.add_argument("--arch", required=True, help="the far GPU's, such as sm_90; or cpu")
    pack.add_argument(
        "-o", "--output", type=Path, default="suite.pyz", metavar="FILE", help="default: suite.pyz"
    )
    pack.add_argument("--with-sim", action="store_true", help="carry the simulated GPU too")
    pack.add_argument(
        "--max-size",
        type=_megabytes,
        default=60,
        metavar="MB",
        help="split into parts of at most this size; default: 60",
    )
    pack.add_argument(
        "--compression",
        type=int,
        choices=range(10),
        default=6,
        metavar="0-9",
        help="xz's level; default: 6",
    )
    pack.add_argument(
        "-j",
        "--workers",
        type=count_up_to(10_000),
        default=CORES,
        metavar="N",
        help="builds at a time; default: one for each core",
    )
    pack.add_argument("--baseline", type=Path, metavar="FILE", help="a site's own expectations")
    add_parameters(pack, "toolchains", "opt", "config", "build_timeout", "run_timeout")
    add_test_selection(pack)

    judge = add("judge-bundle", "turn the records of a bundle's runs into a results file", _judge)
    judge.add_argument(
        "files", nargs="+", metavar="FILE", help="the bundle, or any of its parts, and the records"
    )
    judge.add_argument("--results", metavar="FILE", help="default: RECORD.json, or results.json")
    judge.add_argument("--unexpected-pass", choices=["fail", "allow"], default="fail")


def _pack(options: argparse.Namespace) -> int:
    from offlit.bundle.far.archive import Bundle
    from offlit.bundle.far.main import describe
    from offlit.bundle.packing import BundleRequest, make_bundle
    from offlit.bundle.parts import MB
    from offlit.run.chosen_tests import select_tests

    parameters = read_parameters(options)
    tests, suite = select_tests(options.tests, options.baseline, parameters.wanted)
    request = BundleRequest(
        options.output,
        options.arch,
        options.with_sim,
        int(options.max_size * MB),
        options.compression,
        options.workers,
    )
    with open_run(parameters, suite.project) as run:
        paths = make_bundle(run, tests, suite.expectations, request, suite.names)
    for path in paths:
        print(printable(describe(Bundle(str(path)))))
    each = " (and each other part)" if len(paths) > 1 else ""
    print(printable(f"On the far machine, run: python3 {paths[0].name}{each}"))
    return 0


def _judge(options: argparse.Namespace) -> int:
    from offlit.bundle.far import Refusal
    from offlit.bundle.far.archive import Bundle
    from offlit.bundle.far.record import is_record
    from offlit.bundle.judging import judge_records

    try:
        records = [path for path in options.files if is_record(path)]
        bundles = [Bundle(path) for path in options.files if path not in records]
        if not (bundles and records):
            raise UsageError("name both the bundle, or one of its parts, and at least one record")
        if len({bundle.manifest["id"] for bundle in bundles}) > 1:
            raise UsageError("these are parts of different bundles; judge one bundle at a time")
        filecheck = Run(parse_parameters({})).filecheck
        with tempfile.TemporaryDirectory(prefix="offlit-") as scratch:
            return judge_records(bundles[0], records, options, Path(scratch), filecheck)
    except Refusal as refusal:
        raise UsageError(str(refusal)) from None


def _megabytes(text: str) -> float:
    try:
        if 0 < float(text) <= 1e9:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of megabytes above 0 and up to 1e9")
