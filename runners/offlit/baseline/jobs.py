"""The jobs of a results file, held against expectations as lit would hold them today."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from offlit.base.versions import parse_version
from offlit.bugs.expectations import Expectation, Platform, hold_against
from offlit.engine.records import Record
from offlit.results.format import Header
from offlit.results.read import ResultsFile
from offlit.verdicts.kinds import Finding, Outcome


@dataclass(frozen=True)
class FinishedJob:
    result: Record
    platform: Platform

    def held_against(self, expectations: Sequence[Expectation]) -> "HeldJob":
        result = self.result
        finding = Finding(result.verdict, result.message, result.details)
        return HeldJob(result, self.platform, expectations, *hold_against(finding, expectations))


@dataclass(frozen=True)
class HeldJob(FinishedJob):
    applicable: Sequence[Expectation]
    outcome: Outcome
    # The one that the outcome rests on or breaks.
    expectation: Expectation | None

    @property
    def is_unexpected(self) -> bool:
        return self.outcome.is_unexpected

    @property
    def baseline_entry(self) -> Expectation | None:
        return next((entry for entry in reversed(self.applicable) if entry.in_baseline), None)

    def is_unexpected_without(self, entry: Expectation) -> bool:
        return self.held_against([e for e in self.applicable if e is not entry]).is_unexpected


def finished_jobs(file: ResultsFile) -> list[FinishedJob]:
    pairs = {(result.toolchain, result.device) for result in file.results}
    platforms = {pair: _platform(file.header, *pair) for pair in pairs}
    results = sorted(file.results, key=lambda r: (r.toolchain, r.device, r.test, r.opt))
    return [FinishedJob(result, platforms[result.toolchain, result.device]) for result in results]


def hold_all(jobs: Iterable[FinishedJob], expectations: Sequence[Expectation]) -> list[HeldJob]:
    by_test = defaultdict(list)
    for entry in expectations:
        for test in entry.tests:
            by_test[test].append(entry)
    return [
        job.held_against(
            [e for e in by_test[job.result.test] if e.selects(job.platform, job.result.opt)]
        )
        for job in jobs
    ]


def _platform(header: Header, toolchain_name: str, device_name: str) -> Platform:
    toolchain, device = header.toolchains[toolchain_name], header.devices[device_name]
    target = header.target(toolchain_name, device_name)
    return Platform(
        toolchain=toolchain_name,
        family=toolchain.family,
        compiler=parse_version(toolchain.version),
        runtime=parse_version(target.runtime.version) if target.runtime else None,
        driver=parse_version(device.driver or ""),
        device=device_name,
        kind=device.kind,
        arch=target.arch,
        features=frozenset(target.features),
    )
