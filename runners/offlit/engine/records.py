"""The record of one job, as the results file stores it; results/format.py has the rest of it."""

from dataclasses import dataclass, field
from typing import Annotated, cast

from offlit.bugs.expectations import Expectation
from offlit.verdicts.differences import Differences
from offlit.verdicts.kinds import UNJUDGED, Outcome, Verdict

# A file made by hand may leave the outcome out; then nothing was expected.
_UNSTATED = cast(Outcome, None)


@dataclass(frozen=True, slots=True)
class Step:
    """One command."""

    name: Annotated[str, "Such as build, reference-build, reference-run, run or check."]
    command: Annotated[str, "For a shell, with its environment."]
    directory: Annotated[str, "Where it ran."]
    status: Annotated[int, "Its exit status; negative for a signal."]
    seconds: Annotated[float, "Wall-clock time."]


@dataclass(frozen=True, slots=True)
class ExpectationRecord:
    """An entry of a file of expectations."""

    origin: Annotated[str, "FILE:LINE."]
    verdicts: Annotated[list[str], "The verdicts that it expects."]
    reason: Annotated[str, "Why."]
    link: Annotated[str, "The upstream report, or empty."]
    evidence: Annotated[str, "observed or documented."]


@dataclass(frozen=True, slots=True)
class Record:
    """One job: a test, built by a toolchain for a device at a level."""

    test: Annotated[str, "A path below suites/, such as area/name.c, or a user's program."]
    toolchain: Annotated[str, "A key of toolchains."]
    device: Annotated[str, "A key of devices."]
    opt: Annotated[str, "The optimisation level, such as O2."]
    verdict: Annotated[Verdict, "Only pass shows that a program ran right on the device."]
    outcome: Annotated[Outcome, "The verdict, held against the expectations."] = _UNSTATED
    message: Annotated[str, "One line on the verdict."] = ""
    details: Annotated[str, "An excerpt of the diagnostics."] = ""
    differences: Annotated[Differences | None, "Those from the reference's output."] = None
    expectation: Annotated[ExpectationRecord | None, "What the outcome rests on or breaks."] = None
    kernels: Annotated[list[str], "The kernels in the binary."] = field(default_factory=list)
    launched: Annotated[list[str], "Those that every run launched."] = field(default_factory=list)
    runs: Annotated[list[Verdict], "The verdict of each run."] = field(default_factory=list)
    seed: Annotated[int | None, "On the simulator, that of the run with this verdict."] = None
    steps: Annotated[list[Step], "The commands, in order."] = field(default_factory=list)
    reproduce: Annotated[str, "A shell script; empty when the outcome is ok."] = ""
    seconds: Annotated[float, "The whole job."] = 0.0

    def __post_init__(self) -> None:
        if self.outcome is _UNSTATED:
            is_ok = self.verdict is Verdict.PASS or self.verdict in UNJUDGED
            object.__setattr__(self, "outcome", Outcome.OK if is_ok else Outcome.UNEXPECTED_FAILURE)

    @property
    def name(self) -> str:
        return f"{self.test} {self.toolchain} {self.device} {self.opt}"


def expectation_record(expectation: Expectation) -> ExpectationRecord:
    return ExpectationRecord(
        expectation.origin,
        sorted(expectation.verdicts),
        expectation.reason,
        expectation.link,
        expectation.evidence,
    )
