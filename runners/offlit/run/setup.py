"""The one set-up behind every command that builds programs."""

import functools
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from offlit.base.errors import UsageError
from offlit.base.parallel import in_parallel
from offlit.base.paths import CHECKOUT
from offlit.base.terminal import say
from offlit.base.workspace import make_scratch
from offlit.discovery.canary import prove
from offlit.discovery.machine import Machine
from offlit.discovery.selection import Prove, Selection, select_targets
from offlit.discovery.toolchains import find_toolchains
from offlit.engine.filecheck import find_filecheck
from offlit.engine.jobs import Job
from offlit.engine.parameters import Parameters
from offlit.engine.pipeline import Context, run_job
from offlit.engine.records import Record
from offlit.results.format import Shard
from offlit.results.write import results_document
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.toolchains.config import find_config, read_config, tree_tool_folders
from offlit.toolchains.toolchain import Toolchain


class Run:
    """Each method raises UsageError. Nothing is written before `scratch` is first used."""

    def __init__(
        self, parameters: Parameters, project: Path = CHECKOUT, first_folders: Sequence[str] = ()
    ) -> None:
        """Programs are sought in `first_folders`, and then on PATH."""
        self.started = datetime.now(UTC)
        self.parameters = parameters
        self.search_path = [*first_folders, *os.get_exec_path()]
        self.configured = read_config(find_config(parameters.config, project))
        self.filecheck = find_filecheck(parameters.filecheck, first_folders) or find_filecheck(
            None, tree_tool_folders(self.configured)
        )
        self.machine = Machine(parameters.work_folder, parameters.launcher)
        self.selection = Selection()

    @functools.cached_property
    def scratch(self) -> Path:
        return make_scratch(self.parameters.work_folder)

    @property
    def context(self) -> Context:
        given = self.parameters
        return Context(
            self.scratch, given.limits, self.filecheck, given.repeat, given.seed, given.keep_files
        )

    def find_toolchains(self, names: Sequence[str]) -> tuple[list[Toolchain], list[str]]:
        """Those named, or all; and what was passed over."""
        return find_toolchains(names, self.configured, self.search_path, self.scratch)

    def toolchains_at_hand(self) -> tuple[list[Toolchain], list[str]]:
        """Nobody asked for them, so a broken entry of offlit.toml is only passed over."""
        found, notices = find_toolchains((), {}, self.search_path, self.scratch)
        toolchains = [toolchain for toolchain in found if toolchain.name not in self.configured]
        for name in self.configured:
            try:
                toolchains += self.find_toolchains([name])[0]
            except UsageError as error:
                notices.append(str(error))
        return toolchains, notices

    def select(
        self,
        toolchains: Sequence[str] = (),
        devices: Sequence[str] = (),
        *,
        languages: Collection[Language] = tuple(Language),
        prover: Prove | None = None,
        compile_unlinked: bool = False,
    ) -> Selection:
        """Chooses the pairs of toolchain and device, by default those of the parameters.

        It says what it chose, and what it passed over in these languages. With
        `compile_unlinked`, a language that cannot be linked is compiled on any device.
        """
        names, limits = toolchains or self.parameters.toolchains, self.parameters.limits
        found, notices = self.find_toolchains(names)
        for notice in notices:
            say("warning", notice)
        self.selection = selection = select_targets(
            found,
            devices or self.parameters.devices,
            self.machine,
            prover or functools.partial(prove, scratch=self.scratch, limits=limits),
            toolchains_named=bool(names),
            languages=languages,
            compile_unlinked=compile_unlinked,
        )
        for kind, messages in (("warning", selection.warnings), ("note", selection.notes)):
            for message in messages:
                say(kind, message)
        selection.warnings += notices
        return selection

    def require_filecheck_for(self, test: Test) -> None:
        runs = any(target.device.runs_programs for target in self.selection.targets)
        if test.checks and runs and not self.filecheck:
            raise UsageError(
                f"{test.path} has CHECK lines, and there is no FileCheck; install LLVM's, or run "
                "'pip install filecheck', or name one to lit with -Dfilecheck=PATH"
            )

    def judge(self, jobs: Iterable[Job]) -> list[Record]:
        return in_parallel(functools.partial(run_job, context=self.context), jobs)

    def document(
        self,
        records: Sequence[Record],
        tests: Iterable[Test],
        *,
        complete: bool = True,
        shard: Shard | None = None,
        suite: Sequence[str] = (),
    ) -> dict[str, Any]:
        """What the results file holds."""
        selection = self.selection
        return results_document(
            records,
            selection.targets,
            tests=tests,
            started=self.started,
            complete=complete,
            parameters=self.parameters.as_typed,
            notices=[*selection.warnings, *selection.notes],
            shard=shard,
            suite=suite,
        )

    def remove_scratch(self) -> None:
        if "scratch" in vars(self):
            shutil.rmtree(self.scratch, ignore_errors=True)


@contextmanager
def open_run(
    parameters: Parameters, project: Path = CHECKOUT, *, keep_files: bool = False
) -> Iterator[Run]:
    run = Run(parameters, project)
    try:
        yield run
    finally:
        if keep_files:
            say("note", f"the programs are in {run.scratch}")
        else:
            run.remove_scratch()
