"""Says where a fault lies, and no more than the runs show. Pure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from offlit.engine.host_results import HostResult, success
from offlit.engine.host_runs import RUNS_FOR_RACES
from offlit.repro.fairness import is_serial_on_one_thread, machine_query
from offlit.repro.trials import Trial
from offlit.toolchains.devices import GPU_KINDS, Kind
from offlit.toolchains.families.base import Family
from offlit.verdicts.kinds import BUILD_FAULTS, Verdict

_ACCUSED = "\0"
_NO_GPU = "no GPU ran it, which alone could rule out a fault of the simulator"


class Place(StrEnum):
    PROGRAM = "program"
    COMPILER = "compiler"
    # The device code, or the offload runtime.
    TOOLCHAIN = "toolchain"
    # ptxas, the driver or the card.
    GPU = "gpu"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class ProgramCheck:
    """What sanitizers say of the program itself. A check that could not be made is False."""

    fault: str | None = None
    is_defined: bool = False
    is_race_free: bool = False
    # ThreadSanitizer's word on several teams, where it can be mistaken.
    team_race: str | None = None
    # Where the fault is a race: whose lowering and runtime ran under the detector.
    raced_under: Family | None = None

    def may_be_caused_by(self, trial: Trial) -> bool:
        """A runtime that gives two threads the same work makes a race that no run escapes."""
        is_own_build = self.raced_under is trial.job.target.toolchain.family
        return is_own_build and trial.failures == len(trial.record.runs)

    def describe(self) -> list[str]:
        no_race = f"ThreadSanitizer finds no race in {RUNS_FOR_RACES} runs of a host build"
        checks = {
            "AddressSanitizer and UBSan report nothing in a serial build": self.is_defined,
            no_race: self.is_race_free,
        }
        return [line for line, holds in checks.items() if holds]


@dataclass(frozen=True)
class Evidence:
    trial: Trial
    # Other jobs, asked for or run as witnesses.
    peers: Sequence[Trial] = ()
    own_host: HostResult | None = None
    other_hosts: Sequence[HostResult] = ()
    program: ProgramCheck = field(default_factory=ProgramCheck)
    wrong_without_openmp: bool = False
    # For a real GPU: the same job on the simulator, if it could be judged there.
    simulated: Trial | None = None
    # The same program without its --prefix, if it is right then.
    without_prefix: Trial | None = None


@dataclass(frozen=True)
class Conclusion:
    place: Place
    statement: str
    evidence: list[str] = field(default_factory=list)
    jobs: list[str] = field(default_factory=list)


def place_fault(facts: Evidence) -> Conclusion:
    trial = facts.trial
    if trial.verdict in BUILD_FAULTS:
        place, statement = _place_build_fault(trial, facts.peers)
    elif trial.verdict is Verdict.HOST_FALLBACK:
        place = Place.UNKNOWN
        statement = (
            f"With {_name(trial)} a region ran on the host, where it tests nothing. A minimal "
            "program does reach the device: look at this one's flags, its environment, and its if, "
            "device and requires clauses."
        )
    elif trial.only_stderr_is_wrong:
        place = Place.UNKNOWN
        statement = (
            f"With {_name(trial)} the output is right; standard error alone breaks the rules given."
        )
    else:
        place, statement = _place_run_fault(facts)
    hosts = filter(None, (facts.own_host, *facts.other_hosts))
    peers = (each for each in facts.peers if each.verdict is not Verdict.BUILT or not trial.run)
    trials = filter(None, (trial, facts.simulated, *peers))
    lines = [*map(describe_trial, trials), *(host.describe() for host in hosts)]
    if facts.without_prefix:
        lines.append(f"without the prefix, {describe_trial(facts.without_prefix)}")
    lines += facts.program.describe()
    if place is Place.TOOLCHAIN and trial.job.target.device.kind is Kind.SIM:
        lines.append(_NO_GPU)
    return Conclusion(place, statement, list(dict.fromkeys(lines)), [trial.name])


def merge(conclusions: Sequence[tuple[str, Conclusion]]) -> list[Conclusion]:
    """Each comes with its toolchain's name. What differs only in that name is said once."""
    groups: dict[str, list[tuple[str, Conclusion]]] = {}
    for name, each in conclusions:
        groups.setdefault(_without(name, each.statement), []).append((name, each))
    merged = []
    for statement, group in groups.items():
        names = list(dict.fromkeys(name for name, _ in group))
        lines: dict[str, list[str]] = {}
        for line in (line for _, each in group for line in each.evidence):
            subject = next((name for name in names if line.startswith(f"{name} ")), "")
            lines.setdefault(_without(subject, line) if subject else line, []).append(subject)
        evidence = [_naming(lines[line], line) for line in sorted(lines, key=_place_of_line)]
        jobs = [job for _, each in group for job in each.jobs]
        merged.append(Conclusion(group[0][1].place, _naming(names, statement), evidence, jobs))
    return merged


