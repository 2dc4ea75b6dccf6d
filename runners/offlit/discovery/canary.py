"""Proves a toolchain on a device, by building and running a small program."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from offlit.base import process
from offlit.base.limits import Limits
from offlit.base.paths import CANARIES
from offlit.base.process import Completed
from offlit.discovery.build_trees import foreign_runtime
from offlit.engine import command_lines, judge, steps
from offlit.source.languages import Language
from offlit.suite.header import Test, read_test
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.families.base import Runtime
from offlit.toolchains.toolchain import Target, Toolchain
from offlit.verdicts.kinds import Verdict

_REPORT = re.compile(rb"on_host=(\d) devices=(\d+) copies=(\d)")


@dataclass(frozen=True)
class Unusable:
    cause: str
    cure: str | None = None
    # It got through the compiler, and failed in the link.
    compiles: bool = False
    # It runs programs, but their verdicts could not be trusted.
    runs: bool = False

    def __str__(self) -> str:
        return f"{self.cause}; to mend it: {self.cure}" if self.cure else self.cause


def prove(toolchain: Toolchain, device: Device, scratch: Path, limits: Limits) -> Target | Unusable:
    if device.kind not in toolchain.family.device_kinds:
        return Unusable(f"{toolchain.family.name} has no offload target for {device.kind}")
    if not toolchain.compilers.keys() & {Language.C, Language.CXX}:
        return Unusable("it has no C or C++ compiler", "install one of the same version")
    with tempfile.TemporaryDirectory(dir=scratch) as directory:
        return _Canary(toolchain, Path(directory), limits).prove(device)


def c_canary(toolchain: Toolchain, file_name: str) -> Test:
    """The C canaries are C++ too, for a toolchain that has only that."""
    language = Language.C if Language.C in toolchain.compilers else Language.CXX
    return read_test(CANARIES / file_name, file_name, language)


def examine_canary(target: Target, kernels: frozenset[str], run: steps.Run) -> Target | Unusable:
    """What a run of device.c shows of the pair. Pure, as the run may be another machine's."""
    toolchain = target.toolchain
    report = _REPORT.search(run.process.stdout)
    said = judge.runtime_messages(toolchain.family, run)
    if not (run.process.succeeded and report):
        return _unusable(toolchain, f"a minimal program {run.process.describe()}\n{said}".strip())
    if run.process.stdout != report[0] + b"\n":
        return Unusable(
            "something else writes to the standard output of its programs",
            "send the output of run_prefix or wrap elsewhere, and start one copy only",
        )
    on_host, devices, copies = map(int, report.groups())
    if on_host:
        return _unusable(toolchain, f"a minimal program ran on the host\n{said}".strip())
    features = {"separate-memory" if copies else "shared-memory", *target.device.features}
    absence = _launch_record_absence(target, kernels, run.launched)
    return replace(
        target,
        features=frozenset(features | ({"multi-device"} if devices > 1 else set())),
        has_launch_record=not absence,
        launch_record_absence=absence,
    )


def _launch_record_absence(
    target: Target, kernels: frozenset[str], launched: frozenset[str]
) -> str:
    if not kernels:
        return "offlit finds no kernel's name in a minimal program"
    if not launched:
        record = target.toolchain.family.launch_record(target.device.kind)
        settings = " ".join(f"{name}={value}" for name, value in record.env.items())
        return f"under {settings}, a minimal program left the host, and no launch was reported"
    if not kernels <= launched:
        has, reported = (", ".join(sorted(names)) for names in (kernels, launched))
        return f"a minimal program has the kernel {has}, but its run reported {reported}"
    return ""


def distrust(target: Target, *, toolchain_named: bool, device_named: bool) -> Unusable | None:
    """Why a pair that runs programs is left out, unless the user insists on it by name."""
    if target.launch_record_absence and not (toolchain_named and device_named):
        return Unusable(
            f"it cannot prove a launch on {target.device.name}: {target.launch_record_absence}. "
            "Name both the toolchain and the device to run it all the same, with no pass",
            runs=True,
        )
    if target.runtime_mismatch and target.device.kind is not Kind.NONE and not toolchain_named:
        return Unusable(
            f"{target.runtime_mismatch}. Name the toolchain to run it all the same", runs=True
        )
    return None


def _with_languages(target: Target, fortran: Unusable | None) -> Target:
    toolchain = target.toolchain
    missing = {
        language: f"{toolchain.name} has no {language.label} compiler"
        for language in Language
        if language not in toolchain.compilers
    }
    if fortran:
        missing[Language.FORTRAN] = str(fortran)
    unlinked = {Language.FORTRAN: str(fortran)} if fortran and fortran.compiles else {}
    target = replace(target, missing_languages=missing, unlinked_languages=unlinked)
    return target if target.device.runs_programs else target.compiling_unlinked()


def _unusable(toolchain: Toolchain, cause: str, diagnostics: str = "") -> Unusable:
    cure = toolchain.family.cure(f"{cause}\n{diagnostics}", toolchain.version)
    if cure and toolchain.build_trees and "(Debian" in cure:
        # A package would be another compiler's part.
        cure = "build what is missing, or name the folder that has it in offload_trees"
    return Unusable(cause, cure)


