"""What the building machine knows, and the judge needs. Every part of a bundle has all of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from offlit.bugs.expectations import Expectation
from offlit.engine.reference import Reference
from offlit.engine.steps import Build
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Target


@dataclass(frozen=True)
class BuiltJob:
    test: str
    toolchain: str
    opt: str
    # Where the building machine lacks something. What the device lacks is for the judge to say.
    skip_reason: str | None = None
    build: Build | None = None
    reference: Reference | None = None
    has_program: bool = False


@dataclass(frozen=True)
class BundlePlan:
    """Jobs are known by their places in `jobs`."""

    created: str
    tests: Mapping[str, Test]
    # By toolchain. A record supplies the device, and all that follows from it.
    targets: Mapping[str, Target]
    canary_kernels: Mapping[str, frozenset[str]]
    jobs: tuple[BuiltJob, ...]
    expectations: tuple[Expectation, ...] = ()
    parameters: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    # Every test that there was to choose from.
    suite: tuple[str, ...] = ()