def _place_of_line(line: str) -> tuple[bool, bool]:
    return line == _NO_GPU, "Sanitizer" in line


def _without(name: str, text: str) -> str:
    return re.sub(rf"(?<![\w./-]){re.escape(name)}(?![\w-]|\.\w)", _ACCUSED, text)


def _naming(names: Iterable[str], text: str) -> str:
    *others, last = dict.fromkeys(names)
    return text.replace(_ACCUSED, f"each of {', '.join(others)} and {last}" if others else last)


def describe_trial(trial: Trial) -> str:
    device, runs = trial.job.target.device, len(trial.record.runs)
    job = f"{_name(trial)} -{trial.job.opt}"
    if not runs:
        return f"{job}, for {device.name}: {trial.verdict}"
    unit = "simulated schedules" if device.kind is Kind.SIM else "runs"
    if not trial.failures:
        return f"{job} on {device.name} {_succeeds(trial)} in {runs} of {runs} {unit}"
    rate = f" ({trial.failures / runs:.0%})" if trial.failures < runs else ""
    return f"{job} on {device.name} fails in {trial.failures} of {runs} {unit}{rate}"


def _place_build_fault(trial: Trial, peers: Sequence[Trial]) -> tuple[Place, str]:
    name = _name(trial)
    if trial.verdict is Verdict.COMPILER_CRASH:
        return Place.COMPILER, f"The fault is in the compiler: {name} crashes or hangs on it."
    deed = {
        Verdict.REJECTED: "refuses it",
        Verdict.LINK_ERROR: "cannot link it",
        Verdict.IGNORED: "skips a directive or a clause",
    }[trial.verdict]
    built = [peer for peer in peers if peer.was_built]
    if trial.job.test.recipe.exact:
        return Place.UNKNOWN, f"With exactly these flags {name} {deed}. No GPU is involved."
    if witness := next((peer for peer in built if _name(peer) != name), None):
        return Place.COMPILER, (
            f"No GPU is involved: {name} {deed}, and {_name(witness)} builds it. Unless the "
            "program does not conform, the compiler lacks something."
        )
    if built:
        return Place.COMPILER, f"No GPU is involved: {name} {deed} at some levels only."
    return Place.UNKNOWN, (
        f"No GPU is involved: {name} {deed}. No toolchain tried builds it, so offlit cannot tell "
        "a missing feature from a mistake in the directives."
    )


