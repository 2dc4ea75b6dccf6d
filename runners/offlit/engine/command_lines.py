"""The commands of a job. Pure: they are run, recorded and printed for pasting alike."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from offlit.base.paths import SERIAL_STUBS
from offlit.base.process import Command
from offlit.engine.build_lines import Builder
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.suite.recipe import Source
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.toolchain import Target, Toolchain

PROGRAM = "program"
REFERENCE = "reference"
_NO_VARIABLES: Mapping[str, str] = MappingProxyType({})
_POISONED = (Kind.SIM, Kind.CPU)
STUBS_OBJECT = "serial_stubs.o"
# The CPU device's fresh memory is malloc's, and mostly zero, which would hide a missing copy.
# This fills it with 0xF5, as the simulator does: huge as a float and as a double.
_RUBBISH_IN_FRESH_MEMORY = {"GLIBC_TUNABLES": "glibc.malloc.perturb=10:glibc.malloc.tcache_count=0"}


def build_for_device(target: Target, test: Test, opt: str, directory: Path) -> Command:
    builder = _device_builder(target, test, opt, directory)
    if why_not_linked(target, test):
        return builder.objects(test, PROGRAM)
    recipe = test.recipe
    libraries = () if recipe.exact else _libraries(target)
    if not (recipe.exact or recipe.link_flags or recipe.shared_objects):
        libraries += target.toolchain.family.quick_link_flags
    return builder.program(test, PROGRAM, recipe.link_flags, libraries)


def compile_breach(target: Target, test: Test, opt: str, directory: Path) -> Command:
    """The form of a MUST-REFUSE test that breaks its rule."""
    source, macro = Source(test.path, test.language), f"-D{test.refused_with}"
    return _device_builder(target, test, opt, directory).object(source, "breach.o", macro)


def _device_builder(target: Target, test: Test, opt: str, directory: Path) -> Builder:
    toolchain, offload = target.toolchain, target.offload

    def flags(language: Language) -> tuple[str, ...]:
        configured = (*user_flags(toolchain, language), *toolchain.settings.offload_flags)
        if test.recipe.exact:
            return (*configured, *_test_flags(test, language))
        return (
            *_language_flags(toolchain, test, language),
            f"-{opt}",
            *toolchain.family.openmp_flags(language, test.openmp),
            *offload.flags,
            *(offload.fortran_flags if language is Language.FORTRAN else ()),
            *(offload.usm_flags if test.needs_unified_memory else ()),
            *configured,
            *_test_flags(test, language),
        )

    return Builder(toolchain, flags, directory)


def why_not_linked(target: Target, test: Test) -> str | None:
    return next(filter(None, map(target.unlinked_languages.get, test.languages)), None)


def run_on_device(
    target: Target,
    test: Test,
    directory: Path,
    seed: int,
    *,
    recorded: bool,
    extra: Mapping[str, str] = _NO_VARIABLES,
) -> Command:
    toolchain, kind = target.toolchain, target.device.kind
    record = toolchain.family.launch_record(kind).env if recorded else {}
    defaults = {**run_defaults(target, test), **toolchain.settings.env}
    own = dict(test.env)
    device = device_environment(target.device, seed, {**os.environ, **defaults, **own})
    # The simulator's folder must stay ahead of a library path that the test sets.
    library_path = {name: device[name] for name in device.keys() & {"LD_LIBRARY_PATH"}}
    env = {**defaults, **device, **own, **library_path, **record, **extra}
    prefix = (*toolchain.settings.run_prefix, *test.invocation.prefix)
    command = _run(toolchain, test, PROGRAM, directory, env, prefix)
    return target.device.launcher.around(command) if target.device.launcher else command


def run_defaults(target: Target, test: Test) -> dict[str, str]:
    kind, family = target.device.kind, target.toolchain.family
    rubbish = _RUBBISH_IN_FRESH_MEMORY if kind is Kind.CPU else {}
    # A test of the suite is about the runtime, so that keeps its pool of memory there.
    unpooled = family.without_memory_pool if test.is_foreign and kind in _POISONED else {}
    return {**family.run_environment(kind), **rubbish, **unpooled}


def tracer_settings(test: Test, program: str) -> dict[str, str]:
    """Someone's own program gets the same date in every run, here and on a bundle's far side."""
    zone = dict(test.env).get("TZ", "UTC")
    return {"OFFLIT_TRACE_SUBJECT": program, "TZ": zone} if test.judged_whole else {}


def device_environment(device: Device, seed: int, inherited: Mapping[str, str]) -> dict[str, str]:
    if not device.library_folder:
        return dict(device.env)
    folders = filter(None, (device.library_folder, inherited.get("LD_LIBRARY_PATH")))
    return {**device.env, "LD_LIBRARY_PATH": ":".join(folders), "OFFLIT_SIM_SEED": str(seed)}


def build_stubs(toolchain: Toolchain, directory: Path) -> Command:
    """The stubs need no C++ library, so the system's compiler can stand in for a missing one."""
    compiler = toolchain.compilers.get(Language.CXX)
    driver = (compiler.path, *user_flags(toolchain, Language.CXX)) if compiler else ("c++",)
    argv = (*driver, "-std=c++17", "-O0", "-fPIC", "-c", str(SERIAL_STUBS), "-o", STUBS_OBJECT)
    return toolchain.command(argv, directory)


