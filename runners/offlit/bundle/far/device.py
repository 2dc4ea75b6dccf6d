"""Sees whether this machine and its device suit the bundle."""

import json
import os
import platform
import re
from typing import Sequence

from . import Json, Refusal
from .running import run

PROBE = "tools/offlit-probe"
PROBE_LIBRARIES = "tools/lib"
TRACER = "tools/offlit-tracer"
SIMULATOR = "sim"
PROFILES = "sim/profiles"
_PROBE_SECONDS = 60


def numbers(version: str) -> "tuple[int, ...]":
    return tuple(map(int, re.findall(r"\d+", version)))


def device_names(orders: Json) -> "list[str]":
    if orders["arch"] == "cpu":
        return ["cpu"]
    simulated = [f"sim:{name}" for name in orders["profiles"]]
    return ["cuda", "cuda:N", *(["sim", *simulated, "sim:FILE.toml"] if simulated else [])]


def glibc_needed(orders: Json, toolchains: Sequence[str]) -> str:
    needs = [orders["glibc"], *(orders["toolchains"][name]["glibc"] for name in toolchains)]
    return str(max(needs, key=numbers))


def describe_machine() -> Json:
    try:
        glibc = (os.confstr("CS_GNU_LIBC_VERSION") or "").partition(" ")[2]
    except (ValueError, OSError):
        glibc = ""
    linux, processor = platform.release(), platform.machine()
    return {
        "platform": f"{platform.system()}-{linux}-{processor}-with-glibc{glibc}",
        "cores": os.cpu_count(),
        "processor": processor,
        "linux": linux,
        "glibc": glibc,
    }


def check_machine(machine: Json, orders: Json, toolchains: Sequence[str]) -> None:
    if machine["processor"] != orders["processor"]:
        raise Refusal(f"the bundle is for {orders['processor']}, not {machine['processor']}")
    needed = glibc_needed(orders, toolchains)
    if numbers(machine["glibc"]) < numbers(needed):
        each = ", ".join(f"{name} {glibc_needed(orders, [name])}" for name in toolchains)
        raise Refusal(
            f"the bundle needs glibc {needed} ({each}), and this machine has "
            f"{machine['glibc'] or 'none'}; make it on a system, or in a container, that is no "
            "newer than this one"
        )


def check_device_name(name: str, orders: Json) -> None:
    choices = device_names(orders)
    general = re.sub(r"^cuda:[0-9]{1,9}$", "cuda:N", name)
    if name.startswith("sim:") and _is_profile_file(name):
        general = "sim:FILE.toml"
    if general not in choices or name == "cuda:N":
        lacks_simulator = name.startswith("sim") and "cuda" in choices and "sim" not in choices
        hint = "; only a bundle made with --with-sim has the simulator" if lacks_simulator else ""
        raise Refusal(
            f"this bundle cannot run on '{name}'; valid choices: {', '.join(choices)}{hint}"
        )


class ProbedDevice:
    """The device as the probe finds it here, and the environment that selects it."""

    def __init__(self, name: str, folder: str, limits: Json) -> None:
        self.name = name
        self.env: dict[str, str] = {}
        self.simulator: list[str] = []
        self.gpu: Json = {}
        self.facts: Json = {"name": name, "probe": None, "profile": None}
        kind, _, detail = name.partition(":")
        if kind == "sim":
            self._choose_profile(detail or "default", folder)
        if kind == "cpu":
            return
        self.facts["probe"] = report = self._probe(folder, limits)
        index = int(detail or 0) if kind == "cuda" else 0
        if index >= len(report["devices"]):
            raise Refusal(f"there is no device '{name}': the GPUs number {len(report['devices'])}")
        self.gpu = report["devices"][index]
        if kind == "cuda" and detail:
            # A batch system may already have narrowed the choice.
            allowed = os.environ.get("CUDA_VISIBLE_DEVICES", "").split(",")[index:]
            self.env["CUDA_VISIBLE_DEVICES"] = "".join(allowed[:1]).strip() or str(index)

    @property
    def arch(self) -> str:
        return "sm_" + str(self.gpu["compute_capability"]).replace(".", "") if self.gpu else "cpu"

    def check_fits(self, toolchain: str, built_for: str) -> None:
        """Code never runs on an older GPU. Whether it runs on a newer one, the canary shows."""
        if self.gpu and numbers(self.arch) < numbers(built_for):
            raise Refusal(
                f"{toolchain} built for {built_for}, and {self.name} is an {self.arch} "
                f"({self.gpu['name']}); make the bundle with --arch {self.arch}"
            )

    def environment(self, own: Json, libraries: str, seed: int) -> "dict[str, str]":
        later = own.get("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH"))
        search = ":".join(filter(None, [*self.simulator, libraries, later]))
        schedule = {"OFFLIT_SIM_SEED": str(seed)} if self.simulator else {}
        return {**self.env, **schedule, **own, "LD_LIBRARY_PATH": search}

    def _choose_profile(self, profile: str, folder: str) -> None:
        path = os.path.join(folder, PROFILES, profile + ".toml")
        if _is_profile_file(profile):
            path = os.path.abspath(os.path.expanduser(profile))
        if not os.path.isfile(path):
            raise Refusal(f"the profile {path} is not a file")
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            name = os.path.splitext(os.path.basename(path))[0]
            self.facts["profile"] = {"name": name, "text": file.read(1 << 20)}
        self.env = {"OFFLIT_SIM_PROFILE": path, "CUDA_VISIBLE_DEVICES": "0,1,2,3,4,5,6,7"}
        self.simulator = [os.path.join(folder, SIMULATOR)]

    def _probe(self, folder: str, limits: Json) -> Json:
        env = self.environment({}, os.path.join(folder, PROBE_LIBRARIES), 1)
        argv = [os.path.join(folder, PROBE), "--json"]
        answer = run(argv, folder, env, [], dict(limits, seconds=_PROBE_SECONDS))
        try:
            # A driver may print lines of its own before the probe's one.
            report = dict(json.loads(answer["stdout"].strip().rpartition("\n")[2]))
        except (ValueError, TypeError):
            raise Refusal(f"the GPU probe gave no answer: it {describe_failure(answer)}") from None
        if report["status"] != "ok":
            said = f"{report['message']}\n{answer['stderr']}".strip()
            raise Refusal(f"the device '{self.name}' cannot be used: {said}")
        return report


def describe_failure(outcome: Json) -> str:
    words = {
        "EXITED": f"ended with status {outcome['status']}",
        "TIMED_OUT": "was stopped at its time limit",
        "FLOODED": "was stopped at its output limit",
        "MEMORY_LIMIT": "was stopped at its memory limit",
        "FILE_LIMIT": "was stopped at its limit on a file's size",
        "NOT_STARTED": "could not be started (where a file system is noexec, use --workdir)",
    }
    last_lines = outcome["stderr"].strip().splitlines()[-5:]
    return "\n  ".join([words[outcome["ending"]], *(line[:400] for line in last_lines)])


def _is_profile_file(name: str) -> bool:
    return "/" in name or name.lower().endswith(".toml")
