"""AMD GPUs, as the kernel's KFD topology describes them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from offlit.discovery.survey import survey
from offlit.toolchains.devices import Device, Gpus, Kind
from offlit.toolchains.launcher import Launcher

_TOPOLOGY = Path("/sys/class/kfd/kfd/topology/nodes")
# libgomp numbers NVIDIA's GPUs first, even in a program that has no code for them.
_HIDE_NVIDIA = {"CUDA_VISIBLE_DEVICES": ""}


def find_amd_gpus(topology: Path = _TOPOLOGY, launcher: Launcher | None = None) -> Gpus:
    found = survey(topology, "[0-9]*/properties", ["ROCR_VISIBLE_DEVICES", "HSA_XNACK"], launcher)
    paths = sorted(found.files, key=lambda path: int(path.partition("/")[0]))
    properties = (_properties(found.files[path]) for path in paths)
    nodes = [node for node in properties if node.get("gfx_target_version")]
    numbered = dict(enumerate(nodes))
    allowed = found.variables.get("ROCR_VISIBLE_DEVICES")
    if allowed is not None and "GPU-" not in allowed:
        numbers = [int(word) for word in allowed.split(",") if word.strip().isdecimal()]
        numbered = {number: numbered[number] for number in numbers if number in numbered}
    if not numbered:
        absence = found.failure or "the kernel shows no AMD GPU"
        return Gpus(absence=absence, is_fault=bool(found.failure))
    xnack = found.variables.get("HSA_XNACK") == "1"
    devices = tuple(_device(index, *entry, xnack) for index, entry in enumerate(numbered.items()))
    return Gpus(devices, replace(devices[0], name="amd", env=_HIDE_NVIDIA))


def _device(index: int, number: int, node: dict[str, int], xnack: bool) -> Device:
    version = node["gfx_target_version"]
    arch = f"gfx{version // 10000}{version // 100 % 100:x}{version % 100:x}"
    return Device(
        name=f"amd:{index}",
        kind=Kind.AMD,
        description=f"AMD GPU, {arch}",
        arch=arch,
        gpu_identity=f"amd-{node.get('domain', 0)}-{node.get('location_id', number)}",
        features=frozenset({"amd", "gpu", *(["host-memory-access"] if xnack else [])}),
        usm_obstacles=() if xnack else ("host memory is reachable only with HSA_XNACK=1",),
        env={**_HIDE_NVIDIA, "ROCR_VISIBLE_DEVICES": str(number)},
        attributes={key: node[key] for key in ("gfx_target_version", "simd_count") if key in node},
    )


def _properties(lines: Sequence[str]) -> dict[str, int]:
    pairs = (line.partition(" ") for line in lines)
    return {name: int(value) for name, _, value in pairs if value.isdecimal()}
