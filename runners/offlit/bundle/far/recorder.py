"""Runs a bundle's programs, and writes down what they did. It gives no verdicts."""

import argparse
import hashlib
import os
import re
import shutil
import time
from typing import Sequence

from ...portable.output import SCANNED_TAIL
from ...portable.variables import expand, hide_values
from ...portable.written import mark_untouched, take_written
from . import Json, Refusal
from .archive import Bundle
from .device import (
    TRACER,
    ProbedDevice,
    check_device_name,
    check_machine,
    describe_failure,
    describe_machine,
)
from .progress import show_progress
from .record import append_entry, read_record, rewrite_record, start_record
from .running import run, succeeded

# The first program also pays for waking the GPU, and for reading the libraries.
_CANARY_SECONDS = 60
# A resumed run must keep these.
_OPTIONS = ("device", "toolchains", "filter", "repeat", "seed", "run_timeout")


def library_folder(toolchain: str) -> str:
    return f"lib/{toolchain}"


def fingerprint(output: bytes, any_line_order: bool) -> str:
    """Of the words alone. It only tells whether to run a program again."""
    lines = [b" ".join(line.split()) for line in output.splitlines() if line.strip()]
    return hashlib.sha256(b"\n".join(sorted(lines) if any_line_order else lines)).hexdigest()[:16]


def record_run(bundle: Bundle, options: argparse.Namespace, folder: str) -> None:
    orders, machine = bundle.orders, describe_machine()
    check_device_name(options.device, orders)
    jobs = _select_jobs(bundle, options)
    toolchains = sorted({orders["jobs"][number]["toolchain"] for number in jobs})
    check_machine(machine, orders, toolchains)
    header = {
        "bundle": bundle.manifest["id"],
        "part": bundle.manifest["part"],
        "file": os.path.basename(bundle.path),
        "started": time.time(),
        "options": {name: getattr(options, name) for name in _OPTIONS},
        "machine": machine,
        "jobs": jobs,
    }
    earlier, finished = _earlier_record(bundle, options, header)
    left = sorted(set(jobs) - {entry["job"] for entry in finished})
    packs = bundle.manifest["packs"]
    bundle.unpack([pack for pack in packs if pack["holds"] == "tools"], folder)
    limits = dict(orders["limits"], seconds=options.run_timeout)
    device = ProbedDevice(options.device, folder, limits)
    header["device"] = device.facts
    if earlier and _model(earlier["device"]) != _model(device.facts):
        raise Refusal(f"{options.record} was begun on another kind of device, or another driver")
    for name in toolchains:
        device.check_fits(name, orders["toolchains"][name]["arch"])
    bundle.unpack([pack for pack in packs if pack["of"] in toolchains], folder)
    for libraries in [*device.simulator, *map(library_folder, toolchains)]:
        _link_unversioned_names(os.path.join(folder, libraries))
    runner = _Runner(orders, device, folder, limits)
    header["canaries"] = {name: runner.prove(name, options.seed) for name in toolchains}
    bundle.unpack([p for p in packs if p["holds"] == "jobs" and set(p["of"]) & set(left)], folder)
    if earlier:
        rewrite_record(options.record, [earlier, *finished])
    else:
        start_record(options.record, header)
    for done, number in enumerate(left, len(jobs) - len(left) + 1):
        job = orders["jobs"][number]
        runs = runner.run_job(job, options.seed, options.repeat) if job["run"] else []
        append_entry(options.record, {"job": number, "runs": runs, "finished": time.time()})
        show_progress(done, len(jobs))


def _select_jobs(bundle: Bundle, options: argparse.Namespace) -> "list[int]":
    jobs = {number: bundle.orders["jobs"][number] for number in bundle.manifest["jobs"]}
    present = sorted({job["toolchain"] for job in jobs.values()})
    wanted = options.toolchains.split(",") if options.toolchains else present
    for name in wanted:
        if name not in present:
            raise Refusal(f"this file has no toolchain '{name}'; it has: {', '.join(present)}")
    try:
        pattern = re.compile(options.filter or "")
    except re.error as error:
        raise Refusal(f"--filter is no regular expression: {error}") from None
    selected = [
        number
        for number, job in jobs.items()
        if job["toolchain"] in wanted
        and pattern.search(" ".join([job["test"], job["toolchain"], options.device, job["opt"]]))
    ]
    if not selected:
        raise Refusal(f"--filter matches none of the {len(jobs)} jobs; 'info --jobs' lists them")
    return selected


def _earlier_record(
    bundle: Bundle, options: argparse.Namespace, header: Json
) -> "tuple[Json | None, list[Json]]":
    path = options.record
    if not os.path.lexists(path):
        if not os.access(os.path.dirname(path) or ".", os.W_OK):
            raise Refusal(f"cannot write the record {path}; name another with --record")
        return None, []
    if not options.resume:
        raise Refusal(f"{path} exists; go on with it with --resume, or name another with --record")
    earlier, finished = read_record(path, bundle.manifest)
    if earlier["part"] != header["part"]:
        raise Refusal(f"{path} is the record of part {earlier['part']}")
    for name in _OPTIONS:
        if earlier["options"][name] != header["options"][name]:
            flag, value = name.replace("_", "-"), earlier["options"][name]
            how = f"without --{flag}" if value is None else f"with --{flag} {value}"
            raise Refusal(f"{path} was begun {how}; resume it with the same options")
    return earlier, finished


def _model(facts: Json) -> object:
    """The next batch job may get another card of the same kind."""
    probe = facts["probe"] or {"driver": None, "devices": []}
    return facts["profile"], probe["driver"], {gpu["name"] for gpu in probe["devices"]}


