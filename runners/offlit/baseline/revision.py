"""Edits a baseline, in memory, until it expects every job that may be accepted."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from offlit.baseline.entries import (
    has_own_words,
    is_only_about,
    new_entry,
    observation_of,
    why_not_acceptable,
)
from offlit.baseline.jobs import FinishedJob, HeldJob, hold_all
from offlit.bugs.editor import ExpectationsFile
from offlit.bugs.entries import Observation
from offlit.bugs.expectations import Expectation, read_baseline
from offlit.verdicts.kinds import FAULTS


@dataclass(frozen=True)
class Revision:
    # The shipped expectations and the revised baseline's.
    expectations: list[Expectation]
    before: list[HeldJob]
    after: list[HeldJob]
    # Entries that are gone from the baseline because their jobs now pass.
    retired: list[Expectation]


def revise(
    file: ExpectationsFile,
    jobs: Sequence[FinishedJob],
    shipped: Sequence[Expectation],
    test_names: Collection[str],
    date: str,
) -> Revision:
    def current() -> list[Expectation]:
        return [*shipped, *read_baseline(file.table(), test_names)]

    original = current()
    before = hold_all(jobs, original)
    retired = _edit_broken_entries(file, original[len(shipped) :], before)
    # An entry for `cuda` selects `cuda:0` too, so those for `cuda:0` must come after it.
    for is_numbered in (False, True):
        stage = (job for job in jobs if (":" in job.platform.exact_device) == is_numbered)
        _append_entries(file, hold_all(stage, current()), date)
    revised = current()
    return Revision(revised, before, hold_all(jobs, revised), retired)


def _needs_accepting(job: HeldJob) -> bool:
    return job.is_unexpected and not why_not_acceptable(job)


def _edit_broken_entries(
    file: ExpectationsFile, baseline: Sequence[Expectation], jobs: Sequence[HeldJob]
) -> list[Expectation]:
    """Wider entries are left alone: they speak of jobs that this run knows nothing about."""
    broken, still_needed = defaultdict(list), set()
    for job in jobs:
        if entry := job.baseline_entry:
            if _needs_accepting(job) and is_only_about(entry, job):
                broken[entry].append(job)
            elif not _needs_accepting(job):
                still_needed.add((entry, job.result.opt))
    retired = []
    for number, entry in enumerate(baseline):
        breaking = [job for job in broken[entry] if (entry, job.result.opt) not in still_needed]
        if breaking and _edit_entry(file, number, entry, breaking):
            retired.append(entry)
    return retired


def _edit_entry(
    file: ExpectationsFile, number: int, entry: Expectation, jobs: Sequence[HeldJob]
) -> bool:
    """True if the entry goes because its fault is gone."""
    if other_levels := [opt for opt in entry.opts if all(job.result.opt != opt for job in jobs)]:
        file.update(number, {"opt": other_levels})
        return False
    observations = {observation_of(job, entry) for job in jobs}
    is_annotated = has_own_words(entry) or file.has_comments(number)
    still_fails = entry.verdicts & FAULTS and all(job.result.verdict in FAULTS for job in jobs)
    is_needed = any(job.is_unexpected_without(entry) for job in jobs)
    if still_fails and is_needed and len(observations) == 1:
        (seen,) = observations
        if is_annotated or len(seen.verdicts) > 1:
            file.update(number, {"verdict": seen.verdict_value, "message": seen.message or None})
            return False
    if is_annotated:
        now = " or ".join(sorted({job.result.verdict for job in jobs}))
        file.comment_out(number, f"Retired by offlit accept: the verdict is now {now}.")
    else:
        file.remove(number)
    return all(job.result.verdict not in FAULTS for job in jobs)


def _append_entries(file: ExpectationsFile, jobs: Sequence[HeldJob], date: str) -> None:
    groups: dict[tuple[str, str, str, Observation], list[HeldJob]] = defaultdict(list)
    for job in filter(_needs_accepting, jobs):
        result = job.result
        seen = observation_of(job, job.baseline_entry or job.expectation)
        groups[result.test, result.toolchain, result.device, seen].append(job)
    for (*_, seen), group in groups.items():
        file.append(new_entry(group, seen, date))
