"""What it means when a job's verdict changes. Pure."""

from dataclasses import dataclass
from enum import StrEnum

from offlit.bugs.expectations import disproves
from offlit.engine.records import Record
from offlit.verdicts.causes import cause
from offlit.verdicts.kinds import BUILD_FAULTS, FAULTS, RUN_FAULTS, UNJUDGED, Outcome, Verdict

_NO_EVIDENCE = UNJUDGED | {Verdict.ERROR}
# How much a verdict shows; a fault shows as much as a pass.
_EVIDENCE = {Verdict.ERROR: 0, Verdict.SKIPPED: 1, Verdict.BUILT: 2, Verdict.UNPROVEN: 3}
_FULL_EVIDENCE = 4
_CAUSE_IS_IN_MESSAGE = BUILD_FAULTS | {Verdict.CRASH, Verdict.HANG}


class ChangeKind(StrEnum):
    """In the order of the report."""

    REGRESSION = "regression"
    LOST_EVIDENCE = "lost-evidence"
    CHANGED_FAILURE = "changed-failure"
    FLAKE = "flake"
    FIX = "fix"
    CHANGED_EVIDENCE = "changed-evidence"
    NEW = "new"
    VANISHED = "vanished"
    REMOVED = "removed"


@dataclass(frozen=True)
class Circumstances:
    """What the two sides have in common."""

    # Then they word a fault alike.
    same_family_and_device: bool = False
    # Then a race that is known on one side is there on the other.
    same_platform: bool = False
    # Then a job that the new side lacks was cut off, and not left out on purpose.
    new_run_is_short: bool = False
    # The tests that the new side's suite had, if its file says.
    new_suite: frozenset[str] | None = None
    part_was_asked_for: bool = False


def classify(
    old: Record | None, new: Record | None, circumstances: Circumstances
) -> ChangeKind | None:
    """None when nothing has changed."""
    if old is None:
        return ChangeKind.NEW
    if new is None:
        if circumstances.new_suite and old.test not in circumstances.new_suite:
            return ChangeKind.REMOVED
        was_cut_off = old.verdict is Verdict.PASS and circumstances.new_run_is_short
        return ChangeKind.LOST_EVIDENCE if was_cut_off else ChangeKind.VANISHED
    before, after = old.verdict, new.verdict
    if before is after and before is not Verdict.FLAKY:
        has_new_cause = (
            before in _CAUSE_IS_IN_MESSAGE
            and circumstances.same_family_and_device
            and old.message != new.message
            and cause(old.message) != cause(new.message)
        )
        return ChangeKind.CHANGED_FAILURE if has_new_cause else None
    if before is Verdict.PASS and after in _NO_EVIDENCE:
        return ChangeKind.LOST_EVIDENCE
    if circumstances.same_platform and _is_known_race(old, new):
        return ChangeKind.FLAKE
    if _disproves(before, new):
        return ChangeKind.REGRESSION
    if _disproves(after, old):
        return ChangeKind.FIX
    if _is_flake(before, after):
        return ChangeKind.FLAKE
    if before in FAULTS and after in FAULTS:
        return ChangeKind.CHANGED_FAILURE
    return ChangeKind.CHANGED_EVIDENCE


def fails(
    kind: ChangeKind,
    old: Record | None,
    new: Record | None,
    circumstances: Circumstances,
    *,
    is_strict: bool,
) -> bool:
    if kind in (ChangeKind.REGRESSION, ChangeKind.LOST_EVIDENCE):
        return True
    if new is None:
        is_on_purpose = circumstances.part_was_asked_for and not circumstances.new_run_is_short
        return kind is ChangeKind.VANISHED and not is_on_purpose
    if is_strict and is_bad_news(old, new):
        return True
    if old is None or (circumstances.same_platform and _varies_as_recorded(old, new)):
        return False
    was_right = old.verdict in (Verdict.PASS, Verdict.UNPROVEN)
    return (was_right and new.verdict is Verdict.FLAKY) or is_now_silently_wrong(old, new)


def is_now_silently_wrong(old: Record | None, new: Record | None) -> bool:
    return _was_wrong(new) and not _was_wrong(old)


def is_bad_news(old: Record | None, new: Record) -> bool:
    """Of a job that has changed: all but fixes, more evidence, and a flake that stays one."""
    if new.verdict in FAULTS or new.verdict is Verdict.ERROR:
        return not (old and old.verdict is new.verdict is Verdict.FLAKY)
    if old is None or disproves(new.verdict, old.verdict):
        return False
    return _EVIDENCE.get(new.verdict, _FULL_EVIDENCE) < _EVIDENCE.get(old.verdict, _FULL_EVIDENCE)


def _was_wrong(result: Record | None) -> bool:
    """In any of its runs."""
    return result is not None and Verdict.WRONG_RESULT in (result.verdict, *result.runs)


def _disproves(verdict: Verdict, other: Record) -> bool:
    """A job whose runs disagree only in how they fail is as broken as any."""
    if other.verdict is Verdict.FLAKY and other.runs:
        return all(disproves(verdict, run) for run in other.runs)
    return disproves(verdict, other.verdict)


def _is_flake(before: Verdict, after: Verdict) -> bool:
    if before is Verdict.FLAKY:
        return after is Verdict.PASS or after in RUN_FAULTS
    return after is Verdict.FLAKY


def _is_known_race(old: Record, new: Record) -> bool:
    return any({old.verdict, new.verdict} <= _race(side) for side in (old, new))


def _varies_as_recorded(old: Record, new: Record) -> bool:
    """Also between two faults, as a stray write that may or may not crash."""
    both = {old.verdict, new.verdict}
    return _is_known_race(old, new) or any(both <= _recorded(side) for side in (old, new))


def _race(result: Record) -> set[str]:
    """The verdicts of the known race that the result rests on, if it does."""
    verdicts = _recorded(result)
    return verdicts | {Verdict.PASS} if verdicts & {Verdict.FLAKY, Verdict.PASS} else set()


def _recorded(result: Record) -> set[str]:
    entry = result.outcome is Outcome.EXPECTED_FAILURE and result.expectation
    return set(entry.verdicts) if entry else set()