class _Runner:
    def __init__(self, orders: Json, device: ProbedDevice, folder: str, limits: Json) -> None:
        self._orders = orders
        self._device = device
        self._folder = folder
        self._limits = limits
        self._tracers = dict.fromkeys(orders["toolchains"], os.path.join(folder, TRACER))

    def prove(self, name: str, seed: int) -> Json:
        toolchain, device = self._orders["toolchains"][name], self._device
        canary = self._run(name, toolchain["canary"], seed, recorded=True)
        if not _ran_on_device(canary):
            # The tracer must never be why a toolchain cannot be used.
            del self._tracers[name]
            canary = self._run(name, toolchain["canary"], seed, recorded=True)
        if _ran_on_device(canary):
            return dict(canary, stderr="")
        # Without the launch record, the runtime's own complaint can be seen.
        plain = self._run(name, toolchain["canary"], seed, recorded=False)
        what = "ran on the host, and " if "on_host=1" in canary["stdout"] else ""
        lines = [
            f"{name} cannot be used on {device.name}: a minimal program {what}"
            + describe_failure(canary if succeeded(plain) and not succeeded(canary) else plain)
        ]
        if device.gpu and toolchain["arch"] != device.arch:
            lines.append(f"It was built for {toolchain['arch']}, and this is an {device.arch}.")
        if len(self._orders["toolchains"]) > 1:
            lines.append("--toolchains runs the others without it.")
        raise Refusal("\n".join(lines))

    def run_job(self, job: Json, seed: int, repeat: int) -> "list[Json]":
        runs = [self._observe(job, seed + offset) for offset in range(repeat)]
        while len(runs) < self._orders["runs_to_confirm"] and _in_doubt(job["run"], runs):
            runs.append(self._observe(job, seed))
        return runs

    def _observe(self, job: Json, seed: int) -> Json:
        order = job["run"]
        outcome = self._run(job["toolchain"], order, seed, recorded=True)
        if order["plain_env"] is not None and outcome["ending"] == "EXITED":
            outcome["plain"] = self._run(job["toolchain"], order, seed, recorded=False)
        # The judge reads neither of these, and the record has to travel.
        if outcome["ending"] != "EXITED":
            outcome["stdout"] = outcome["stdout"][-SCANNED_TAIL:]
        if succeeded(outcome):
            outcome["stderr"] = ""
        return outcome

    def _run(self, name: str, order: Json, seed: int, *, recorded: bool) -> Json:
        toolchain = self._orders["toolchains"][name]
        least_seconds = _CANARY_SECONDS if order is toolchain["canary"] else 0
        directory = os.path.join(self._folder, order["folder"])
        if order["data"]:
            _copy_over(os.path.join(self._folder, order["data"]), directory)
        written = order["env" if recorded else "plain_env"]
        own = {variable: expand(template) for variable, template in written.items()}
        before = mark_untouched(directory) if order["takes_files"] else set()
        outcome = run(
            list(map(expand, order["argv"])),
            directory,
            self._device.environment(own, os.path.join(self._folder, library_folder(name)), seed),
            sorted(each for each in os.environ if each.startswith(tuple(toolchain["stray"]))),
            dict(self._limits, seconds=max(self._limits["seconds"], least_seconds)),
            toolchain["patterns"],
            order["stdin"] and os.path.join(self._folder, order["stdin"]),
            whole_stderr=not recorded,
            tracer=self._tracers.get(name),
        )
        files = take_written(directory, before) if order["takes_files"] else {}
        # Only the run without the launch record is compared.
        outcome["files"] = {
            file: [digest, None if content is None else content.decode("latin-1")]
            for file, (digest, content) in files.items()
            if not recorded
        }
        outcome["command"]["env"].update({n: text for n, text in written.items() if text != own[n]})
        outcome["stderr"] = hide_values(outcome["stderr"], toolchain["secret"])
        # In a right output, a value stands by chance.
        right = order.get("looks_right")
        if right and _fingerprint_of(outcome, right) != right["output"]:
            outcome["stdout"] = hide_values(outcome["stdout"], toolchain["secret"])
        return outcome


def _ran_on_device(canary: Json) -> bool:
    return succeeded(canary) and "on_host=0" in canary["stdout"]


def _fingerprint_of(outcome: Json, right: Json) -> str:
    return fingerprint(outcome["stdout"].encode("latin-1"), right["any_line_order"])


def _in_doubt(order: Json, runs: Sequence[Json]) -> bool:
    """Whether the judge may want more runs, to tell a flaky failure from a steady one."""
    right = order["looks_right"]
    if right["known_to_hang"] and all(each["ending"] == "TIMED_OUT" for each in runs):
        return False
    return not all(
        each["ending"] == "EXITED"
        and succeeded(each) != right["fails"]
        and right["output"] in (None, _fingerprint_of(each, right))
        and len(each["found"]["launched"]) == right["launches"]
        # Only the judge knows the rules for standard error.
        and "plain" not in each
        for each in runs
    )


def _link_unversioned_names(folder: str) -> None:
    """LLVM's runtimes open libomp.so and libcuda.so, and must not get another installation's."""
    for name in os.listdir(folder):
        link = os.path.join(folder, name.partition(".so.")[0] + ".so")
        if ".so." in name and not os.path.lexists(link):
            os.symlink(name, link)


def _copy_over(source: str, target: str) -> None:
    for folder, _, names in os.walk(source):
        there = os.path.join(target, os.path.relpath(folder, source))
        os.makedirs(there, exist_ok=True)
        for name in names:
            shutil.copy(os.path.join(folder, name), os.path.join(there, name))