def _place_run_fault(facts: Evidence) -> tuple[Place, str]:
    trial, name = facts.trial, _name(facts.trial)
    if facts.program.may_be_caused_by(trial) and (other := _family_that_is_right(facts)):
        return Place.UNKNOWN, (
            f"Either the program has a race, or the lowering or the runtime of {name} makes one: "
            f"it fails in every run, and {other} in none. When it is {facts.program.fault}"
        )
    if facts.program.fault:
        return Place.PROGRAM, (
            f"The program has a fault of its own, so mend that first: {facts.program.fault}"
        )
    if facts.without_prefix:
        return Place.UNKNOWN, (
            "It fails only under the prefix, so read what that reports. offlit cannot tell whether "
            f"the program or {name} gives it cause."
        )
    if facts.program.team_race and (trial.varies or not _has_witness(facts)):
        return Place.UNKNOWN, (
            "Look for a race between the program's teams, such as a missing reduction, before "
            f"blaming {name}. With several teams, where it can be mistaken, "
            + facts.program.team_race
        )
    if facts.wrong_without_openmp:
        return Place.UNKNOWN, (
            f"Offloading is not the cause: {name} -{trial.job.opt} fails without OpenMP too. "
            "Undefined behaviour, floating-point flags or the optimiser may be."
        )
    own = facts.own_host
    if own and own.failures:
        strangers = [h for h in facts.other_hosts if h.toolchain.family is not own.toolchain.family]
        witness = next((h for h in facts.other_hosts if _vouches(h, own, trial)), None)
        if witness and all(host.is_right for host in strangers):
            return _unless_it_races(
                facts,
                Place.COMPILER,
                "The fault is in the compiler, not the GPU",
                f"the OpenMP lowering of {name} fails without offloading too, where "
                f"{witness.toolchain.name}'s is right.",
                in_parallel=own.right_on_one_thread or not is_serial_on_one_thread(trial.job.test),
            )
        if not any(peer.is_right for peer in facts.peers):
            also = f", as does {strangers[0].toolchain.name}" if strangers else ""
            return Place.UNKNOWN, (
                f"Without offloading, {name} fails too{also}, and no device was right. offlit "
                "cannot tell a fault of the compiler from one of the program or of its oracle."
            )
    return _place_device_fault(facts)


def _place_device_fault(facts: Evidence) -> tuple[Place, str]:
    """Only offloading shows it."""
    trial, name, simulated = facts.trial, _name(facts.trial), facts.simulated
    kind = trial.job.target.device.kind
    if kind is Kind.SIM and trial.timed_out:
        return Place.UNKNOWN, (
            "The time ran out on the simulator, which found no deadlock and is far slower than a "
            "GPU. offlit cannot tell an endless loop from a long one; try a longer --run-timeout."
        )
    if trial.ran_out_of_memory:
        return Place.UNKNOWN, (
            "It passed the memory limit, of which a device on this machine takes its share. "
            "offlit cannot tell a leak from a need; try a higher --memory-limit."
        )
    # Another toolchain is the better witness.
    right = sorted((p for p in facts.peers if p.is_right), key=lambda peer: _name(peer) == name)
    twin = None if right else _same_failure_in_another_family(trial, facts.peers)
    # The simulator would show a fault of the maps, so two failures on the GPU point at that.
    if twin and not (simulated and simulated.is_right and twin.job.target.device.kind is kind):
        return Place.PROGRAM, (
            "The fault is probably in the program, most often in its maps: toolchains of two "
            "families fail alike on a device."
        )
    if kind in GPU_KINDS:
        if simulated is None:
            return Place.UNKNOWN, (
                f"It fails on the GPU, and the simulator cannot run what {name} builds, so offlit "
                "cannot tell the program or the toolchain from the driver or the card."
            )
        if simulated.is_right:
            return _unless_it_races(
                facts,
                Place.GPU,
                "It fails only on the GPU, which points at ptxas, the driver or the card",
                f"the build of {name} fails on the GPU, and "
                f"{_succeeds(simulated)} on the simulator.",
                in_parallel=True,
            )
    how = {Kind.SIM: "on the simulator", Kind.CPU: "on the CPU device"}.get(
        kind, "on the simulator too"
    )
    # Where host memory can be read, a forgotten map does no harm.
    witness = next((peer for peer in right if not is_more_forgiving(peer, trial)), None)
    if witness:
        other = "" if _name(witness) == name else f"{_name(witness)} "
        level = "" if other and witness.job.opt == trial.job.opt else f"-{witness.job.opt} "
        where = "" if other or witness.job.opt != trial.job.opt else f"on {witness.record.device} "
        return _unless_it_races(
            facts,
            Place.TOOLCHAIN,
            "The fault is in the compiler, not the GPU",
            f"the device code or runtime of {name} fails {how}, where "
            f"{other}{level}{where}{_succeeds(witness)}.",
            in_parallel=True,
        )
    race = "in a data race of the program, " if _may_race(facts) else ""
    return Place.UNKNOWN, (
        f"The GPU is not the cause, as it fails {how}. The fault is in the program's maps, {race}"
        f"or in the device code or runtime of {name}. No run was right on a device that would "
        "show such a mistake."
    )


