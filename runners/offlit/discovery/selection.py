"""Chooses the toolchain and device pairs of a run. What was asked for by name must work."""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from offlit.base.errors import UsageError
from offlit.base.paths import INSTALLED
from offlit.discovery.canary import Unusable, distrust
from offlit.discovery.errors import UnusableToolchain
from offlit.discovery.machine import Machine
from offlit.source.languages import Language
from offlit.toolchains.devices import AUTO, Device, Kind
from offlit.toolchains.families.base import NOT_YET_RUN
from offlit.toolchains.toolchain import Target, Toolchain

HOW_TO_GET_ONE = (
    "Put one on PATH, or name it in offlit.toml."
    if INSTALLED
    else "tools/quickstart sets up Debian's; offlit.toml names others."
)
CPU_BLIND_SPOTS = (
    "cpu cannot show what goes wrong only on a GPU: host pointers work there, "
    "its few threads rarely race, and no GPU code is run"
)
Prove = Callable[[Toolchain, Device], Target | Unusable]


@dataclass
class Selection:
    targets: list[Target] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Trial:
    """One toolchain on one requested device, which for `auto` takes several attempts."""

    toolchain: Toolchain
    request: str
    target: Target | None
    failures: list[tuple[Device, Unusable]]

    @property
    def family_could(self) -> bool:
        return any(device.kind in self.toolchain.family.device_kinds for device, _ in self.failures)

    @property
    def cause(self) -> Unusable:
        """That of a device on which it runs; or of cpu, which asks the least; or the last."""
        if distrusted := [why for _, why in self.failures if why.runs]:
            return distrusted[0]
        kinds = self.toolchain.family.device_kinds
        by_kind = {device.kind: why for device, why in self.failures if device.kind in kinds}
        return by_kind.get(Kind.CPU, self.failures[-1][1])

    def complaint(self) -> str:
        where = "" if self.request == AUTO else f" on {self.request}"
        return f"{self.toolchain.name} cannot be used{where}: {self.cause}"


def select_targets(
    toolchains: Sequence[Toolchain],
    requests: Sequence[str],
    machine: Machine,
    prove: Prove,
    *,
    toolchains_named: bool,
    languages: Collection[Language] = tuple(Language),
    compile_unlinked: bool = False,
) -> Selection:
    candidates = {request: machine.candidates(request) for request in requests}
    with ThreadPoolExecutor() as pool:
        futures = [
            pool.submit(_try, toolchain, request, candidates[request], prove, toolchains_named)
            for toolchain in toolchains
            for request in requests
        ]
    trials = [future.result() for future in futures]
    _refuse_unmet_requests(trials, requests, toolchains_named)
    selection = Selection()
    if AUTO in requests:
        selection.warnings += [f"auto passes over {fault}" for fault in machine.faults()]
    chosen = set()
    for trial in trials:
        if trial.target is None:
            _report_failure(trial, trials, selection)
        elif (trial.toolchain.name, trial.target.device.name) not in chosen:
            chosen.add((trial.toolchain.name, trial.target.device.name))
            target = trial.target.compiling_unlinked() if compile_unlinked else trial.target
            selection.targets.append(target)
            _report_choice(trial, target, selection)
            selection.notes += _language_notes(target, languages)
    selection.warnings = list(dict.fromkeys(selection.warnings))
    return selection


def _try(
    toolchain: Toolchain, request: str, devices: Sequence[Device], prove: Prove, is_named: bool
) -> _Trial:
    failures: list[tuple[Device, Unusable]] = []
    for device in devices:
        # A run that only builds would be green, and hide that nothing could be proved.
        if not device.runs_programs and any(why.runs for _, why in failures):
            break
        answer = prove(toolchain, device)
        if isinstance(answer, Target):
            doubt = distrust(answer, toolchain_named=is_named, device_named=request != AUTO)
            answer = doubt or answer
        if isinstance(answer, Target):
            return _Trial(toolchain, request, answer, failures)
        failures.append((device, answer))
    return _Trial(toolchain, request, None, failures)


def _refuse_unmet_requests(
    trials: Sequence[_Trial], requests: Sequence[str], toolchains_named: bool
) -> None:
    working = {trial.toolchain.name for trial in trials if trial.target}
    for trial in trials:
        # gcc on cpu is no fault in a matrix where each of them has another partner.
        excused = not trial.family_could and trial.toolchain.name in working
        if toolchains_named and not trial.target and not excused:
            raise _error_for([trial])(trial.complaint())
    for request in requests:
        attempts = [trial for trial in trials if trial.request == request]
        if not any(trial.target for trial in attempts):
            what = "is usable" if request == AUTO else f"can use the device '{request}'"
            causes = [f"  {trial.complaint()}" for trial in attempts] or ["  none was found"]
            raise _error_for(attempts)(
                "\n".join([f"no toolchain {what}:", *causes, HOW_TO_GET_ONE])
            )


def _error_for(failed: Sequence[_Trial]) -> type[UsageError]:
    return UnusableToolchain if any(trial.family_could for trial in failed) else UsageError


def _report_failure(trial: _Trial, trials: Sequence[_Trial], selection: Selection) -> None:
    if not trial.family_could:
        selection.notes.append(trial.complaint())
        return
    same_cause = [
        other
        for other in trials
        if other.toolchain is trial.toolchain and not other.target and other.cause == trial.cause
    ]
    if same_cause[0] is trial:
        selection.warnings.append(trial.complaint())


def _report_choice(trial: _Trial, target: Target, selection: Selection) -> None:
    name, device = target.toolchain.name, target.device
    if trial.request == AUTO:
        built_for = "" if device.runs_programs else f", for {target.offload.arch}"
        selection.notes.append(
            f"{name}: auto chose {device.name} ({device.description}{built_for})"
        )
        if device.kind is Kind.CPU:
            selection.notes.append(f"{name}: {CPU_BLIND_SPOTS}")
    for passed_over, why in trial.failures:
        could_have_run = passed_over.kind in target.toolchain.family.device_kinds
        # Most laptops have an Intel GPU, which was never meant for this family.
        is_incidental = "integrated" in passed_over.features and not could_have_run
        is_news = why.runs or (passed_over.gpu_identity and not is_incidental)
        if is_news or (could_have_run and not device.runs_programs):
            selection.warnings.append(
                f"{name}: auto passes over {passed_over.name} ({passed_over.description}): {why}"
            )
    if not target.toolchain.family.has_been_run:
        selection.notes.append(f"{name}: {NOT_YET_RUN}")
    if device.runs_programs and not target.has_launch_record:
        selection.warnings.append(
            f"{name} on {device.name} gives no launch record, so right answers are only "
            f"'unproven': {target.launch_record_absence}"
        )
    if target.runtime_mismatch and device.kind is not Kind.NONE:
        selection.warnings.append(f"{name}: {target.runtime_mismatch}")


def _language_notes(target: Target, languages: Collection[Language]) -> Iterator[str]:
    for language, why in {**target.missing_languages, **target.unlinked_languages}.items():
        if language not in target.missing_languages:
            fate = "compiled, and not linked"
        elif language in target.unlinked_languages:
            fate = "skipped (the build-only device, 'none', compiles them)"
        else:
            fate = "skipped"
        pair = f"{target.toolchain.name} on {target.device.name}"
        if language in languages:
            yield f"{pair}: {language.label} tests are {fate}: {why}"
