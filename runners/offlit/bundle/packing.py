"""Makes a bundle of any tests: the suite's, or someone's own programs."""

import hashlib
import json
import platform
import shutil
import stat
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError
from offlit.base.parallel import CORES, open_pool
from offlit.base.terminal import say
from offlit.base.versions import Version, format_version
from offlit.bugs.expectations import Expectation
from offlit.bundle import building, orders, parts
from offlit.bundle.anonymity import Anonymity
from offlit.bundle.carried_code import importable_code, package_folder
from offlit.bundle.elf import make_relocatable
from offlit.bundle.far import Json, device
from offlit.bundle.far.archive import ORDERS, PLAN
from offlit.bundle.far.main import FILECHECK
from offlit.bundle.far.recorder import library_folder
from offlit.bundle.libraries import CannotCarry, Libraries
from offlit.bundle.packs import Pack, Packer
from offlit.bundle.plan import BuiltJob, BundlePlan
from offlit.discovery.canary import c_canary
from offlit.discovery.native_tools import PROBE, SIMULATOR, TRACER, ToolBuildError, ensure_built
from offlit.discovery.simulator import known_profiles
from offlit.engine import command_lines
from offlit.engine.codec import encode
from offlit.engine.jobs import Job, plan_jobs
from offlit.engine.parameters import Parameters
from offlit.engine.pipeline import RUNS_TO_CONFIRM, Context
from offlit.run.setup import Run
from offlit.suite.header import Test
from offlit.toolchains.toolchain import Settings, Target
from offlit.verdicts.kinds import Verdict


@dataclass(frozen=True)
class BundleRequest:
    output: Path
    # An NVIDIA architecture, or "cpu".
    arch: str
    with_simulator: bool = False
    max_bytes: int = 60 * parts.MB
    compression: int = 6
    workers: int = CORES


def make_bundle(
    run: Run,
    tests: Sequence[Test],
    expectations: Sequence[Expectation],
    request: BundleRequest,
    suite: Sequence[str] = (),
) -> list[Path]:
    """Returns the files written: one, or the parts. Raises UsageError."""
    parameters = run.parameters
    far_device = building.far_device(request.arch, request.with_simulator)
    parts.check_names(request.output, [*(test.path for test in tests), *parameters.input_files])
    scratch = run.scratch
    with building.stop_on_os_error():
        code = importable_code()
        selection = building.far_targets(run, far_device)
        anonymity = Anonymity(tests, selection.targets, scratch)
        for test in tests:
            anonymity.check_test(test)
        targets = list(map(anonymity.folders.hidden_from_compiler, selection.targets))
        stage = _Stage(scratch, parameters, request, anonymity)
        for target in targets:
            stage.add_toolchain(target)
        stage.add_jobs(
            [
                job
                for test in tests
                for job in plan_jobs(test, targets, parameters.opts, expectations)
            ],
            expectations,
        )
        names = frozenset(test.name for test in tests)
        plan = BundlePlan(
            created=datetime.now(UTC).isoformat(),
            tests={test.name: test for test in tests},
            targets={target.toolchain.name: target for target in selection.targets},
            canary_kernels=stage.canary_kernels,
            jobs=tuple(stage.jobs),
            expectations=tuple(
                replace(entry, tests=entry.tests & names)
                for entry in expectations
                if entry.tests & names
            ),
            parameters={**parameters.as_typed, "arch": request.arch},
            notices=(*selection.warnings, *selection.notes),
            suite=tuple(suite),
        )
        described = {PLAN: _json(encode(anonymity.plan(plan))), ORDERS: _json(stage.orders())}
        identity = hashlib.sha256(b"".join(described.values())).hexdigest()
        members = code | described
        return parts.write_parts(request.output, stage.split(members), members, identity)


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


