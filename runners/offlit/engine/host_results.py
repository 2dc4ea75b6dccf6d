"""What OpenMP builds without offloading printed, held against the oracle. Pure."""

from dataclasses import dataclass

from offlit.base.process import Completed
from offlit.engine import judge
from offlit.engine.host_runs import HostRuns
from offlit.engine.products.oracle import Oracle, agreeing_with
from offlit.engine.reference import Reference
from offlit.suite.header import Test
from offlit.toolchains.families.base import Family
from offlit.toolchains.toolchain import Toolchain


@dataclass(frozen=True)
class HostResult:
    toolchain: Toolchain
    opt: str
    runs: int
    failures: int
    right_on_one_thread: bool
    # One of its runs, if they all agree, on one thread and on several.
    steady_run: Completed | None
    ends_normally: bool = True
    by_ending: bool = False

    @property
    def is_right(self) -> bool:
        return not self.failures

    def describe(self) -> str:
        build = f"{self.toolchain.name} -{self.opt} without offloading"
        if self.is_right:
            return f"{build} {success(self.by_ending)} in {self.runs} of {self.runs} runs"
        alone = ", though right on one thread" if self.right_on_one_thread else ""
        return f"{build} fails in {self.failures} of {self.runs} runs{alone}"


def success(by_ending: bool) -> str:
    """What may be said of a run that did not fail."""
    return "exits with 0" if by_ending else "is right"


def judge_host_runs(
    test: Test, reference: Reference | None, host: HostRuns, opt: str
) -> HostResult | None:
    """None if it could not be built, which is no evidence either way."""
    if not host.runs:
        return None
    family, first = host.target.toolchain.family, host.runs[0]
    oracle, itself = Oracle(test, reference), Oracle(agreeing_with(test, first), reference)
    right = [is_right(family, test, oracle, run) for run in host.runs]
    ends_normally = all(_ends_normally(family, test, run) for run in host.runs)
    is_steady = ends_normally and not any(map(itself.judge, host.runs))
    return HostResult(
        host.target.toolchain,
        opt,
        len(right),
        right.count(False),
        right[0],
        first if is_steady else None,
        ends_normally,
        test.checks_itself,
    )


def is_right(family: Family, test: Test, oracle: Oracle, run: Completed) -> bool:
    if not _ends_normally(family, test, run):
        return False
    return test.checks_itself or not oracle.refutes(run)


def _ends_normally(family: Family, test: Test, run: Completed) -> bool:
    return judge.ends_by_itself(family, run) if test.compares_all else run.succeeded
