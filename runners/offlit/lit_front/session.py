"""One lit run, from discovery to the exit status. It lives in lit's main process."""

import atexit
import contextlib
import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NoReturn

import lit.cl_arguments
import lit.reports
import lit.Test

from offlit.base import process
from offlit.base.errors import UsageError
from offlit.base.outputs import JUNIT, LIT_JSON, RESULTS, FileKind, check_outputs
from offlit.base.terminal import say
from offlit.engine.jobs import Job
from offlit.engine.parameters import parse_parameters
from offlit.engine.pipeline import run_job
from offlit.engine.project import Suite
from offlit.engine.records import Record
from offlit.lit_front.internals import require_internals
from offlit.lit_front.job_format import JobFormat, RunJob
from offlit.lit_front.junit_hook import install_junit_hook
from offlit.lit_front.shard_hook import Deal, install_shard_hook
from offlit.lit_front.signals import Interrupts
from offlit.results.ending import closing_report, is_build_only, why_evidence_is_lacking
from offlit.results.format import Shard
from offlit.results.journal import Journal
from offlit.results.shards import fingerprint
from offlit.results.write import describe_test, write_results
from offlit.run.setup import Run
from offlit.suite.header import Test


def configure(
    config: Any,
    lit_config: Any,
    project: Path,
    *,
    tests: Path | None = None,
    run: RunJob = run_job,
) -> None:
    """Sets lit up for the suites/ and expected/ folders of a project, or for those in `tests`."""
    interrupts = Interrupts()
    try:
        session = _Session(project.absolute(), tests, run, lit_config, interrupts)
        atexit.register(session.finish)
        session.discover()
        interrupts.pool_may_run = True
        process.raise_if_stopped()
    except UsageError as error:
        _refuse(error)
    except process.Stopped:
        interrupts.leave()
    config.name = "offlit"
    config.test_format = session.format
    # lit orders tests by a times file here. A new folder has none, so all shards agree.
    config.test_exec_root = str(session.scratch)
    config.excludes = {".venv", "build", "sweep"}
    config.available_features = {
        f for target in session.run.selection.targets for f in target.features
    }


