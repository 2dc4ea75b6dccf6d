"""The results file: a run, with all that is needed to understand it on another machine."""

import json
import os
import platform
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from offlit import __version__
from offlit.base.outputs import RESULTS, Output
from offlit.base.versions import format_version
from offlit.engine.privacy.shell_values import ShellValues
from offlit.engine.records import Record
from offlit.results.shards import Shard
from offlit.suite.header import Test
from offlit.toolchains.devices import Device
from offlit.toolchains.toolchain import Target, Toolchain

FORMAT = 1


def results_document(
    records: Sequence[Record],
    targets: Sequence[Target],
    *,
    tests: Iterable[Test],
    started: datetime,
    complete: bool,
    parameters: Mapping[str, str],
    notices: Sequence[str],
    shard: Shard | None = None,
    suite: Sequence[str] = (),
) -> dict[str, Any]:
    """`suite` names every test that there was to choose from."""
    values = ShellValues(target.toolchain.settings for target in targets)
    return {
        "format": FORMAT,
        "offlit": __version__,
        "started": started.isoformat(timespec="seconds"),
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "complete": complete,
        **({"shard": asdict(shard)} if shard else {}),
        "parameters": {n: values.hide(v) if "/" in v else v for n, v in parameters.items()},
        "machine": {"platform": platform.platform(), "cores": os.cpu_count()},
        "notices": values.hide(list(notices)),
        "toolchains": {t.toolchain.name: _toolchain(t.toolchain, values) for t in targets},
        "devices": {t.device.name: _device(t.device, values) for t in targets},
        "targets": [_target(target, values) for target in targets],
        **({"suite": list(suite)} if suite else {}),
        "tests": {test.name: describe_test(test) for test in tests},
        "results": [record.to_json() for record in records],
    }


def write_results(path: Path, document: Mapping[str, Any]) -> None:
    Output(path, RESULTS).write(as_json(document))


def as_json(document: Mapping[str, Any]) -> str:
    return json.dumps(document, indent=1) + "\n"


def describe_test(test: Test) -> dict[str, Any]:
    return {
        "language": test.language,
        "openmp": format_version(test.openmp) if test.openmp else None,
        "rule": test.rule.strip(),
        "reports": list(test.reports),
        "source": test.text,
    }


def _toolchain(toolchain: Toolchain, values: ShellValues) -> dict[str, Any]:
    compilers = values.hide(toolchain.compilers)
    settings = asdict(values.hide_in_settings(toolchain.settings))
    del settings["env_as_written"]
    return {
        "family": toolchain.family.name,
        "version": format_version(toolchain.version),
        "compilers": {language: asdict(each) for language, each in compilers.items()},
        "settings": settings,
    }


def _device(device: Device, values: ShellValues) -> dict[str, Any]:
    return {
        "kind": device.kind,
        "description": device.description,
        "arch": device.arch,
        "driver": format_version(device.driver) if device.driver else None,
        "attributes": values.hide(dict(device.attributes)),
    }


def _target(target: Target, values: ShellValues) -> dict[str, Any]:
    runtime = values.hide(target.runtime)
    return {
        "toolchain": target.toolchain.name,
        "device": target.device.name,
        "arch": target.offload.arch,
        "features": sorted(target.features),
        "launch_record": target.has_launch_record,
        "runtime": runtime and {"path": runtime.path, "version": format_version(runtime.version)},
        "missing_languages": values.hide(dict(target.missing_languages)),
    }
