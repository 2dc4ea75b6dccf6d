"""Writes a run down, with all that is needed to understand it on another machine."""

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
from offlit.results.format import (
    FORMAT,
    CompilerInfo,
    DeviceInfo,
    RuntimeInfo,
    Shard,
    StoredRun,
    TargetInfo,
    TestInfo,
    ToolchainInfo,
)
from offlit.suite.header import Test
from offlit.toolchains.devices import Device
from offlit.toolchains.toolchain import Target, Toolchain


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
    run = StoredRun(
        format=FORMAT,
        offlit=__version__,
        started=started.isoformat(timespec="seconds"),
        finished=datetime.now(UTC).isoformat(timespec="seconds"),
        complete=complete,
        shard=shard,
        parameters={n: values.hide(v) if "/" in v else v for n, v in parameters.items()},
        machine={"platform": platform.platform(), "cores": os.cpu_count()},
        notices=values.hide(list(notices)),
        toolchains={t.toolchain.name: _toolchain(t.toolchain, values) for t in targets},
        devices={t.device.name: _device(t.device, values) for t in targets},
        targets=[_target(target, values) for target in targets],
        suite=list(suite) or None,
        tests={test.name: _test(test) for test in tests},
        results=list(records),
    )
    return {key: value for key, value in asdict(run).items() if value is not None}


def write_results(path: Path, document: Mapping[str, Any]) -> None:
    Output(path, RESULTS).write(as_json(document))


def as_json(document: Mapping[str, Any]) -> str:
    return json.dumps(document, indent=1) + "\n"


def describe_test(test: Test) -> dict[str, Any]:
    return asdict(_test(test))


def _test(test: Test) -> TestInfo:
    return TestInfo(
        language=test.language,
        openmp=format_version(test.openmp) if test.openmp else None,
        rule=test.rule.strip(),
        reports=list(test.reports),
        source=test.text,
    )


def _toolchain(toolchain: Toolchain, values: ShellValues) -> ToolchainInfo:
    compilers = values.hide(toolchain.compilers)
    settings = asdict(values.hide_in_settings(toolchain.settings))
    del settings["env_as_written"]
    return ToolchainInfo(
        family=toolchain.family.name,
        version=format_version(toolchain.version),
        compilers={language: CompilerInfo(c.path, c.banner) for language, c in compilers.items()},
        settings=settings,
    )


def _device(device: Device, values: ShellValues) -> DeviceInfo:
    return DeviceInfo(
        kind=device.kind,
        description=device.description,
        arch=device.arch,
        driver=format_version(device.driver) if device.driver else None,
        attributes=values.hide(dict(device.attributes)),
    )


def _target(target: Target, values: ShellValues) -> TargetInfo:
    runtime = values.hide(target.runtime)
    return TargetInfo(
        toolchain=target.toolchain.name,
        device=target.device.name,
        arch=target.offload.arch,
        features=sorted(target.features),
        launch_record=target.has_launch_record,
        runtime=RuntimeInfo(runtime.path, format_version(runtime.version)) if runtime else None,
        missing_languages={
            name: values.hide(why) for name, why in target.missing_languages.items()
        },
    )
