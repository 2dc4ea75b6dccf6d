"""What `repro`, `reduce` and `adopt` start from: a program, and a bench to try it on."""

import argparse
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.outputs import RESULTS, FileKind, check_outputs
from offlit.base.paths import CHECKOUT
from offlit.base.terminal import say
from offlit.base.workspace import make_scratch
from offlit.discovery.selection import Selection
from offlit.engine.filecheck import find_filecheck
from offlit.engine.parameters import Parameters
from offlit.engine.pipeline import Context
from offlit.repro.bench import Bench
from offlit.repro.submission import Submission, read_submission
from offlit.run.options import read_parameters
from offlit.toolchains.config import find_config, read_config

# One run would miss many races.
DEFAULT_REPEAT = 3


@dataclass(frozen=True)
class Session:
    submission: Submission
    parameters: Parameters
    selection: Selection
    bench: Bench
    context: Context
    started: datetime


def inputs_of(submission: Submission, options: argparse.Namespace) -> list[Path | str | None]:
    folders = [path for path in options.data if path.is_dir()]
    data = [*options.data, *(path for folder in folders for path in folder.rglob("*"))]
    # An argument may name a file that the program is yet to write.
    arguments = filter(os.path.isfile, options.args)
    return [*submission.files.texts, options.expect, options.stdin, *data, *arguments]


@contextmanager
def open_session(
    paths: Sequence[Path],
    options: argparse.Namespace,
    *,
    outputs: Sequence[tuple[Path | None, FileKind]] = (),
    check: Callable[[Submission], None] = lambda _: None,
    keep_files: bool = False,
) -> Iterator[Session]:
    """Raises UsageError, and does so before discovery where it can."""
    started = datetime.now(UTC)
    parameters = read_parameters(options)
    scratch = make_scratch(parameters.work_folder)
    try:
        submission = read_submission(paths, options, scratch)
        inputs = [*inputs_of(submission, options), *parameters.input_files]
        check_outputs([(parameters.results, RESULTS), *outputs], inputs)
        check(submission)
        test = submission.test
        if submission.level:
            parameters = replace(parameters, opts=(submission.level,))
        filecheck = find_filecheck(None)
        if test.checks and not filecheck:
            raise UsageError(f"{test.path} has CHECK lines, and there is no FileCheck")
        if "-w" in test.flags:
            say("warning", "-w hides that a directive was skipped, so none can be 'ignored'")
        configured = read_config(find_config(parameters.config, CHECKOUT))
        bench = Bench(test, parameters, configured, scratch)
        repeat = parameters.repeat if options.repeat else DEFAULT_REPEAT
        context = Context(scratch, parameters.limits, filecheck, repeat, parameters.seed)
        yield Session(submission, parameters, bench.selection, bench, context, started)
    finally:
        if keep_files:
            say("note", f"the programs are in {scratch}")
        else:
            shutil.rmtree(scratch, ignore_errors=True)
