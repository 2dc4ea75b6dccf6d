"""Shows what a run would change in a baseline, asks, and writes."""

import difflib
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from offlit.base.errors import UsageError, one_of
from offlit.base.terminal import printable, say
from offlit.baseline.entries import why_not_acceptable
from offlit.baseline.jobs import FinishedJob, HeldJob, finished_jobs
from offlit.baseline.revision import revise
from offlit.baseline.stale import stale_expectations
from offlit.bugs.editor import ExpectationsFile
from offlit.bugs.expectations import BASELINE_FORMAT, OPT_LEVELS, read_shipped
from offlit.engine.project import names_below
from offlit.results.read import ResultsFile, read_results
from offlit.toolchains.devices import split_device_name
from offlit.toolchains.families import FAMILIES
from offlit.verdicts.causes import without_folders
from offlit.verdicts.kinds import Verdict

_HEADING = f"""\
# This site's known verdicts, for `lit suites/ -Dbaseline=FILE`. Of the entries that select a job,
# the last one counts, in place of offlit's own. `offlit accept` keeps your comments and reasons.
format = {BASELINE_FORMAT}
"""


def accept(results: Path, baseline: Path, project: Path, *, agreed: bool, dry_run: bool) -> bool:
    """True if the baseline, as it is stored afterwards, expects every job of the run."""
    run = read_results(results)
    _check_destination(baseline, run, project)
    names = _test_names(project)
    jobs = _jobs_of_suite(run, names, project)
    shipped = read_shipped(project / "expected", names, tests_must_exist=False)
    file = ExpectationsFile(baseline, _HEADING)
    revision = revise(file, jobs, shipped, names, run.header.started[:10])
    pairs = zip(revision.before, revision.after, strict=True)
    accepted = [old for old, new in pairs if old.is_unexpected and not new.is_unexpected]
    refused = [job for job in revision.after if job.is_unexpected]
    accepted.sort(key=lambda job: job.result.verdict is not Verdict.WRONG_RESULT)

    changes = file.text() != file.original
    if changes:
        _print_difference(file)
    _print_section("To accept", [_describe_acceptance(job) for job in accepted])
    _print_section("Cannot be accepted, and will still fail", [*map(_describe_refusal, refused)])
    _print_section("Stale expectations", stale_expectations(revision))
    if not changes:
        print(printable(f"Nothing to change in {baseline}."))
    elif dry_run or not (agreed or _user_agrees(baseline)):
        print("Nothing was written; --yes writes without asking.")
        return False
    else:
        file.save()
        option = f"-Dbaseline={shlex.quote(str(baseline))}"
        print(printable(f"Wrote {baseline}. Give `offlit run` or lit the option {option}"))
    return not refused


def _check_destination(baseline: Path, run: ResultsFile, project: Path) -> None:
    expected = (project / "expected").resolve()
    if baseline.resolve().parent in (expected, *(expected / family for family in FAMILIES)):
        raise UsageError(f"{baseline}: a baseline must stand outside the suite's expected/ folder")
    used = run.header.parameters.get("baseline")
    if used and Path(used).name != baseline.name:
        say("warning", f"the run used the baseline {used}, not {baseline}; --baseline names one")
    for gap in run.gaps():
        say("warning", f"{gap}; the entries of the other jobs stay as they are")


def _test_names(project: Path) -> frozenset[str]:
    suites = project / "suites"
    if not suites.is_dir():
        raise UsageError(f"--project: {project} has no suites/ folder")
    return frozenset(names_below(suites))


def _jobs_of_suite(run: ResultsFile, names: frozenset[str], project: Path) -> list[FinishedJob]:
    if not run.results:
        raise UsageError(f"{run.path}: holds no results")
    jobs = [job for job in finished_jobs(run) if job.result.test in names]
    if foreign := sorted({result.test for result in run.results} - names):
        where = f"not in {project / 'suites'}, such as {foreign[0]}"
        if not jobs:
            raise UsageError(f"{run.path}: its tests are {where}; --project names another suite")
        say("warning", f"left out {len(foreign)} of the run's tests, which are {where}")
    try:
        for device, opt in {(job.result.device, job.result.opt) for job in jobs}:
            split_device_name(device)
            one_of("level", OPT_LEVELS)(opt)
    except ValueError as error:
        raise UsageError(f"{run.path}: {error}") from None
    return jobs


def _print_difference(file: ExpectationsFile) -> None:
    old, new = (text.split("\n")[:-1] for text in (file.original, file.text()))
    name = str(file.path)
    for line in difflib.unified_diff(old, new, name, name, n=4, lineterm=""):
        print(printable(line))
    print()


def _print_section(title: str, lines: Sequence[str]) -> None:
    if lines:
        print(f"{title} ({len(lines)}):", *_indented(lines), "", sep="\n")


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {printable(' '.join(line.split()))}" for line in lines]


def _describe_acceptance(job: HeldJob) -> str:
    entry = job.expectation
    expected = f"; {entry.origin} expects {' or '.join(sorted(entry.verdicts))}" if entry else ""
    return f"{job.result.name}: {job.result.verdict}{expected}"


def _describe_refusal(job: HeldJob) -> str:
    why = why_not_acceptable(job) or "no selector tells it from another job with another verdict"
    return f"{job.result.name}: {job.result.verdict} ({without_folders(job.result.message)}): {why}"


def _user_agrees(baseline: Path) -> bool:
    """Only someone who has seen the change can agree to it."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        return input(printable(f"Write {baseline}? [y/N] ")).strip().lower() in ("y", "yes")
    except EOFError:
        return False
