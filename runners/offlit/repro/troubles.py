"""Recognises the known troubles of troubles.toml."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from offlit.base.errors import one_of
from offlit.base.paths import PACKAGE
from offlit.base.toml_file import Table
from offlit.base.versions import VersionRange
from offlit.engine import command_lines
from offlit.engine.steps import matches_in
from offlit.repro.trials import Trial
from offlit.toolchains.devices import Kind
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.toolchain import Toolchain
from offlit.verdicts.kinds import Verdict

_REQUIRED = ("id", "verdicts", "symptom", "title", "cure")
_OPTIONAL = ("family", "devices", "compiler", "binary", "unified_memory", "link")


@dataclass(frozen=True)
class Trouble:
    id: str
    title: str
    cure: str
    link: str
    verdicts: tuple[str, ...]
    families: tuple[str, ...]
    devices: tuple[str, ...]
    compiler: tuple[VersionRange, ...]
    symptom: re.Pattern[str]
    binary: re.Pattern[bytes] | None
    unified_memory: bool

    def can_befall(self, toolchain: Toolchain, kind: Kind) -> bool:
        return (
            (not self.families or toolchain.family.name in self.families)
            and (not self.devices or kind in self.devices)
            and all(versions.contains(toolchain.version) for versions in self.compiler)
        )

    def shows_in(self, trial: Trial) -> bool:
        target, program = trial.job.target, trial.directory / command_lines.PROGRAM
        return (
            trial.verdict in self.verdicts
            and self.can_befall(target.toolchain, target.device.kind)
            and (not self.unified_memory or trial.job.test.needs_unified_memory)
            and bool(self.symptom.search(_words(trial)))
            and (not self.binary or bool(matches_in(program, self.binary)))
        )


@dataclass(frozen=True)
class Recognised:
    id: str
    title: str
    cure: str
    link: str
    jobs: list[str]
    unmet_conditions: list[str] = field(default_factory=list)


def read_troubles() -> list[Trouble]:
    return [
        _read_entry(entry)
        for entry in Table.load(PACKAGE / "repro/troubles.toml").tables("trouble")
    ]


def recognise(trials: Sequence[Trial]) -> list[Recognised]:
    found = []
    for trouble in read_troubles():
        if shown := [trial for trial in trials if trouble.shows_in(trial)]:
            obstacles = (each for trial in shown for each in trial.job.target.usm_obstacles())
            unmet = list(dict.fromkeys(obstacles)) if trouble.unified_memory else []
            jobs = [trial.name for trial in shown]
            found.append(
                Recognised(trouble.id, trouble.title, trouble.cure, trouble.link, jobs, unmet)
            )
    return found


def cure_for_canary(toolchain: Toolchain, kind: Kind, words: str) -> str | None:
    """For a toolchain that fails with even a minimal program, of which only words are left."""
    for trouble in read_troubles():
        needs_more = trouble.binary or trouble.unified_memory
        if not needs_more and trouble.can_befall(toolchain, kind) and trouble.symptom.search(words):
            return f"{trouble.title} {trouble.cure}"
    return None


def _read_entry(table: Table) -> Trouble:
    table.check_keys((*_REQUIRED, *_OPTIONAL), _REQUIRED)
    return Trouble(
        id=table.text("id"),
        title=table.text("title"),
        cure=table.text("cure"),
        link=table.text("link"),
        verdicts=table.one_or_more("verdicts", one_of("verdict", Verdict)),
        families=table.one_or_more("family", one_of("family", FAMILIES)),
        devices=table.one_or_more("devices", one_of("device", Kind)),
        compiler=table.one_or_more("compiler", VersionRange.parse),
        symptom=re.compile(table.text("symptom")),
        binary=re.compile(table.text("binary").encode()) if table.text("binary") else None,
        unified_memory=bool(table.values.get("unified_memory")),
    )


def _words(trial: Trial) -> str:
    record = trial.record
    steps = (step.process for step in (trial.build, trial.run) if step)
    said = [step.stderr.decode(errors="replace") for step in steps]
    obstacles = trial.job.target.usm_obstacles() if trial.job.test.needs_unified_memory else []
    return "\n".join([record.message, record.details, *said, *obstacles])
