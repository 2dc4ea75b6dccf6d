"""Tells the recorder, which knows no compiler family, how to run a program and what to look for."""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.bugs.expectations import Expectation
from offlit.bundle.far import Json
from offlit.bundle.far.recorder import fingerprint
from offlit.bundle.plan import BuiltJob
from offlit.bundle.private_folders import PrivateFolders
from offlit.engine import command_lines, steps
from offlit.engine.privacy.shell_values import ShellValues
from offlit.suite.header import Test
from offlit.toolchains.devices import DEFAULT_SEED, Kind
from offlit.toolchains.toolchain import Settings, Target
from offlit.verdicts.kinds import Verdict

# In a toolchain's `env`, these describe the building machine.
_LOCAL_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "TMPDIR")


def toolchain_orders(target: Target) -> Json:
    family, kind = target.toolchain.family, target.device.kind
    patterns = {
        "launched": family.launch_record(kind).launch,
        "notices": family.fallback_notice,
        "simulator": steps.SIMULATOR_LINE if kind is Kind.SIM else None,
    }
    return {
        "arch": target.offload.arch,
        "stray": ["OMP_", *family.stray_prefixes],
        "secret": sorted(ShellValues([target.toolchain.settings]).names),
        "patterns": {name: _with_flags(each) for name, each in patterns.items() if each},
    }


def run_order(
    target: Target, test: Test, folder: str, private: PrivateFolders, *, plain_too: bool
) -> Json:
    """`wrap` and `run_prefix` stay behind: they name the building machine's programs.

    Arguments and variables are templates, which the far side fills from its own shell.
    """
    settings = target.toolchain.settings
    env = {name: value for name, value in settings.env.items() if name not in _LOCAL_VARIABLES}
    bare = replace(target, toolchain=replace(target.toolchain, settings=Settings(env=env)))
    extra = command_lines.tracer_settings(test, command_lines.PROGRAM)
    recorded, plain = (
        command_lines.run_on_device(
            bare, test, Path(folder), DEFAULT_SEED, recorded=recorded, extra=extra
        )
        for recorded in (True, False)
    )

    def templates(variables: Mapping[str, str]) -> dict[str, str]:
        written = {n: text for n, text in settings.env_as_written.items() if n in env}
        return {
            name: private.as_template(written[name], is_template=True)
            if name in written and value == env[name]
            else private.as_template(value)
            for name, value in variables.items()
        }

    return {
        "folder": folder,
        "argv": list(map(private.as_template, recorded.argv)),
        "env": templates(recorded.env),
        "plain_env": templates(plain.env) if plain_too or test.judged_whole else None,
        "takes_files": test.judged_whole,
        "stdin": f"{folder}.inputs/stdin" if test.invocation.stdin else None,
        "data": f"{folder}.inputs/data" if test.invocation.data else None,
    }


def stage_inputs(test: Test, order: Json, stage: Path) -> None:
    inputs = {order["stdin"]: test.invocation.stdin} if test.invocation.stdin else {}
    for name, path in test.invocation.data.items():
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise UsageError(f"{test.name}: the data '{name}' lies outside its working folder")
        inputs[f"{order['data']}/{name}"] = path
    for name, path in inputs.items():
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, stage / name, dirs_exist_ok=True)
        else:
            shutil.copy(path, stage / name)


def signs_of_a_right_run(test: Test, job: BuiltJob, known: Sequence[Expectation]) -> Json:
    """A program that lacks one is run again. They decide no verdict."""
    assert job.build
    output = test.expected_output
    if test.checks:
        output = "\n".join(check.pattern for check in test.checks).encode()
    elif job.reference and job.reference.run:
        output = job.reference.run.stdout
    return {
        "output": None if output is None else fingerprint(output, test.any_line_order),
        "any_line_order": test.any_line_order,
        "fails": test.must_fail,
        "launches": len(job.build.kernels or ()) if test.launches is None else test.launches,
        "known_to_hang": any(Verdict.HANG in entry.verdicts for entry in known),
    }


def _with_flags(pattern: re.Pattern[bytes]) -> str:
    known = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
    letters = "".join(letter for letter, flag in known.items() if pattern.flags & flag)
    return (f"(?{letters})" if letters else "") + pattern.pattern.decode("latin-1")
