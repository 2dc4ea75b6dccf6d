"""What `repro`, `reduce` and `adopt` start from: a program, and a bench to try it on."""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base.outputs import RESULTS, FileKind, check_outputs
from offlit.base.terminal import say
from offlit.engine.pipeline import Context
from offlit.repro.bench import Bench
from offlit.repro.submission import Submission, read_submission
from offlit.run.options import read_parameters
from offlit.run.setup import Run, open_run

# One run would miss many races.
DEFAULT_REPEAT = 3


@dataclass(frozen=True)
class Session:
    submission: Submission
    run: Run
    bench: Bench
    context: Context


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
    with open_run(read_parameters(options), keep_files=keep_files) as run:
        submission = read_submission(paths, options, run.scratch)
        inputs = [*inputs_of(submission, options), *run.parameters.input_files]
        check_outputs([(run.parameters.results, RESULTS), *outputs], inputs)
        check(submission)
        if submission.level:
            run.parameters = replace(run.parameters, opts=(submission.level,))
        if "-w" in submission.test.flags:
            say("warning", "-w hides that a directive was skipped, so none can be 'ignored'")
        bench = Bench(submission.test, run)
        run.require_filecheck_for(submission.test)
        context = run.context if options.repeat else replace(run.context, repeat=DEFAULT_REPEAT)
        yield Session(submission, run, bench, context)
