"""The parameters of a run: lit's -D parameters, and the options of the same names."""

import os
import re
import shlex
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from offlit.base.errors import UsageError, abridged, one_of, unknown, whole_number
from offlit.base.limits import GIB, Limits
from offlit.base.paths import DEFAULT_WORK_FOLDER
from offlit.bugs.expectations import OPT_LEVELS
from offlit.source.languages import parse_language
from offlit.suite.selection import EVERY_TEST, Wanted, parse_openmp_range
from offlit.toolchains.devices import AUTO, DEFAULT_SEED, GPU_KINDS, parse_seed, split_device_name
from offlit.toolchains.launcher import DEFAULT_QUEUE_SECONDS, Launcher

T = TypeVar("T")

_NAMES = (
    "toolchains",
    "device",
    "opt",
    "repeat",
    "seed",
    "config",
    "results",
    "baseline",
    "unexpected_pass",
    "build_timeout",
    "run_timeout",
    "memory_limit",
    "file_limit",
    "gpu_jobs",
    "filecheck",
    "workdir",
    "keep",
    "launcher",
    "queue_timeout",
    "run_id",
    "feature",
    "language",
    "openmp",
    "selection",
)
# llvm-lit passes these itself.
_BUILT_IN = ("config_map", "build_mode", "build_config", "use_normalized_slashes")
DEFAULT_LEVELS = ("O0", "O2")
_MAX_COUNT = 10_000
_MAX_SECONDS = 1e9


@dataclass(frozen=True)
class Parameters:
    toolchains: tuple[str, ...]
    devices: tuple[str, ...]
    opts: tuple[str, ...]
    repeat: int
    seed: int
    config: Path | None
    results: Path | None
    baseline: Path | None
    allow_unexpected_pass: bool
    limits: Limits
    filecheck: str | None
    work_folder: Path
    keep_files: bool
    as_typed: Mapping[str, str]
    launcher: Launcher | None = None
    run_id: str = ""
    wanted: Wanted = EVERY_TEST

    @property
    def input_files(self) -> list[Path | str | None]:
        """What the parameters may name, and no output may replace."""
        profiles = [device.partition(":")[2] for device in self.devices]
        return [self.config, self.baseline, self.as_typed.get("selection"), *profiles]


def parse_parameters(
    lit_parameters: Mapping[str, str], spell: Callable[[str], str] = "-D{}".format
) -> Parameters:
    given = {name: value for name, value in lit_parameters.items() if name not in _BUILT_IN}
    for name in given:
        if name not in _NAMES:
            raise UsageError(unknown("parameter", spell(name), map(spell, _NAMES)))

    def read(name: str, parse: Callable[[str], T], default: T) -> T:
        if name not in given:
            return default
        try:
            if not given[name].strip(", "):
                raise ValueError("needs a value")
            return parse(given[name])
        except ValueError as error:
            raise UsageError(f"{spell(name)}: {error}") from None

    defaults = Limits()
    devices: tuple[str, ...] = read("device", _list_of(_device), (AUTO,))
    launcher_words: tuple[str, ...] = read("launcher", _command, ())
    queue_seconds = read("queue_timeout", parse_seconds, DEFAULT_QUEUE_SECONDS)
    for kind, colon, _ in (device.partition(":") for device in devices):
        if launcher_words and colon and kind in GPU_KINDS:
            # A number would override the scheduler's choice, and might take another job's GPU.
            raise UsageError(f"with {spell('launcher')}, that picks the GPU; name plain '{kind}'")
    return Parameters(
        toolchains=read("toolchains", _list_of(str), ()),
        devices=devices,
        opts=read("opt", _list_of(_level), DEFAULT_LEVELS),
        repeat=read("repeat", _count, 1),
        seed=read("seed", parse_seed, DEFAULT_SEED),
        config=read("config", _path, None),
        results=read("results", _path, None),
        baseline=read("baseline", _path, None),
        allow_unexpected_pass=read("unexpected_pass", one_of("value", ["fail", "allow"]), "fail")
        == "allow",
        limits=Limits(
            read("build_timeout", parse_seconds, defaults.build_seconds),
            read("run_timeout", parse_seconds, defaults.run_seconds),
            read("gpu_jobs", _count, defaults.runs_per_gpu),
            read("memory_limit", _gibibytes, defaults.memory_bytes),
            read("file_limit", _gibibytes, defaults.file_bytes),
        ),
        wanted=Wanted(
            read("feature", _list_of(str), ()),
            read("language", _list_of(parse_language), ()),
            read("openmp", parse_openmp_range, None),
            read("selection", str, ""),
        ),
        filecheck=read("filecheck", str, None),
        work_folder=read("workdir", _path, DEFAULT_WORK_FOLDER),
        keep_files=read("keep", one_of("value", ["no", "yes"]), "no") == "yes",
        as_typed=given,
        launcher=Launcher(launcher_words, queue_seconds) if launcher_words else None,
        run_id=read("run_id", str, ""),
    )


def _list_of(parse: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    return lambda text: tuple(
        dict.fromkeys(parse(item.strip()) for item in text.split(",") if item.strip())
    )


def _device(text: str) -> str:
    if text != AUTO:
        split_device_name(text)
    return text


def _command(text: str) -> tuple[str, ...]:
    name, *arguments = shlex.split(text) or [text]
    program = shutil.which(os.path.expanduser(name))
    if not program:
        raise ValueError(f"'{name}' is not a program")
    # It will start in other folders.
    return (str(_path(program)) if "/" in name else name, *arguments)


def _level(text: str) -> str:
    return one_of("level", OPT_LEVELS)(text.removeprefix("-"))


def _count(text: str) -> int:
    return whole_number(text, 1, _MAX_COUNT)


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= _MAX_SECONDS:
        raise ValueError(f"'{abridged(text)}' is not a number of seconds above 0 and up to 1e9")
    return seconds


def _gibibytes(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", text) and float(text)):
        raise ValueError(f"'{text}' is not a number of GiB above 0, such as 16 or 0.5")
    return int(float(text) * GIB)


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()