def build_reference(target: Target, test: Test, stubs: Path, directory: Path) -> Command:
    # The reference is serial and unoptimised whatever the user's flags say.
    serial = (target.toolchain.family.no_openmp_flag, "-O0")
    return build_for_host(target, test, lambda _: serial, (str(stubs),), directory)


def build_for_host(
    target: Target,
    test: Test,
    last_flags: Callable[[Language], Sequence[str]],
    objects: Sequence[str],
    directory: Path,
) -> Command:
    """A build that leaves out all offloading; run_reference runs it."""
    toolchain, family = target.toolchain, target.toolchain.family

    def flags(language: Language) -> tuple[str, ...]:
        return (
            *_language_flags(toolchain, test, language),
            *user_flags(toolchain, language),
            *family.without_offload(_test_flags(test, language)),
            *last_flags(language),
        )

    inputs = (*objects, *family.without_offload(test.recipe.link_flags))
    return Builder(toolchain, flags, directory).program(test, REFERENCE, inputs, _libraries(target))


def run_reference(
    toolchain: Toolchain, test: Test, directory: Path, extra: Mapping[str, str] = _NO_VARIABLES
) -> Command:
    env = {**dict(test.env), **extra}
    return _run(toolchain, test, REFERENCE, directory, env, test.invocation.host_prefix)


def user_flags(toolchain: Toolchain, language: Language) -> tuple[str, ...]:
    return (*toolchain.settings.flags, *toolchain.settings.language_flags.get(language, ()))


def _test_flags(test: Test, language: Language) -> tuple[str, ...]:
    return (*test.flags, *test.recipe.language_flags.get(language, ()))


def _language_flags(toolchain: Toolchain, test: Test, language: Language) -> tuple[str, ...]:
    standard = () if test.is_foreign else toolchain.family.standard_flags[language]
    return (*standard, *toolchain.family.language_flags[language])


def _libraries(target: Target) -> tuple[str, ...]:
    return (*target.library_flags, *target.toolchain.family.libraries)


def _run(
    toolchain: Toolchain,
    test: Test,
    program: str,
    directory: Path,
    env: Mapping[str, str],
    prefix: Sequence[str],
) -> Command:
    invocation = test.invocation
    if prefix and test.is_foreign:
        # Open MPI's launcher cannot work with a relative one.
        env = {"TMPDIR": str(directory), **env}
    command = toolchain.command([f"./{program}", *invocation.arguments], directory, env, prefix)
    copies = None
    for name, path in invocation.data.items():
        if (folder := os.path.dirname(name)) != "":
            copies = Command(("mkdir", "-p", "--", folder), directory, after=copies)
        copies = Command(("cp", "-RLTf", "--", str(path), name), directory, after=copies)
    return replace(command, stdin=invocation.stdin, after=copies)
