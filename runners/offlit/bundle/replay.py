"""Feeds a record through the one path, as if the programs ran now."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.base.process import Command, Completed, WrittenFile
from offlit.base.versions import parse_version
from offlit.bundle.far import Json
from offlit.bundle.plan import BuiltJob, BundlePlan
from offlit.discovery.canary import Unusable, examine_canary
from offlit.discovery.machine import CPU
from offlit.discovery.nvidia import read_probe_report
from offlit.discovery.simulator import as_simulated
from offlit.engine.evidence.executions import Region, count_executions
from offlit.engine.evidence.trace import read_trace
from offlit.engine.jobs import plan_jobs
from offlit.engine.pipeline import Context, run_job
from offlit.engine.records import Record
from offlit.engine.reference import Reference
from offlit.engine.steps import Build, Run
from offlit.portable.supervision import Ending
from offlit.toolchains.devices import Device, Kind, split_device_name
from offlit.toolchains.families.base import Family
from offlit.toolchains.toolchain import Target
from offlit.verdicts.kinds import Verdict


@dataclass(frozen=True)
class RecordedRun:
    run: Run
    # Without the launch record, for a test with rules for standard error.
    plain: Run | None


@dataclass(frozen=True)
class Recording:
    """One record, understood."""

    path: str
    bundle_file: str
    part: int
    started: datetime
    finished: datetime
    machine: Json
    options: Json
    repeat: int
    seed: int
    device: Device
    targets: dict[str, Target]
    selected: list[int]
    runs: dict[int, list[RecordedRun]]


def understand(path: str, header: Json, entries: Sequence[Json], plan: BundlePlan) -> Recording:
    """Raises UsageError, or for a record of another shape one of far.MALFORMED."""
    device = _device(header["device"], header["machine"]["linux"])
    targets = {}
    for name, canary in header["canaries"].items():
        target = replace(plan.targets[name], device=device)
        family = target.toolchain.family
        examined = examine_canary(target, plan.canary_kernels[name], _run(canary, family))
        if isinstance(examined, Unusable):
            raise UsageError(f"{path}: {name} cannot be used on {device.name}: {examined}")
        targets[name] = examined
    runs = {}
    for entry in entries:
        family = plan.targets[plan.jobs[entry["job"]].toolchain].toolchain.family
        runs[entry["job"]] = [
            RecordedRun(
                _run(each, family),
                _run(each["plain"], family, recorded=False) if "plain" in each else None,
            )
            for each in entry["runs"]
        ]
    selected, options = list(header["jobs"]), dict(header["options"])
    for number, recorded in runs.items():
        job = plan.jobs[number]
        too_few = job.has_program and len(recorded) < max(options["repeat"], 1)
        if too_few or number not in selected or job.toolchain not in targets:
            raise ValueError(f"the entry of job {number} does not fit its header")
    return Recording(
        path,
        str(header["file"]),
        int(header["part"]),
        _time(header["started"]),
        _time(entries[-1]["finished"] if entries else header["started"]),
        {key: header["machine"][key] for key in ("platform", "cores")},
        options,
        int(options["repeat"]),
        int(options["seed"]),
        device,
        targets,
        selected,
        runs,
    )


def replay_job(number: int, recording: Recording, plan: BundlePlan, context: Context) -> Record:
    built, runs = plan.jobs[number], recording.runs[number]
    test, target = plan.tests[built.test], recording.targets[built.toolchain]
    if test.checks:
        # FileCheck reads the source as it was when the bundle was made.
        test = replace(test, path=context.scratch / "sources" / str(number) / test.path.name)
        test.path.parent.mkdir(parents=True, exist_ok=True)
        test.path.write_bytes(test.text.encode())
    (job,) = plan_jobs(test, [target], [built.opt], plan.expectations)
    job = replace(job, skip_reason=built.skip_reason or job.skip_reason)
    context = replace(context, repeat=recording.repeat, seed=recording.seed)
    record = run_job(job, context, _Replay(built, runs, test.judged_whole))
    right = record.verdict in (Verdict.PASS, Verdict.UNPROVEN)
    if right and len({_gist(each) for each in runs[len(record.runs) - 1 :]}) > 1:
        # The recorder ran it more often than the judge would have. No failure may go unseen.
        record = run_job(
            job, replace(context, repeat=len(runs)), _Replay(built, runs, test.judged_whole)
        )
        # Those runs all had the first seed.
        record = replace(record, seed=None if record.seed is None else recording.seed)
    return replace(
        record,
        reproduce=_how_to_repeat(record, built, recording) if record.reproduce else "",
        seconds=round(sum(step.seconds for step in record.steps), 3),
    )


class _Replay:
    def __init__(self, built: BuiltJob, runs: Sequence[RecordedRun], plain_first: bool) -> None:
        self._plain_first = plain_first
        self._built = built
        self._runs = runs
        self._used = 0

    def prepare_reference(self) -> None:
        pass

    def reference(self) -> Reference:
        if not self._built.reference:
            raise OSError("the bundle holds no reference for this job")
        return self._built.reference

    def build(self) -> Build:
        if not self._built.build:
            raise OSError("the bundle holds no build of this job")
        return self._built.build

    def run(self, seed: int, *, recorded: bool = True) -> Run:
        if recorded != self._plain_first:
            self._used += 1
        if self._used <= len(self._runs):
            both = self._runs[self._used - 1]
            # A run that had to be stopped was not repeated without the launch record.
            if run := both.run if recorded else both.plain or (self._plain_first and both.run):
                return run
        raise OSError("the record holds no such run of this job")

    def can_run_again(self) -> bool:
        return self._used < len(self._runs)

    def locate(self, regions: Sequence[Region]) -> dict[str, str]:
        """That would take the sources and the compiler."""
        return {}


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(seconds=seconds)


def _device(facts: Json, linux: str) -> Device:
    kind, detail = split_device_name(facts["name"])
    if kind is Kind.CPU:
        return CPU
    gpus = read_probe_report(facts["probe"], parse_version(linux) or ())
    gpu = gpus.numbered[int(detail)] if kind is Kind.CUDA and detail else gpus.default
    if gpu is None:
        raise ValueError(gpus.absence)
    if kind is Kind.SIM:
        return as_simulated(gpu, facts["name"], facts["profile"]["name"], facts["profile"]["text"])
    return gpu


def _run(outcome: Json, family: Family, *, recorded: bool = True) -> Run:
    how, found = outcome["command"], outcome["found"]
    stdin = Path(outcome["stdin"]) if outcome["stdin"] else None
    env = {name: str(value) for name, value in how["env"].items()}
    command = Command(
        tuple(map(str, how["argv"])),
        Path(how["directory"]),
        env,
        tuple(map(str, how["unset"])),
        stdin,
    )
    completed = Completed(
        command,
        Ending[outcome["ending"]],
        int(outcome["status"]),
        outcome["stdout"].encode("latin-1"),
        outcome["stderr"].encode("latin-1"),
        float(outcome["seconds"]),
        {
            name: WrittenFile(digest, None if content is None else content.encode("latin-1"))
            for name, (digest, content) in outcome.get("files", {}).items()
        },
    )
    notices, reports = ("\n".join(found.get(name, ())) for name in ("notices", "simulator"))
    trace = read_trace(each.encode("latin-1") for each in outcome.get("traces", ()))
    logged = outcome.get("launch_counts", dict.fromkeys(found["launched"], 1))
    executions = count_executions(family, trace, logged if recorded else None)
    return Run(completed, executions, notices, reports, recorded)


def _gist(recorded: RecordedRun) -> object:
    runs = filter(None, (recorded.run, recorded.plain))
    return repr(
        [(replace(r.process, seconds=0), r.executions.on_host, sorted(r.launched)) for r in runs]
    )


def _how_to_repeat(record: Record, built: BuiltJob, recording: Recording) -> str:
    lines = []
    if built.build:
        lines += ["# Where the bundle was made:", built.build.process.command.shell()]
    if record.runs:
        # Not re.escape, which would make the spaces unreadable.
        name = "".join(f"\\{char}" if char in r"\.^$*+?()[]{}|" else char for char in record.name)
        seed = () if record.seed is None else ("--seed", str(record.seed))
        words = ("python3", recording.bundle_file, "--device", record.device, *seed)
        selection = ("--filter", f"^{name}$", "--record", "again.record", "--keep")
        lines += ["# Where it was run:", shlex.join((*words, *selection))]
    return "\n".join(lines)