class _Stage:
    """The folder that the far machine will unpack, and the orders that go with it."""

    def __init__(
        self, scratch: Path, parameters: Parameters, request: BundleRequest, anonymity: Anonymity
    ) -> None:
        self.jobs: list[BuiltJob] = []
        self.canary_kernels: dict[str, frozenset[str]] = {}
        self._scratch = scratch
        self._folder = scratch / "stage"
        self._parameters = parameters
        self._request = request
        self._anonymity = anonymity
        self._libraries: dict[str, Libraries] = {}
        self._toolchain_orders: dict[str, Json] = {}
        self._job_orders: list[Json] = []
        try:
            self._tools_glibc = self._add_tools()
        except ToolBuildError as error:
            raise UsageError(
                f"a tool that the bundle carries could not be built: {error}"
            ) from None

    def add_toolchain(self, target: Target) -> None:
        toolchain, name = target.toolchain, target.toolchain.name
        built, folder = self._scratch / f"canary-{name}", f"canaries/{name}"
        self.canary_kernels[name] = building.build_canary(target, built, self._parameters.limits)
        libraries = Libraries(self._folder / library_folder(name), toolchain.settings)
        try:
            libraries.add_program(built / command_lines.PROGRAM, self._program(folder))
            if target.runtime:
                libraries.add_plugins(target.runtime.path, toolchain.family.runtime_plugins)
        except CannotCarry as error:
            raise UsageError(f"{name}: a minimal program cannot be bundled: {error}") from None
        self._libraries[name] = libraries
        test, private = c_canary(toolchain, "device.c"), self._anonymity.folders
        canary = orders.run_order(target, test, folder, private, plain_too=True)
        self._toolchain_orders[name] = {**orders.toolchain_orders(target), "canary": canary}

    def add_jobs(self, jobs: Sequence[Job], expectations: Sequence[Expectation]) -> None:
        say("note", f"building {len(jobs)} jobs")
        context = Context(self._scratch, self._parameters.limits)
        results = building.build_jobs(jobs, context, self._request.workers)
        tally: Counter[Verdict] = Counter()
        for job, (built, verdict, program) in zip(jobs, results, strict=True):
            order = None
            if built.has_program:
                try:
                    order = self._add_program(job, built, program, expectations)
                except CannotCarry as error:
                    reason, verdict = f"the program cannot be bundled: {error}", Verdict.SKIPPED
                    say("warning", f"{job.name}: {reason}")
                    built = replace(built, skip_reason=reason, has_program=False)
            tally[verdict] += 1
            self.jobs.append(built)
            self._job_orders.append(
                {"test": built.test, "toolchain": built.toolchain, "opt": built.opt, "run": order}
            )
        say("note", ", ".join(f"{tally[each]} {each}" for each in Verdict if tally[each]))

    def orders(self) -> Json:
        return {
            "arch": self._request.arch,
            "processor": platform.machine(),
            "glibc": format_version(self._tools_glibc),
            "profiles": sorted(known_profiles()) if self._request.with_simulator else [],
            "limits": {
                "seconds": self._parameters.limits.run_seconds,
                "memory_bytes": self._parameters.limits.memory_bytes,
                "file_bytes": self._parameters.limits.file_bytes,
                "output_bytes": process.OUTPUT_LIMIT,
                "scanned_bytes": process.SCANNED_OUTPUT_LIMIT,
            },
            "runs_to_confirm": RUNS_TO_CONFIRM,
            "toolchains": {
                name: {**each, "glibc": format_version(self._libraries[name].glibc)}
                for name, each in self._toolchain_orders.items()
            },
            "jobs": self._job_orders,
        }

    def split(self, members: dict[str, bytes]) -> list[parts.Part]:
        request, cache = self._request, self._parameters.work_folder / "bundle-cache"
        packer = Packer(self._folder, self._scratch, cache, request.compression)

        def pack_jobs(numbers: Sequence[int]) -> Pack:
            folders = [f"jobs/{number}{suffix}" for number in numbers for suffix in ("", ".inputs")]
            return packer.pack(folders, "jobs", tuple(numbers))

        self._blot_out_private_folders()
        say("note", "compressing")
        names = list(self._libraries)
        numbers = [[n for n, job in enumerate(self.jobs) if job.toolchain == x] for x in names]
        with open_pool(request.workers) as pool:
            runtimes = pool.map(lambda x: packer.pack([library_folder(x)], "runtime", x), names)
            programs = pool.map(pack_jobs, numbers)
            common = [
                packer.pack(["tools", device.SIMULATOR], "tools"),
                packer.pack([FILECHECK], "judge"),
            ]
            shares = [
                parts.Share(
                    name, [runtime, packer.pack([f"canaries/{name}"], "canary", name)], jobs
                )
                for name, runtime, jobs in zip(names, runtimes, programs, strict=True)
            ]
        fixed = parts.fixed_size(members, len(self.jobs))
        return parts.split(common, shares, fixed, request.max_bytes, pack_jobs)

    def _blot_out_private_folders(self) -> None:
        """What a compiler's flag does not reach: rpaths, libraries, Fortran's messages."""
        for path in self._folder.rglob("*"):
            is_input = any(
                part.endswith(".inputs") for part in path.relative_to(self._folder).parts
            )
            if path.is_file() and path.stat().st_size and not is_input:
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
                self._anonymity.folders.blot_out(path)

    def _program(self, folder: str) -> Path:
        return self._folder / folder / command_lines.PROGRAM

    def _add_program(
        self, job: Job, built: BuiltJob, program: Path, expectations: Sequence[Expectation]
    ) -> Json:
        test, folder = job.test, f"jobs/{len(self.jobs)}"
        if why := self._anonymity.why_output_cannot_travel(test, built):
            raise CannotCarry(why)
        libraries = self._libraries[built.toolchain]
        libraries.add_program(program, self._program(folder), test.recipe.shared_objects)
        program.unlink()
        order = orders.run_order(
            job.target, test, folder, self._anonymity.folders, plain_too=bool(test.stderr)
        )
        orders.stage_inputs(test, order, self._folder)
        # Which of them apply depends on the device.
        families = ("", job.target.toolchain.family.name)
        known = [
            each for each in expectations if test.name in each.tests and each.family in families
        ]
        return {**order, "looks_right": orders.signs_of_a_right_run(test, built, known)}

    def _add_tools(self) -> Version:
        """Returns the glibc that they need."""
        shutil.copytree(
            package_folder("filecheck"),
            self._folder / FILECHECK / "filecheck",
            ignore=shutil.ignore_patterns("__pycache__"),
        )
        work_folder = self._parameters.work_folder
        libraries = Libraries(self._folder / device.PROBE_LIBRARIES, Settings())
        libraries.add_program(ensure_built(TRACER, work_folder), self._folder / device.TRACER)
        if self._request.arch == building.CPU_ARCH:
            return libraries.glibc
        libraries.add_program(ensure_built(PROBE, work_folder), self._folder / device.PROBE)
        if not self._request.with_simulator:
            return libraries.glibc
        (self._folder / device.PROFILES).mkdir(parents=True)
        for name, path in known_profiles().items():
            shutil.copyfile(path, self._folder / device.PROFILES / f"{name}.toml")
        simulator = ensure_built(SIMULATOR, work_folder)
        copy = Path(shutil.copyfile(simulator, self._folder / device.SIMULATOR / simulator.name))
        return max(libraries.glibc, make_relocatable(copy).glibc)
