"""The commands that repeat a job by hand."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from offlit.engine import command_lines
from offlit.engine.filecheck import ACTUAL, check_command
from offlit.engine.jobs import Job
from offlit.verdicts.kinds import Verdict

_EXPECTED = "expected.txt"


def reproduction_script(
    job: Job, directory: Path, runs: Sequence[Verdict], seed: int, filecheck: str | None
) -> str:
    """Needs nothing that the run left behind, and leaves the user's shell where it was."""
    target, test, toolchain = job.target, job.test, job.target.toolchain
    folder = shlex.quote(str(directory))
    build = [f"{command_lines.build_for_device(target, test, job.opt, directory).shell()} || exit"]
    if test.refused_with:
        build.append(
            f"! {command_lines.compile_breach(target, test, job.opt, directory).shell()} || exit"
        )
    reference = []
    if target.device.runs_programs and test.uses_reference:
        stubs = Path(command_lines.STUBS_OBJECT)
        reference = [
            command_lines.build_stubs(toolchain, directory).shell(),
            command_lines.build_reference(target, test, stubs, directory).shell(),
            f"{command_lines.run_reference(toolchain, test, directory).shell()} > {_EXPECTED}"
            " || exit",
        ]
    # Both builds write the test's libraries, and the device's must be the ones that stay.
    builds = [*reference, *build] if test.recipe.libraries else [*build, *reference]
    lines = [f"mkdir -p {folder} && cd {folder} || exit", *builds]
    if Verdict.HOST_FALLBACK in runs:
        run = command_lines.run_on_device(target, test, directory, seed, recorded=True).shell()
        marker = toolchain.family.launch_record(target.device.kind).marker
        lines.append(f"{run} 2>&1 | grep -F {shlex.quote(marker)}")
    elif runs:
        run = command_lines.run_on_device(target, test, directory, seed, recorded=False).shell()
        lines += [f"{run} > {ACTUAL}", 'echo "exit status $?"']
        if test.checks:
            lines += [
                f"cat {ACTUAL}",
                check_command(filecheck or "FileCheck", test, directory).shell(),
            ]
        else:
            if test.any_line_order:
                lines += [f"sort -o {name} {name}" for name in (_EXPECTED, ACTUAL)]
            lines.append(f"diff {_EXPECTED} {ACTUAL}")
    return "(\n" + "".join(f"  {line}\n" for line in lines) + ")"
