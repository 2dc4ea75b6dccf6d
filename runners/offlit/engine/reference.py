"""Serial references: each is made once in a run, and shared by its levels and devices."""

import hashlib
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.locks import lock_any, try_lock
from offlit.base.process import Completed
from offlit.base.writing import replacing
from offlit.engine import command_lines
from offlit.engine.steps import watch_on_host
from offlit.portable.supervision import Ending
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Target, Toolchain

T = TypeVar("T")
# No program would choose these names for its own files.
_LOCK, _BUILT, _RAN = ".offlit-lock", ".offlit-build", ".offlit-runs"


@dataclass(frozen=True)
class Reference:
    """A step is None when an earlier one failed. A test with another oracle is only built."""

    stubs: Completed
    build: Completed | None = None
    run: Completed | None = None
    # Of someone's program, to find what changes from run to run.
    reruns: tuple[Completed, ...] = ()


@dataclass(frozen=True)
class References:
    folder: Path
    limits: Limits

    def get(self, target: Target, test: Test) -> Reference:
        directory = self.directory(target, test)
        with lock_any([directory / _LOCK]):
            return self._make(target, test, directory)

    def prepare(self, target: Target, test: Test) -> None:
        """Makes it now unless another worker is at it, so that this one need not sit and wait."""
        directory = self.directory(target, test)
        with try_lock(directory / _LOCK) as held:
            if held:
                self._make(target, test, directory)

    def stubs(self, toolchain: Toolchain) -> Path:
        self._make_stubs(toolchain)
        return self.folder / toolchain.name / command_lines.STUBS_OBJECT

    def directory(self, target: Target, test: Test) -> Path:
        name = hashlib.sha256(bytes(test.path)).hexdigest()[:16]
        directory = self.folder / target.toolchain.name / name
        directory.mkdir(parents=True, exist_ok=True)
        return directory

    def _make(self, target: Target, test: Test, directory: Path) -> Reference:
        toolchain, shared = target.toolchain, directory.parent
        stubs = self._make_stubs(toolchain)
        if not stubs.succeeded:
            return Reference(stubs)
        command = command_lines.build_reference(
            target, test, shared / command_lines.STUBS_OBJECT, directory
        )
        build = _once(directory / _BUILT, lambda: self._build(command))
        if not build.succeeded or not test.runs_reference:
            return Reference(stubs, build)
        run, *reruns = _once(directory / _RAN, lambda: self._runs(target, test, directory))
        (directory / command_lines.REFERENCE).unlink(missing_ok=True)
        return Reference(stubs, build, run, tuple(reruns))

    def _runs(self, target: Target, test: Test, directory: Path) -> list[Completed]:
        def run(clock: str = "") -> Completed:
            return watch_on_host(target, test, directory, self.limits, clock)

        first = run()
        if not test.judged_whole or first.ending is not Ending.EXITED or first.status < 0:
            return [first]
        if not first.reads_clock:
            return [first, run()]
        # What differs between two runs under one made-up clock is no timing.
        runs = [first, run("fast"), run("fast"), run("slow")]
        # A program may divide by a time that has become zero.
        return runs if runs[-1].status == first.status else runs[:-1]

    def _make_stubs(self, toolchain: Toolchain) -> Completed:
        shared = self.folder / toolchain.name
        shared.mkdir(parents=True, exist_ok=True)
        with lock_any([shared / "lock"]):
            command = command_lines.build_stubs(toolchain, shared)
            return _once(shared / "stubs", lambda: self._build(command))

    def _build(self, command: process.Command) -> Completed:
        return process.run(command, self.limits.build_seconds)


def _once(memo: Path, step: Callable[[], T]) -> T:
    """The caller holds the lock. The memo lies in this run's private folder."""
    if memo.exists():
        remembered: T = pickle.loads(memo.read_bytes())
        return remembered
    done = step()
    with replacing(memo) as partial:
        partial.write_bytes(pickle.dumps(done))
    return done
