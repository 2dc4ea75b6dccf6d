"""NVIDIA GPUs, as the probe describes them."""

import json
import os
import platform
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from offlit.base.process import Command
from offlit.base.versions import Version, format_version, parse_version
from offlit.discovery.native_tools import PROBE, ToolBuildError, ensure_built
from offlit.portable.supervision import Ending
from offlit.toolchains.devices import Device, Gpus, Kind
from offlit.toolchains.launcher import Launcher, run_through

_PROBE_SECONDS = 60
_FEATURE_OF_ATTRIBUTE = {
    "unified_addressing": ("unified-addressing",),
    "managed_memory": ("managed-memory",),
    "pageable_memory_access": ("pageable-memory", "all-gpus-pageable", "host-memory-access"),
    "integrated": ("integrated",),
}


def find_nvidia_gpus(
    work_folder: Path, env: Mapping[str, str] | None = None, launcher: Launcher | None = None
) -> Gpus:
    try:
        probe = ensure_built(PROBE, work_folder)
    except ToolBuildError as error:
        return Gpus(absence=f"the GPU probe could not be built: {error}", is_fault=True)
    command = Command((str(probe), "--json"), work_folder, env or {})
    answer = run_through(launcher, command, _PROBE_SECONDS)
    if answer.ending is Ending.NOT_STARTED:
        return Gpus(absence=f"the GPU probe {answer.describe()}", is_fault=True)
    try:
        # A driver may print lines of its own before the probe's one.
        report = json.loads(answer.stdout.splitlines()[-1])
    except (ValueError, IndexError):
        return Gpus(absence=f"the GPU probe {answer.describe()} without an answer", is_fault=True)
    if complaint := re.search(r"offlit-sim: profile: (.*)", answer.text):
        return Gpus(absence=complaint[1], is_fault=True)
    # The launcher's machine may run another kernel than this one.
    linux = None if launcher else parse_version(platform.release())
    return read_probe_report(report, linux or ())


def read_probe_report(report: Mapping[str, Any], linux: Version) -> Gpus:
    if report["status"] != "ok":
        return Gpus(absence=report["message"], is_fault=report["status"] == "driver-error")
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", "").split(",")
    devices = []
    for index, gpu in enumerate(report["devices"]):
        major, minor = gpu["compute_capability"].split(".")
        selector = visible[index].strip() if index < len(visible) else ""
        features = [
            feature
            for attribute, names in _FEATURE_OF_ATTRIBUTE.items()
            if gpu[attribute]
            for feature in names
        ]
        devices.append(
            Device(
                name=f"cuda:{index}",
                kind=Kind.CUDA,
                description=f"{gpu['name']}, sm_{major}{minor}, {gpu['sm_count']} SMs, "
                f"driver for CUDA {report['driver']['cuda_version']}",
                arch=f"sm_{major}{minor}",
                gpu_identity=gpu["uuid"],
                driver=parse_version(report["driver"]["cuda_version"]),
                features=frozenset({"cuda", "gpu", *features}),
                usm_obstacles=usm_obstacles(gpu, report["driver"], linux),
                env={"CUDA_VISIBLE_DEVICES": selector or str(index)},
                attributes={**gpu, "driver": report["driver"]},
            )
        )
    default = replace(devices[0], name="cuda", env={})
    # A numbered device hides the other GPUs; this one leaves them in sight.
    if any(device.usm_obstacles for device in devices):
        default = replace(default, features=default.features - {"all-gpus-pageable"})
    if len({device.arch for device in devices}) > 1:
        default = replace(default, features=default.features | {"unlike-gpus"})
    return Gpus(tuple(devices), default)


def usm_obstacles(
    gpu: Mapping[str, Any], driver: Mapping[str, Any], linux: Version
) -> tuple[str, ...]:
    """The driver's attribute decides; the conditions of Linux HMM explain its absence."""
    if gpu["pageable_memory_access"]:
        return ()
    causes = []
    if not linux:
        causes.append("HMM needs Linux 6.1.24+, 6.2.11+ or 6.3+, and it is not known which runs")
    elif not (linux >= (6, 2, 11) or (6, 1, 24) <= linux < (6, 2)):
        causes.append(
            f"HMM needs Linux 6.1.24+, 6.2.11+ or 6.3+, and this is {format_version(linux)}"
        )
    if (parse_version(gpu["compute_capability"]) or ()) < (7, 5):
        causes.append(f"HMM needs compute capability 7.5, and this is {gpu['compute_capability']}")
    release = parse_version(driver["version"] or "")
    # Release 535 is the first with CUDA 12.2.
    if release < (535,) if release else (parse_version(driver["cuda_version"]) or ()) < (12, 2):
        shown = driver["version"] or f"for CUDA {driver['cuda_version']}"
        causes.append(f"HMM needs driver 535 (CUDA 12.2), and this is {shown}")
    if driver["open_kernel_modules"] is False:
        causes.append("HMM needs NVIDIA's open kernel modules, and the proprietary ones are loaded")
    if not causes:
        causes.append(
            "HMM needs NVIDIA's open kernel modules, and it is not known which are loaded"
            if driver["open_kernel_modules"] is None
            else "every documented condition of HMM holds; it may be switched off in the kernel "
            "or in nvidia-uvm (uvm_disable_hmm)"
        )
    managed = " (managed memory alone is not enough)" if gpu["managed_memory"] else ""
    return (f"the GPU has no pageable memory access{managed}", *causes)
