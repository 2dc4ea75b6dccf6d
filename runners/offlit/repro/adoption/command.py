"""`offlit adopt`, from the command line to the files that it writes."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from offlit.base.document import as_text
from offlit.base.errors import UsageError
from offlit.base.outputs import SOURCE, Output
from offlit.base.parallel import in_parallel
from offlit.base.paths import CHECKOUT, INSTALLED
from offlit.base.terminal import printable, say
from offlit.bugs.editor import ExpectationsFile
from offlit.bugs.expectations import OPT_LEVELS, read_expectations
from offlit.engine.jobs import Job, plan_jobs
from offlit.engine.mpi import MpiJobs
from offlit.engine.pipeline import run_job
from offlit.engine.project import Suite
from offlit.engine.records import Record
from offlit.repro.account import Account
from offlit.repro.adoption.entries import expectation_entries, read_reasons
from offlit.repro.investigation import Findings, investigate
from offlit.repro.placing import Place
from offlit.repro.session import Session, open_session
from offlit.repro.submission import Submission
from offlit.results.summary import is_unexpected, verdict_table
from offlit.source.languages import language_of
from offlit.suite.features import read_catalogue
from offlit.suite.header import CITED_RULE, Test, read_test
from offlit.suite.header_writer import Description, as_suite_test, opens_with_prose, with_features
from offlit.verdicts.kinds import BUILD_FAULTS, RUN_FAULTS, Outcome, Verdict

_NOT_IN_A_TEST = (
    "exact",
    "args",
    "stdin",
    "data",
    "prefix",
    "host_prefix",
    "self_checking",
    "rtol",
    "atol",
    "ignore",
    "ignore_file",
)


def adopt(options: argparse.Namespace) -> int:
    project = _project(options.project)
    name = _test_name(options.name, options.file)
    path = project / "suites" / name
    if path.exists():
        raise UsageError(f"{path} exists already; choose another --name")
    _check_features(options.covers, project)
    for option in _NOT_IN_A_TEST:
        if getattr(options, option):
            raise UsageError(
                f"--{option.replace('_', '-')} has no place in a suite test, which stands alone, "
                "prints exact values and does not judge itself"
            )
    with open_session(
        [options.file], options, check=lambda s: _check_program(s, options)
    ) as session:
        findings = investigate(session.bench, session.run.parameters.opts, session.context)
        _check_findings(findings)
        text = _test_text(session.submission.test, findings, options)
        judged = _judge_as_test(text, name, project, session)
    print(verdict_table([record for _, record in judged]))
    failures = [(job, record) for job, record in judged if is_unexpected(record)]
    _check_verdicts(judged, findings)
    reasons = read_reasons(options.reason, list(dict.fromkeys(r.toolchain for _, r in failures)))
    files: dict[str, ExpectationsFile] = {}
    for family, entry in expectation_entries(failures, session.run.parameters.opts, reasons):
        if family not in files:
            files[family] = ExpectationsFile(project / "expected" / f"{family}.toml")
        files[family].append(entry)
    _write(path, text, list(files.values()), dry_run=options.dry_run)
    return 0


def _project(named: Path | None) -> Path:
    if named:
        return named.absolute()
    if (Path.cwd() / "suites").is_dir():
        return Path.cwd()
    if INSTALLED:
        raise UsageError("name a checkout, or a folder for suites/ and expected/, with --project")
    return CHECKOUT


def _test_name(given: str, file: Path) -> str:
    suffix = file.suffix if file.suffix in (".C", ".F90") else file.suffix.lower()
    stem = given.removeprefix("suites/").removesuffix(file.suffix)
    if not re.fullmatch(r"\w+(/\w+)+", stem, re.ASCII):
        raise UsageError(
            f"--name: '{given}' is not like collapse/template_local: an area and a name"
        )
    if not language_of(file):
        raise UsageError(f"{file}: a suite test is a .cpp, a .c or a free-form .f90 file")
    return stem + suffix


def _check_features(covers: str, project: Path) -> None:
    catalogue = read_catalogue(project / "suites")
    for name in filter(None, map(str.strip, covers.split(","))):
        if name not in catalogue:
            raise UsageError(f"--covers: '{name}' is no feature; `offlit coverage` lists them")
    if catalogue and not covers:
        say("note", "`offlit lint` wants a COVERS line in each test; --covers writes one")


def _check_program(submission: Submission, options: argparse.Namespace) -> None:
    test = submission.test
    if headers := [path.name for path in submission.files.texts if path != test.path]:
        raise UsageError(f"a suite test is one file, and this one includes {', '.join(headers)}")
    if test.recipe.inputs:
        raise UsageError("only a test of one file can be adopted; copy this one and its inputs")
    if submission.level and submission.level not in OPT_LEVELS:
        raise UsageError(f"-{submission.level} is no level of the suite: {', '.join(OPT_LEVELS)}")
    if not test.is_foreign:
        return
    cites_rule = CITED_RULE.match(options.rule)
    needs = {
        "--openmp, the oldest version in which it conforms": test.openmp,
        "--rule, as 'OpenMP 5.2, 4.4.3 (collapse)' or 'extension (...)'": cites_rule,
        "--summary, a sentence on what must hold": options.summary or opens_with_prose(test),
    }
    if missing := [need for need, given in needs.items() if not given]:
        raise UsageError(f"a suite test needs {'; '.join(missing)}")


def _check_findings(findings: Findings) -> None:
    is_at_fault = any(each.place is Place.PROGRAM for each in findings.conclusions)
    verdicts = {trial.verdict for trial in findings.trials}
    judged = verdicts & (BUILD_FAULTS | RUN_FAULTS | {Verdict.PASS})
    if is_at_fault or Verdict.ERROR in verdicts or not judged:
        print(as_text(Account(findings, (), ()).blocks()))
        why = "the fault seems to be its own" if is_at_fault else "it cannot be judged"
        raise UsageError(f"the program is not adopted, as {why}")
    for oracle in findings.oracles.values():
        if oracle.right.files or oracle.masked_lines:
            deed = "writes files" if oracle.right.files else "prints timings or its process id"
            raise UsageError(
                f"the program is not adopted, as it {deed}; a suite test prints all its results "
                "on standard output, and the same ones every time"
            )


def _test_text(test: Test, findings: Findings, options: argparse.Namespace) -> str:
    if not test.is_foreign:
        return with_features(test, options.covers)
    ran = [trial for trial in findings.trials if trial.record.runs]
    # The investigation may have found a fairer oracle than the serial build.
    output = (ran[0].job.test if ran else test).expected_output
    partly = (t.record for t in ran if t.is_right and t.record.kernels != t.record.launched)
    launches = next((len(record.launched) for record in partly), test.launches)
    about = Description(options.summary, options.rule, options.report, options.covers)
    return as_suite_test(test, about, output, launches)


def _judge_as_test(
    text: str, name: str, project: Path, session: Session
) -> list[tuple[Job, Record]]:
    """As lit will, with the expectations that there are."""
    context = replace(session.context, scratch=session.context.scratch / "as-test")
    draft = context.scratch / name
    draft.parent.mkdir(parents=True)
    draft.write_text(text, encoding="utf-8")
    test = read_test(draft, name, session.submission.test.language)
    names = [*Suite(project).names, name]
    known = read_expectations(project / "expected", names)
    planned = plan_jobs(test, session.run.selection.targets, session.run.parameters.opts, known)
    jobs = list(map(MpiJobs(context.scratch).adapt, planned))
    return list(zip(jobs, in_parallel(lambda job: run_job(job, context), jobs), strict=True))


def _check_verdicts(judged: Sequence[tuple[Job, Record]], findings: Findings) -> None:
    before = {trial.name: trial.verdict for trial in findings.trials}
    for job, record in judged:
        pair = {record.verdict, before[job.configuration]}
        if record.outcome is Outcome.UNEXPECTED_PASS and record.expectation:
            raise UsageError(f"{record.expectation.origin} would expect it to fail; narrow that")
        if len(pair) > 1 and not pair & {Verdict.FLAKY, Verdict.SKIPPED}:
            raise UsageError(
                f"as a suite test, {job.configuration} is {record.verdict} and no longer "
                f"{before[job.configuration]}: {record.message}"
            )


def _write(path: Path, text: str, files: Sequence[ExpectationsFile], *, dry_run: bool) -> None:
    print(printable(f"\n{path}:\n{text}" if dry_run else f"\nTest: {path}"))
    for file in files:
        print(printable(f"{file.path}:\n{file.text().removeprefix(file.original).strip()}\n"))
    if dry_run:
        print("Nothing was written.")
        return
    Output(path, SOURCE).write(text)
    for file in files:
        file.save()
