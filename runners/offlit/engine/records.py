"""The record of one job, as the results file stores it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from offlit.bugs.expectations import Expectation
from offlit.verdicts.differences import Differences, LineDifference
from offlit.verdicts.kinds import Outcome, Verdict


@dataclass(frozen=True)
class Step:
    name: str
    command: str
    directory: str
    status: int
    seconds: float


@dataclass(frozen=True)
class ExpectationRecord:
    origin: str
    verdicts: list[str]
    reason: str
    link: str
    evidence: str


@dataclass(frozen=True)
class Record:
    test: str
    toolchain: str
    device: str
    opt: str
    verdict: Verdict
    outcome: Outcome
    message: str
    details: str = ""
    differences: Differences | None = None
    expectation: ExpectationRecord | None = None
    kernels: list[str] = field(default_factory=list)
    launched: list[str] = field(default_factory=list)
    runs: list[Verdict] = field(default_factory=list)
    seed: int | None = None
    steps: list[Step] = field(default_factory=list)
    reproduce: str = ""
    seconds: float = 0.0

    @property
    def name(self) -> str:
        return f"{self.test} {self.toolchain} {self.device} {self.opt}"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Record":
        differences, expectation = data["differences"], data["expectation"]
        if differences:
            first = tuple(LineDifference(**row) for row in differences["first"])
            differences = Differences(**differences | {"first": first})
        parsed = {
            "verdict": Verdict(data["verdict"]),
            "outcome": Outcome(data["outcome"]),
            "differences": differences,
            "expectation": ExpectationRecord(**expectation) if expectation else None,
            "runs": [Verdict(verdict) for verdict in data["runs"]],
            "steps": [Step(**step) for step in data["steps"]],
        }
        return cls(**data | parsed)


def expectation_record(expectation: Expectation) -> ExpectationRecord:
    return ExpectationRecord(
        expectation.origin,
        sorted(expectation.verdicts),
        expectation.reason,
        expectation.link,
        expectation.evidence,
    )
