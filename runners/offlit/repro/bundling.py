"""`offlit repro --bundle`: builds someone's program here, for a GPU machine elsewhere."""

import argparse
from dataclasses import replace

from offlit.base.errors import UsageError
from offlit.base.outputs import BUNDLE, check_outputs
from offlit.base.terminal import printable, say
from offlit.bundle.far.archive import Bundle
from offlit.bundle.far.main import describe
from offlit.bundle.packing import BundleRequest, make_bundle
from offlit.repro.session import inputs_of
from offlit.repro.submission import read_submission
from offlit.run.options import read_parameters
from offlit.run.setup import open_run

_FOR_A_RUN_HERE = ("device", "repeat", "seed", "results", "markdown", "launcher", "ranks", "prefix")


def bundle(options: argparse.Namespace) -> int:
    if not options.arch:
        raise UsageError("--bundle needs --arch: the far GPU's, such as sm_90")
    for name in _FOR_A_RUN_HERE:
        if getattr(options, name):
            raise UsageError(f"--{name} is for a run here, and has no place beside --bundle")
    with open_run(read_parameters(options)) as run:
        submission = read_submission(options.files, options, run.scratch)
        check_outputs([(options.bundle, BUNDLE)], inputs_of(submission, options))
        if submission.level:
            run.parameters = replace(run.parameters, opts=(submission.level,))
        # With the simulator, the far side can tell its GPU from the toolchain.
        request = BundleRequest(options.bundle, options.arch, with_simulator=options.arch != "cpu")
        paths = make_bundle(run, [submission.test], (), request)
    for path in paths:
        print(printable(describe(Bundle(str(path)))))
        print(printable(f"On the far machine, run: python3 {path.name}"))
    say("note", "a bundle does not check that the oracle is fair; run repro without --bundle too")
    return 0
