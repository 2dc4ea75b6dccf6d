"""Expectations that match nothing, or whose jobs now pass."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from offlit.baseline.jobs import HeldJob
from offlit.baseline.revision import Revision
from offlit.bugs.expectations import Expectation
from offlit.verdicts.kinds import UNJUDGED, Outcome, Verdict

_NAMED_JOBS = 3


def stale_expectations(revision: Revision) -> list[str]:
    """A line for each. Line numbers are those of the revised baseline."""
    selected = defaultdict(list)
    for job in revision.after:
        for entry in job.applicable:
            selected[entry].append(job)
    tests_run = {job.result.test for job in revision.after}
    lines = [
        f"{entry.origin}: {problem}"
        for entry in revision.expectations
        for problem in _problems(entry, selected[entry], was_run=bool(entry.tests & tests_run))
    ]
    return lines + [
        f"the baseline's {_verdicts(entry)} for {min(entry.tests)} {entry.toolchains[0]}: "
        "now passes, so the change takes it out"
        for entry in revision.retired
    ]


def _problems(entry: Expectation, jobs: Sequence[HeldJob], was_run: bool) -> Iterator[str]:
    for pattern in entry.unmatched:
        yield f"'{pattern}' matches no test of the suite"
    # Most shipped entries are about other people's compilers.
    if entry.in_baseline and was_run and not jobs:
        yield f"matches no job of this run, though {min(entry.tests)} was run"
    passing = [job for job in jobs if job.held_against([entry]).outcome is Outcome.UNEXPECTED_PASS]
    if passing:
        named = ", ".join(job.result.name for job in passing[:_NAMED_JOBS])
        more = ", ..." if len(passing) > _NAMED_JOBS else ""
        is_proven = all(job.result.verdict is Verdict.PASS for job in passing)
        yield (
            f"expects {_verdicts(entry)}, but {len(passing)} of its {len(jobs)} jobs now "
            f"{'pass' if is_proven else 'get past that'}: {named}{more}"
        )
    elif entry.in_baseline and jobs and all(_could_do_without(entry, job) for job in jobs):
        yield "this run does not need it: the other expectations say the same"


def _could_do_without(entry: Expectation, job: HeldJob) -> bool:
    """A race that did not show itself still needs its entry."""
    return (
        len(entry.verdicts) == 1
        and (job.result.verdict in entry.verdicts or job.result.verdict not in UNJUDGED)
        and not job.is_unexpected_without(entry)
    )


def _verdicts(entry: Expectation) -> str:
    return " or ".join(sorted(entry.verdicts))
