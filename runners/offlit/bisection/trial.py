"""Runs the chosen tests on the compiler as it is now."""

from collections.abc import Sequence

from offlit.base.errors import UsageError
from offlit.base.outputs import RESULTS, Output, check_outputs
from offlit.engine.jobs import Job
from offlit.engine.parameters import Parameters
from offlit.engine.records import Record
from offlit.results.write import as_json
from offlit.run.chosen_tests import find_tests, select_tests
from offlit.run.setup import open_run


class ChosenTests:
    def __init__(self, names: Sequence[str], parameters: Parameters) -> None:
        """Finds the mistakes that can be found before the compiler is built."""
        self._parameters = parameters
        self._tests, self._suite = select_tests(names, parameters.baseline, parameters.wanted)
        files = [file for path in find_tests(names) for file in (path, *path.rglob("*"))]
        check_outputs([(parameters.results, RESULTS)], [*files, *parameters.input_files])

    def run(self) -> list[Record]:
        """Leaves out jobs that no commit could run. Raises UnusableToolchain, or UsageError."""
        parameters, suite = self._parameters, self._suite
        with open_run(parameters, suite.project) as run:
            targets = run.select().targets
            jobs = []
            for test in self._tests:
                run.require_filecheck_for(test)
                jobs += suite.plan(test, targets, parameters.opts, run.scratch)
            if not any(map(_can_matter, jobs)):
                raise UsageError(f"every job would be skipped: {jobs[0].skip_reason}")
            records = run.judge(jobs)
        if parameters.results:
            text = as_json(run.document(records, self._tests, suite=suite.names))
            Output(parameters.results, RESULTS).write_or_set_aside(text, parameters.work_folder)
        return [record for job, record in zip(jobs, records, strict=True) if _can_matter(job)]


def _can_matter(job: Job) -> bool:
    """A skip matters when it is this commit's doing: its compiler for the language is broken."""
    language, target = job.test.language, job.target
    is_broken = language in target.missing_languages and language in target.toolchain.compilers
    return not job.skip_reason or is_broken
