"""Builds a commit, tries it, and tells git."""

from offlit.base.errors import UsageError
from offlit.base.terminal import say
from offlit.bisection.checkout import build_compiler, skips_in_a_row
from offlit.bisection.question import Answer, Question
from offlit.bisection.trial import ChosenTests
from offlit.discovery.errors import UnusableToolchain
from offlit.results.summary import headline, verdict_table

# git's words for the two sides are "old" or "good", and "new" or "bad".
OLD, NEW, SKIP = 0, 1, 125


def bisect_step(
    trial: ChosenTests, question: Question, build: str | None, *, seeks_fix: bool, max_skips: int
) -> int:
    """The exit status. Raises UsageError where the bisection should stop."""
    answer, why = _examine(trial, question, build)
    if answer is Answer.UNKNOWN:
        say("skip", why)
        if skips_in_a_row() >= max_skips:
            raise UsageError(
                f"{max_skips + 1} commits in a row could not be judged, which looks like a flaw "
                "of the set-up; if it is none, go on with a greater --max-skips"
            )
        return SKIP
    is_new = (answer is Answer.PRESENT) != seeks_fix
    words = ("broken", "fixed") if seeks_fix else ("good", "bad")
    say(words[is_new], why)
    return NEW if is_new else OLD


def _examine(trial: ChosenTests, question: Question, build: str | None) -> tuple[Answer, str]:
    if build and (status := build_compiler(build)):
        return Answer.UNKNOWN, f"the compiler does not build (status {status})"
    try:
        records = trial.run()
    except UnusableToolchain as error:
        return Answer.UNKNOWN, str(error)
    print(verdict_table(records), flush=True)
    answer, record = question.answer(records)
    if answer is Answer.ABSENT:
        return answer, "no job shows the bug"
    why = f"{record.name}: {headline(record)}"
    if answer is Answer.UNKNOWN and record.verdict not in question.tolerated | question.sought:
        why += f"; if that cannot hide the bug, add --tolerate {record.verdict}"
    return answer, why
