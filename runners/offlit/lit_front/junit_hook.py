"""Puts verdicts into lit's JUnit file, which would show expected failures as plain passes."""

from collections.abc import Sequence
from typing import Any, TextIO

import lit.reports
import lit.Test

from offlit.lit_front.job_format import JobFormat, JobTest
from offlit.results.ending import why_unproven
from offlit.results.journal import Journal
from offlit.results.junit import junit_problem, junit_suite


def install_junit_hook(job_format: JobFormat) -> None:
    """lit has no interface for this. Other suites in the same run keep lit's own output."""
    lit_writer = lit.reports.XunitReport._write_testsuite

    def write(report: Any, file: TextIO, suite: Any, tests: Sequence[JobTest]) -> None:
        if suite.config.test_format is not job_format:
            lit_writer(report, file, suite, tests)
            return
        records = {record.name: record for record in Journal(job_format.context.scratch).read()}
        done = [records[test.job.name] for test in tests if test.job.name in records]
        # lit has a result and the journal has none only if offlit itself failed.
        if any(test.isFailure() and test.job.name not in records for test in tests):
            lit_writer(report, file, suite, tests)
            return
        not_run = [
            (test.job, "not selected" if test.result.code is lit.Test.EXCLUDED else "not run")
            for test in tests
            if test.job.name not in records
        ]
        file.writelines(junit_suite(done, not_run, job_format.allow_unexpected_pass))
        file.write(junit_problem(why_unproven(done)))

    lit.reports.XunitReport._write_testsuite = write
