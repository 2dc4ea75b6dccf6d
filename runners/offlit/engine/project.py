"""A project's tests and expectations, and the jobs that they make."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from offlit.bugs.expectations import read_expectations
from offlit.engine.jobs import Job, plan_jobs
from offlit.engine.mpi import MpiJobs
from offlit.source.languages import language_of
from offlit.suite.header import Test, read_test
from offlit.suite.selection import EVERY_TEST, Wanted
from offlit.toolchains.toolchain import Target

# As in LLVM's suites, a folder of this name holds what tests need.
INPUTS = "Inputs"


def is_test(name: PurePath) -> bool:
    """`name` is a path below suites/."""
    return bool(language_of(name)) and INPUTS not in name.parts and not name.name.startswith(".")


def names_below(suites: Path) -> list[str]:
    names = (path.relative_to(suites) for path in suites.rglob("*"))
    return sorted(name.as_posix() for name in names if is_test(name))


class Suite:
    def __init__(
        self, project: Path, baseline: Path | None = None, wanted: Wanted = EVERY_TEST
    ) -> None:
        self.project = project
        self.folder = project / "suites"
        self.names = names_below(self.folder)
        self.expectations = read_expectations(project / "expected", self.names, baseline)
        self._is_wanted = wanted.predicate(self.folder, self.names)
        self._mpi: MpiJobs | None = None

    def read(self, path: Path) -> Test | None:
        """None for a file that is no test of this suite, or is not wanted. Raises UsageError."""
        language = language_of(path)
        if not language or not path.is_relative_to(self.folder):
            return None
        name = path.relative_to(self.folder)
        test = read_test(path, name.as_posix(), language) if is_test(name) else None
        return test if test and self._is_wanted(test) else None

    def plan(
        self, test: Test, targets: Sequence[Target], opts: Sequence[str], scratch: Path
    ) -> list[Job]:
        self._mpi = self._mpi or MpiJobs(scratch)
        return [self._mpi.adapt(job) for job in plan_jobs(test, targets, opts, self.expectations)]
