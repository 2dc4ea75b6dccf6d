"""Plans jobs. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from offlit.bugs.expectations import Expectation
from offlit.suite.header import Test
from offlit.toolchains.abilities import holds
from offlit.toolchains.toolchain import Target


@dataclass(frozen=True)
class Job:
    test: Test
    target: Target
    opt: str
    expectations: tuple[Expectation, ...] = ()
    skip_reason: str | None = None

    @property
    def name(self) -> str:
        return f"{self.test.name} {self.configuration}"

    @property
    def configuration(self) -> str:
        return f"{self.target.toolchain.name} {self.target.device.name} {self.opt}"


def plan_jobs(
    test: Test, targets: Sequence[Target], opts: Sequence[str], expectations: Sequence[Expectation]
) -> list[Job]:
    return [
        Job(
            test,
            target,
            opt,
            tuple(entry for entry in expectations if entry.applies(test.name, target, opt)),
            _skip_reason(test, target),
        )
        for target in targets
        for opt in opts
    ]


def _skip_reason(test: Test, target: Target) -> str | None:
    if missing := [each for each in test.languages if each in target.missing_languages]:
        return target.missing_languages[missing[0]]
    if not target.device.runs_programs:
        return None
    if unmet := [need for need in test.requires if not holds(need, target.features)]:
        return f"needs a device with: {', '.join(unmet)}"
    if met := [obstacle for obstacle in test.unsupported if holds(obstacle, target.features)]:
        return f"does not apply to a device with: {', '.join(met)}"
    return None
