"""What differs between the surroundings of two runs."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from offlit.reports.compare.pairing import ComparedColumn
from offlit.results.read import ResultsFile

# These say where files go, or what the pairs say better.
_DULL_PARAMETERS = ("results", "workdir", "keep", "toolchains", "device", "config", "run_id")


@dataclass(frozen=True)
class Difference:
    what: str
    old: str | None
    new: str | None


def run_differences(old: ResultsFile, new: ResultsFile) -> list[Difference]:
    return _differences(_facts_of_run(old), _facts_of_run(new))


def column_differences(old: ComparedColumn, new: ComparedColumn) -> list[Difference]:
    # Devices of two kinds differ in every attribute, which tells nothing.
    in_detail = old.device.kind == new.device.kind
    return _differences(_facts_of_column(old, in_detail), _facts_of_column(new, in_detail))


def _facts_of_run(file: ResultsFile) -> dict[str, object]:
    header = file.header
    parameters = {n: value for n, value in header.parameters.items() if n not in _DULL_PARAMETERS}
    return {"offlit": header.offlit, "machine": header.machine, "parameters": parameters}


def _facts_of_column(column: ComparedColumn, with_attributes: bool) -> dict[str, object]:
    toolchain, device, target = column.toolchain, column.device, column.target
    return {
        "compiler": {"family": toolchain.family, "version": toolchain.version}
        | {
            language: {"path": compiler.path, "banner": compiler.banner.partition("\n")[0]}
            for language, compiler in toolchain.compilers.items()
        },
        "settings": toolchain.settings,
        "runtime": target.runtime
        and {"version": target.runtime.version, "path": target.runtime.path},
        "target": {
            "arch": target.arch,
            "features": target.features,
            "launch_record": target.launch_record,
            "missing_languages": sorted(target.missing_languages),
        },
        "device": {
            "description": device.description,
            "arch": device.arch,
            "driver": device.driver,
            "attributes": device.attributes if with_attributes else None,
        },
    }


def _differences(old: Mapping[str, object], new: Mapping[str, object]) -> list[Difference]:
    before, after = dict(_flatten(old)), dict(_flatten(new))
    return [
        Difference(what, before.get(what), after.get(what))
        for what in before | after
        if before.get(what) != after.get(what)
    ]


def _flatten(facts: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in facts.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{name}.")
        elif value not in (None, "", []):
            yield f"{prefix}{name}", _spell(value)


def _spell(value: object) -> str:
    if isinstance(value, list):
        return shlex.join(map(str, value))
    return value if isinstance(value, str) else json.dumps(value)
