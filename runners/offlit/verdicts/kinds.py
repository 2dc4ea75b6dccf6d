"""What can happen to a job."""

from dataclasses import dataclass
from enum import StrEnum

from offlit.verdicts.differences import Differences


class Verdict(StrEnum):
    PASS = "pass"
    WRONG_RESULT = "wrong-result"
    HOST_FALLBACK = "host-fallback"
    UNPROVEN = "unproven"
    CRASH = "crash"
    HANG = "hang"
    REJECTED = "rejected"
    LINK_ERROR = "link-error"
    COMPILER_CRASH = "compiler-crash"
    IGNORED = "ignored"
    FLAKY = "flaky"
    BUILT = "built"
    SKIPPED = "skipped"
    ERROR = "error"


BUILD_FAULTS = frozenset(
    {Verdict.REJECTED, Verdict.LINK_ERROR, Verdict.COMPILER_CRASH, Verdict.IGNORED}
)
RUN_FAULTS = frozenset(
    {Verdict.WRONG_RESULT, Verdict.HOST_FALLBACK, Verdict.CRASH, Verdict.HANG, Verdict.FLAKY}
)
FAULTS = BUILD_FAULTS | RUN_FAULTS
CANNOT_TELL = "cannot tell: "
UNJUDGED = frozenset({Verdict.BUILT, Verdict.UNPROVEN, Verdict.SKIPPED})


class Outcome(StrEnum):
    """A verdict held against the expectations."""

    OK = "ok"
    EXPECTED_FAILURE = "expected-failure"
    UNEXPECTED_FAILURE = "unexpected-failure"
    UNEXPECTED_PASS = "unexpected-pass"

    @property
    def is_unexpected(self) -> bool:
        return self in (Outcome.UNEXPECTED_FAILURE, Outcome.UNEXPECTED_PASS)


@dataclass(frozen=True)
class Finding:
    """A verdict with its evidence: one line, and the tool's own words behind it."""

    verdict: Verdict
    message: str
    details: str = ""
    differences: Differences | None = None
    # The simulator's seed in the run that this is about.
    seed: int | None = None

    @property
    def is_doubt(self) -> bool:
        return self.verdict is Verdict.ERROR and self.message.startswith(CANNOT_TELL)


def cannot_tell(reason: str, differences: Differences | None = None) -> Finding:
    return Finding(Verdict.ERROR, CANNOT_TELL + reason, differences=differences)
