"""Whether a commit's records show the fault that is sought. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from offlit.engine.records import Record
from offlit.verdicts.kinds import BUILD_FAULTS, FAULTS, RUN_FAULTS, Outcome, Verdict


class Answer(Enum):
    """In order of precedence among the jobs of one commit."""

    PRESENT = auto()
    UNKNOWN = auto()
    ABSENT = auto()


@dataclass(frozen=True)
class Question:
    sought: frozenset[Verdict] = FAULTS
    # Words that the fault's message or diagnostics must hold.
    message: str = ""
    # Verdicts that the user knows not to hide the fault.
    tolerated: frozenset[Verdict] = frozenset()
    only_unexpected: bool = False

    def answer(self, records: Sequence[Record]) -> tuple[Answer, Record]:
        """With the record that decides it; there must be one."""
        if all(record.verdict in (Verdict.SKIPPED, Verdict.ERROR) for record in records):
            return Answer.UNKNOWN, records[0]
        answers = [(self._answer_one(record), record) for record in records]
        return min(answers, key=lambda pair: pair[0].value)

    def _answer_one(self, record: Record) -> Answer:
        verdict = record.verdict
        if self.only_unexpected and record.outcome is Outcome.EXPECTED_FAILURE:
            return Answer.ABSENT
        if verdict in self.tolerated or verdict is Verdict.PASS:
            return Answer.ABSENT
        seen = {verdict, *record.runs} if verdict is Verdict.FLAKY else {verdict}
        if seen & self.sought and self.message in f"{record.message}\n{record.details}":
            return Answer.PRESENT
        # Any other fault may stand in its way, unless the job got past the stage where it lies.
        was_built = verdict in RUN_FAULTS | {Verdict.BUILT, Verdict.UNPROVEN}
        return Answer.ABSENT if was_built and self.sought <= BUILD_FAULTS else Answer.UNKNOWN