class _Canary:
    """Also the Prober through which a family asks its own questions."""

    def __init__(self, toolchain: Toolchain, directory: Path, limits: Limits) -> None:
        self._toolchain = toolchain
        self._family = toolchain.family
        self._directory = directory
        self._limits = limits
        self._test = c_canary(toolchain, "device.c")
        self._answers: dict[tuple[str, ...], Completed] = {}

    def run(self, *argv: str) -> Completed:
        command = self._toolchain.command(argv, self._directory)
        return process.run(command, self._limits.build_seconds)

    def ask(self, *arguments: str) -> Completed:
        language = self._test.language
        compiler = self._toolchain.compilers[language].path
        if arguments not in self._answers:
            flags = command_lines.user_flags(self._toolchain, language)
            self._answers[arguments] = self.run(compiler, *flags, *arguments)
        return self._answers[arguments]

    def build_canary(self, *flags: str) -> Completed:
        configured = self._toolchain.settings.offload_flags
        return self.ask(*configured, *flags, str(self._test.path), "-o", "question")

    def prove(self, device: Device) -> Target | Unusable:
        library_flags = self._family.library_flags(self)
        failures = []
        for offload in self._family.offload_choices(device, self):
            target = Target(self._toolchain, device, offload, library_flags)
            with ThreadPoolExecutor(1) as pool:
                fortran = pool.submit(self._fortran_obstacle, target)
                built = self._build(target, self._test, self._directory)
                if not isinstance(built, Unusable):
                    examined = self._examine(target, built)
                    if isinstance(examined, Unusable):
                        return examined
                    return _with_languages(examined, fortran.result())
            failures.append(built)
        curable = [failure for failure in failures if failure.cure]
        return next(iter(curable or failures), Unusable(f"it cannot build for {device.arch}"))

    def _build(self, target: Target, test: Test, directory: Path) -> frozenset[str] | Unusable:
        build = steps.build(target, test, "O0", directory, self._limits)
        fault = judge.judge_build(self._family, build.process)
        if fault:
            compiles = fault.verdict is Verdict.LINK_ERROR
            step = "link" if compiles else "build"
            cause = f"a minimal {test.language.label} program does not {step}: {fault.message}"
            return replace(_unusable(self._toolchain, cause, build.process.text), compiles=compiles)
        # The host's copy of a kernel has its name too, and would pass for device code.
        pattern = self._family.ignored_offload_flag
        if pattern and (warning := pattern.search(build.process.text)):
            return Unusable(f"it builds for the host alone, and says: {warning[0]}")
        if judge.judge_program(self._family, test, build):
            return _unusable(self._toolchain, "the programs that it builds hold no device code")
        return build.kernels or frozenset()

    def _examine(self, target: Target, kernels: frozenset[str]) -> Target | Unusable:
        libraries = self.run("ldd", command_lines.PROGRAM).text
        if cause := foreign_runtime(self._toolchain, target.device, libraries):
            return Unusable(cause, "finish the build, and take away any other rpath or LD_PRELOAD")
        mismatch = self._family.runtime_mismatch(libraries, self._toolchain.version, self)
        target = replace(target, runtime=self._runtime(libraries), runtime_mismatch=mismatch or "")
        if target.device.runs_programs:
            examined = self._try(target, kernels)
            if isinstance(examined, Unusable) and target.device.tracer:
                # The tracer must never be why a toolchain cannot be used.
                untraced = replace(target, device=replace(target.device, tracer=None))
                examined = self._try(untraced, kernels)
            if isinstance(examined, Unusable):
                return examined
            target = examined if examined.has_launch_record else self._explain_silence(examined)
        if self._hides_ignored_directives(target):
            return Unusable(
                "it says nothing of a directive that it skips, which would turn into false passes",
                "take -w and -Wno-... out of its flags",
            )
        return target

    def _explain_silence(self, target: Target) -> Target:
        runtime = target.runtime
        cause = runtime and self._family.launch_record_absence(target.device.kind, runtime, self)
        return replace(target, launch_record_absence=cause) if cause else target

    def _try(self, target: Target, kernels: frozenset[str]) -> Target | Unusable:
        run = steps.run(target, self._test, self._directory, self._limits)
        return examine_canary(target, kernels, run)

    def _hides_ignored_directives(self, target: Target) -> bool:
        source = self._directory / "bogus.c"
        source.write_text(f"void bogus(void) {{\n{self._family.bogus_directive}\n}}\n")
        languages = [self._test.language]
        if any(self._toolchain.settings.language_flags.values()):
            languages = [each for each in self._toolchain.compilers if each is not Language.FORTRAN]
        for language in languages:
            test = Test("bogus", source, language, flags=("-c",))
            command = command_lines.build_for_device(target, test, "O0", self._directory)
            compiled = process.run(command, self._limits.build_seconds)
            if not judge.judge_build(self._family, compiled):
                return True
        return False

    def _fortran_obstacle(self, target: Target) -> Unusable | None:
        """Where C works, only a known lack excuses Fortran; the tests show any other failure."""
        if Language.FORTRAN not in self._toolchain.compilers:
            return None
        test = Test("device.f90", CANARIES / "device.f90", Language.FORTRAN)
        built = self._build(target, test, self._directory / "fortran")
        # With a family that has never been run, the fault may as well be in offlit's flags.
        if isinstance(built, Unusable) and (built.cure or not self._family.has_been_run):
            return built
        return None

    def _runtime(self, libraries: str) -> Runtime | None:
        name = re.escape(self._family.runtime_library)
        loaded = re.search(rf"{name}\S* => (/.*) \(0x", libraries)
        if not loaded:
            return None
        version = self._family.runtime_version(loaded[1], self._toolchain.version, self)
        return Runtime(loaded[1], version)
