"""The simulated GPU as a device, and its profiles."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from offlit.base.errors import UsageError, unknown
from offlit.base.paths import PROFILES
from offlit.base.toml_file import Table
from offlit.discovery.native_tools import SIMULATOR, ToolBuildError, ensure_built
from offlit.discovery.nvidia import find_nvidia_gpus
from offlit.toolchains.devices import Device, Kind

DEFAULT_PROFILE = "default"
_PROFILE_KEYS = (
    "name",
    "compute_capability",
    "sm_count",
    "unified_addressing",
    "managed_memory",
    "pageable_memory_access",
    "integrated",
)


def simulated_device(name: str, profile_name: str, work_folder: Path) -> Device:
    """The probe describes it, as it does any driver. Raises UsageError."""
    profile = find_profile(profile_name or DEFAULT_PROFILE)
    # The simulator checks the keys and their values, but not that the file is TOML.
    text = "\n".join(line.removesuffix("\r") for line in Table.load(profile).lines)
    try:
        library_folder = str(ensure_built(SIMULATOR, work_folder).parent)
    except ToolBuildError as error:
        raise UsageError(f"the simulator could not be built: {error}") from None
    if set(library_folder) & set(":;"):
        raise UsageError(f"the loader cannot search {library_folder}, which has a : or a ; in it")
    # The user's choice among real GPUs says nothing about simulated ones.
    env = {"OFFLIT_SIM_PROFILE": str(profile), "CUDA_VISIBLE_DEVICES": "0,1,2,3,4,5,6,7"}
    probe_env = {**env, "LD_LIBRARY_PATH": library_folder, "OFFLIT_SIM_SEED": "1"}
    gpus = find_nvidia_gpus(work_folder, probe_env)
    if not gpus.default:
        raise UsageError(f"the device '{name}' cannot be used: {gpus.absence}")
    device = as_simulated(gpus.default, name, profile.stem, text)
    return replace(device, env=env, library_folder=library_folder)


def as_simulated(gpu: Device, name: str, profile_name: str, profile_text: str) -> Device:
    """What the probe took for a GPU, marked as the simulator's."""
    obstacle = f"the profile {profile_name} has no pageable memory access"
    return replace(
        gpu,
        name=name,
        kind=Kind.SIM,
        description=f"simulator, profile {profile_name}: {gpu.description}",
        gpu_identity=None,
        features=gpu.features - {"cuda"} | {"sim"},
        usm_obstacles=(obstacle,) if gpu.usm_obstacles else (),
        attributes={**gpu.attributes, "profile": profile_text},
    )


def find_profile(name: str) -> Path:
    """A file's path, or the name of one in ./profiles or among the shipped ones."""
    if "/" in name or name.lower().endswith(".toml"):
        path = Path(name).expanduser().absolute()
        if not path.is_file():
            raise UsageError(f"the profile {path} is not a file")
        return path
    known = known_profiles()
    if name not in known:
        raise UsageError(unknown("profile", name, known))
    return known[name]


def known_profiles() -> dict[str, Path]:
    folders = (PROFILES, Path.cwd() / "profiles")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def profile_text(gpus: Sequence[Device]) -> str:
    """A profile of real GPUs. It leaves out their serial numbers."""
    driver = gpus[0].attributes["driver"]
    assert isinstance(driver, Mapping)
    lines = [
        'description = "Saved by offlit doctor"',
        f"cuda_version = {json.dumps(driver['cuda_version'])}",
    ]
    for gpu in gpus:
        lines += ["", "[[gpu]]"]
        lines += [f"{key} = {json.dumps(gpu.attributes[key])}" for key in _PROFILE_KEYS]
    return "\n".join(lines) + "\n"
