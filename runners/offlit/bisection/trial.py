"""Runs the chosen tests on the compiler as it is now."""

import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.outputs import RESULTS, Output, check_outputs
from offlit.base.workspace import make_scratch
from offlit.discovery.targets import discover_targets
from offlit.engine.filecheck import find_filecheck
from offlit.engine.jobs import Job
from offlit.engine.parameters import Parameters
from offlit.engine.pipeline import Context, run_job
from offlit.engine.project import Suite
from offlit.engine.records import Record
from offlit.results.write import as_json, results_document
from offlit.run.lit_arguments import find_tests
from offlit.toolchains.config import find_config, read_config, tree_tool_folders


class ChosenTests:
    def __init__(self, names: Sequence[str], parameters: Parameters) -> None:
        """Finds the mistakes that can be found before the compiler is built."""
        paths = find_tests(names)
        projects = {_project_of(path) for path in paths}
        if len(projects) > 1:
            raise UsageError("the tests belong to several suites; name those of one")
        self._project = projects.pop()
        self._parameters = parameters
        self._suite = Suite(self._project, parameters.baseline, parameters.wanted)
        files = sorted({file for path in paths for file in (path, *path.rglob("*"))})
        self._tests = [test for file in files if (test := self._suite.read(file))]
        if not self._tests:
            raise UsageError(f"there is no test in {', '.join(map(str, paths))}")
        check_outputs([(parameters.results, RESULTS)], [*files, *parameters.input_files])

    def run(self) -> list[Record]:
        """Leaves out jobs that no commit could run. Raises UnusableToolchain, or UsageError."""
        scratch = make_scratch(self._parameters.work_folder)
        try:
            return self._run_in(scratch)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _run_in(self, scratch: Path) -> list[Record]:
        parameters, started = self._parameters, datetime.now(UTC)
        configured = read_config(find_config(parameters.config, self._project))
        selection = discover_targets(parameters, configured, os.get_exec_path(), scratch)
        jobs = [
            job
            for test in self._tests
            for job in self._suite.plan(test, selection.targets, parameters.opts, scratch)
        ]
        filecheck = find_filecheck(None, []) or find_filecheck(None, tree_tool_folders(configured))
        _refuse_the_hopeless(jobs, filecheck)
        context = Context(scratch, parameters.limits, filecheck, parameters.repeat, parameters.seed)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            records = list(pool.map(lambda job: run_job(job, context), jobs))
        if parameters.results:
            document = results_document(
                records,
                selection.targets,
                tests=self._tests,
                started=started,
                complete=True,
                parameters=parameters.as_typed,
                notices=[*selection.warnings, *selection.notes],
                suite=self._suite.names,
            )
            output = Output(parameters.results, RESULTS)
            output.write_or_set_aside(as_json(document), parameters.work_folder)
        return [record for job, record in zip(jobs, records, strict=True) if _can_matter(job)]


def _refuse_the_hopeless(jobs: Sequence[Job], filecheck: str | None) -> None:
    if not any(map(_can_matter, jobs)):
        raise UsageError(f"every job would be skipped: {jobs[0].skip_reason}")
    for job in jobs:
        if job.test.checks and job.target.device.runs_programs and not filecheck:
            raise UsageError(f"{job.test.name} has CHECK lines, and there is no FileCheck")


def _can_matter(job: Job) -> bool:
    """A skip matters when it is this commit's doing: its compiler for the language is broken."""
    language, target = job.test.language, job.target
    is_broken = language in target.missing_languages and language in target.toolchain.compilers
    return not job.skip_reason or is_broken


def _project_of(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if (folder / "lit.cfg.py").is_file())