class _Session:
    def __init__(
        self,
        project: Path,
        tests: Path | None,
        run: RunJob,
        lit_config: Any,
        interrupts: Interrupts,
    ) -> None:
        self.interrupts = interrupts
        self.parameters = parameters = parse_parameters(lit_config.params)
        lit_options = lit.cl_arguments.parse_args()
        for typed in lit_options.test_paths:
            # lit would only warn, and pass if another path has tests.
            if Path(os.path.abspath(typed)).is_relative_to(project) and not os.path.exists(typed):
                raise UsageError(f"there is no file or folder {typed}")
        self.run = Run(parameters, project, lit_config.path)
        self.suite = Suite(tests or project, parameters.baseline, parameters.wanted)
        reports = _reports_of(lit_options)
        check_outputs(
            [(parameters.results, RESULTS), *reports],
            [*lit_options.test_paths, *parameters.input_files],
        )
        wants_junit = any(kind is JUNIT for _, kind in reports)
        require_internals(junit=wants_junit, shards=bool(lit_options.shard))
        self.scratch = self.run.scratch
        self.format = JobFormat(self.run.context, parameters.allow_unexpected_pass, self._plan, run)
        self.planned: set[Path] = set()
        self.deal: Deal | None = None
        self.journal = Journal(self.scratch)
        self.results_are_in_journal_only = False
        if wants_junit:
            install_junit_hook(self.format)
        if lit_options.shard:
            install_shard_hook(self.format, self.note_deal)

    def discover(self) -> None:
        self.run.select()
        self._note(self._document([], [], complete=False))

    def note_deal(self, deal: Deal) -> None:
        self.deal = deal
        if shard := self._shard():
            self._note({"shard": asdict(shard)})

    def _note(self, keys: Mapping[str, Any]) -> None:
        try:
            self.journal.note(keys)
        except OSError as error:
            _refuse(UsageError(f"cannot write in {self.scratch}: {error.strerror}"))

    def _plan(self, path: Path) -> list[Job]:
        # A file may be named twice, by itself and through its folder.
        if path in self.planned:
            return []
        self.planned.add(path)
        try:
            process.raise_if_stopped()
            test = self.suite.read(path)
            if test is None:
                return []
            self.run.require_filecheck_for(test)
            self._note({"tests": {test.name: describe_test(test)}})
            targets = self.run.selection.targets
            return self.suite.plan(test, targets, self.parameters.opts, self.scratch)
        except UsageError as error:
            _refuse(error)
        except process.Stopped:
            self.interrupts.leave()

    def finish(self) -> None:
        """Runs at exit. lit's status stands unless lit would call a bad run a success."""
        self.interrupts.pool_may_run = False
        if self.interrupts.received:
            self.interrupts.end_workers()
        status = None
        # lit leaves at once when a shard is empty, but the merge must see that shard too.
        if self.deal or any(test.result for test in self.format.tests):
            status = self._report()
        if not (self.parameters.keep_files or self.results_are_in_journal_only):
            self.run.remove_scratch()
        if self.interrupts.received:
            status = 128 + self.interrupts.received
        if status:
            with contextlib.suppress(OSError):
                sys.stdout.flush()
            os._exit(status)

    def _report(self) -> int | None:
        parameters = self.parameters
        records = self.journal.read()
        selected = [
            test
            for test in (self.deal.share if self.deal else self.format.tests)
            if not (test.result and test.result.code is lit.Test.EXCLUDED)
        ]
        unfinished = len(selected) - len(records)
        if not unfinished:
            with contextlib.suppress(OSError):
                self.journal.mark_complete()
        document = self._document(records, [t.job.test for t in selected], complete=not unfinished)
        default_name = f"{self.run.started:%Y%m%d-%H%M%S}-{self.scratch.name}.json"
        path = parameters.results or parameters.work_folder / "results" / default_name
        problem = None
        try:
            write_results(path, document)
        except (OSError, UsageError) as error:
            problem = f"{error}. {self._keep_journal(path)}"
        # The results come first: after a hang-up or `| head` there is nowhere to print.
        with contextlib.suppress(OSError):
            print(closing_report(records, _lit_shows_reports()))
            if not problem:
                print(f"Results: {path}")
            if parameters.keep_files:
                print(f"Programs: {self.scratch}")
            sys.stdout.flush()
        if unfinished:
            problem = problem or f"incomplete: {unfinished} of {len(selected)} jobs did not finish"
        if self.deal and self.deal.leaves_the_work_to_others:
            say("note", "this shard has nothing to judge; `offlit merge` judges the whole run")
        else:
            problem = problem or why_evidence_is_lacking(records, is_build_only(parameters.devices))
        if problem:
            say("error", problem)
            return 1
        return None

    def _document(
        self, records: Sequence[Record], tests: Sequence[Test], *, complete: bool
    ) -> dict[str, Any]:
        return self.run.document(
            records, tests, complete=complete, shard=self._shard(), suite=self.suite.names
        )

    def _keep_journal(self, results: Path) -> str:
        self.results_are_in_journal_only = True
        with contextlib.suppress(OSError):
            for path in [] if self.parameters.keep_files else self.scratch.iterdir():
                if path.is_dir():
                    shutil.rmtree(path, ignore_errors=True)
        command = shlex.join(["offlit", "recover", str(self.scratch), "--results", str(results)])
        return f"The journal is kept; make room or name another file, and run: {command}"

    def _shard(self) -> Shard | None:
        if not (deal := self.deal):
            return None
        digests = fingerprint([test.job for test in deal.everything], self.parameters)
        return Shard(deal.number, deal.count, len(deal.share), digests)


def _reports_of(lit_options: Any) -> list[tuple[Path | None, FileKind]]:
    """lit's own reports. It writes each over whatever is there, unless it picks a new name."""
    return [
        (
            None if getattr(each, "use_unique_output_file_name", False) else Path(each.output_file),
            JUNIT if isinstance(each, lit.reports.XunitReport) else LIT_JSON,
        )
        for each in lit_options.reports
    ]


def _lit_shows_reports() -> bool:
    options = lit.cl_arguments.parse_args()
    if hasattr(options, "test_output"):
        return options.test_output not in (None, "off")
    return bool(options.showOutput or options.showAllOutput)


def _refuse(error: UsageError) -> NoReturn:
    say("error", str(error))
    sys.exit(2)