def _vouches(witness: HostResult, own: HostResult, trial: Trial) -> bool:
    """A host build that treats scalars as a serial build does repeats that build's mistake."""
    shares = witness.toolchain.family.shares_scalars_on_host & set(trial.job.test.languages)
    is_serial_oracle = trial.job.test.uses_reference
    return witness.is_right and not (shares and is_serial_oracle and own.steady_run)


def _may_race(facts: Evidence) -> bool:
    """The suite's own tests are written to have no race."""
    test = facts.trial.job.test
    return (
        test.is_foreign and test.directives.may_run_in_parallel and not facts.program.is_race_free
    )


def _unless_it_races(
    facts: Evidence, place: Place, verdict: str, grounds: str, *, in_parallel: bool
) -> tuple[Place, str]:
    if in_parallel and _may_race(facts):
        suspect = "ptxas, the driver or the card" if place is Place.GPU else "the compiler"
        return Place.UNKNOWN, (
            f"Undecided: {grounds} That would point at {suspect} if the program had no data race, "
            "which offlit could not check. Look for one first: a variable that should be private, "
            "a missing reduction or wait, or a dependence between simd lanes."
        )
    return place, f"{verdict}: {grounds}{_assumptions(facts, in_parallel=in_parallel)}"


def _family_that_is_right(facts: Evidence) -> str | None:
    """The name of a toolchain of another family, if no run of any such has failed."""
    family = facts.trial.job.target.toolchain.family
    ran = [(peer.job.target.toolchain, peer.is_right) for peer in facts.peers if peer.record.runs]
    ran += [(host.toolchain, host.is_right) for host in facts.other_hosts]
    strangers = [(each.name, is_right) for each, is_right in ran if each.family is not family]
    return strangers[0][0] if strangers and all(is_right for _, is_right in strangers) else None


def _has_witness(facts: Evidence) -> bool:
    return any(peer.is_right for peer in facts.peers)


def _assumptions(facts: Evidence, *, in_parallel: bool) -> str:
    """What must hold of the program, and could not be checked."""
    test, assumed = facts.trial.job.test, []
    if not test.is_foreign:
        return ""
    if not test.uses_reference and (query := machine_query(test)):
        assumed.append(f"expects no particular answer from {query}")
    elif in_parallel and not _has_witness(facts) and test.directives.mention("teams"):
        assumed.append("does not depend on the number of teams")
    if not assumed:
        return ""
    return f" That assumes that the program {' and '.join(assumed)}, which could not be checked."


def _succeeds(trial: Trial) -> str:
    return success(trial.job.test.checks_itself)


def _same_failure_in_another_family(trial: Trial, peers: Sequence[Trial]) -> Trial | None:
    family = trial.job.target.toolchain.family
    alike = (
        peer
        for peer in peers
        if peer.job.target.toolchain.family is not family
        and peer.verdict is trial.verdict
        and (peer.verdict is not Verdict.WRONG_RESULT or peer.wrong == trial.wrong)
    )
    return next(alike, None)


def is_more_forgiving(witness: Trial, accused: Trial) -> bool:
    # The CPU device runs no GPU code, and its few threads seldom race.
    on_cpu = [each.job.target.device.kind is Kind.CPU for each in (witness, accused)]
    if on_cpu == [True, False]:
        return True
    extra = witness.job.target.features - accused.job.target.features
    # Without host memory access a stray host pointer faults, so it explains no other verdict.
    faulted = Verdict.CRASH in accused.record.runs
    return "shared-memory" in extra or (faulted and "host-memory-access" in extra)


def _name(trial: Trial) -> str:
    return trial.job.target.toolchain.name
