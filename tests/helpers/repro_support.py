"""Runs `offlit repro` in a project, and makes trials by hand for the pure functions."""

import argparse
import itertools
import os
from pathlib import Path

from offlit.base.limits import Limits
from offlit.engine import steps
from offlit.engine.evidence.executions import Executions
from offlit.engine.jobs import Job
from offlit.engine.mpi import MpiJobs
from offlit.engine.pipeline import Context, run_job
from offlit.engine.records import Record
from offlit.repro.arguments import add_program_options
from offlit.repro.submission import read_submission
from offlit.repro.trials import Trial
from offlit.source.languages import Language
from offlit.suite.header import Test
from offlit.toolchains.devices import Device, Kind
from offlit.verdicts.kinds import BUILD_FAULTS, Outcome, Verdict
from support import CHECKOUT, PROGRAMS, completed, make_target, proven_target

ON_CPU = ("--toolchains", "clang-22", "--device", "cpu", "--opt", "O0")
ON_SIM = ("--toolchains", "gcc-12", "--device", "sim", "--opt", "O0")
TEAMS = "#pragma omp target teams"


def gcc_14():
    config = Path(os.environ.get("OFFLIT_TOOLCHAINS", "unset")) / "offlit.toml"
    assert config.exists(), "tools/selftest sets up GCC 14.2 and names its folder"
    return ("--config", str(config), "--toolchains", "gcc-14")


def copy_program(project, name):
    project.write(name, (PROGRAMS / name).read_text())
    return name


def c_source(body):
    headers = "".join(f"#include <{each}.h>\n" for each in ("math", "omp", "stdio", "stdlib"))
    return f"{headers}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n"


def write_c(project, body, name="program.c"):
    project.write(name, c_source(body))
    return name


def repro(project, *arguments, env=None):
    (project.root / "results.json").unlink(missing_ok=True)
    options = ("--results", "results.json", "--no-launches", "--repeat", "1")
    return project.offlit("repro", *options, *arguments, env=env)


class Judge:
    """Gives the verdict of `offlit repro`, without the witnesses that place a fault."""

    def __init__(self, folder):
        self._folders = (folder / str(number) for number in itertools.count())
        self._references = folder / "references"
        self._targets = {}

    def c(self, body, *options, **where):
        return self("program.c", c_source(body), *options, **where)

    def __call__(self, name, source, *options, toolchain="gcc-12", repeat=1):
        folder = next(self._folders)
        folder.mkdir()
        (folder / name).write_text(source)
        parser = argparse.ArgumentParser()
        add_program_options(parser)
        parser.set_defaults(opt=None)
        test = read_submission([folder / name], parser.parse_args(options), folder).test
        context = Context(folder, Limits(), repeat=repeat, references=self._references)
        job = MpiJobs(folder).adapt(Job(test, self._target(toolchain, folder), "O0"))
        return run_job(job, context)

    def _target(self, name, folder):
        if name not in self._targets:
            self._targets[name] = proven_target(folder, toolchains=name, workdir=CHECKOUT / "build")
        return self._targets[name]


def verdicts(run):
    assert run.document, run.output
    return [result["verdict"] for result in run.results]


def conclusion(run):
    (only,) = run.document["repro"]["conclusions"]
    return only


def make_trial(verdict, family="gcc", kind=Kind.SIM, *, said="", runs=None, test=None, **fields):
    """`said` is what the compiler or the runtime printed."""
    verdict = Verdict(verdict)
    directory = fields.pop("directory", Path("nowhere"))
    device = Device(str(kind), kind, "", usm_obstacles=fields.pop("usm_obstacles", ()))
    target = make_target(family, device=device, **fields)
    object.__setattr__(target.toolchain, "name", family)
    job = Job(
        test or Test("p.c", Path("p.c"), Language.C, text=TEAMS, is_foreign=True), target, "O0"
    )
    if runs is None:
        runs = [] if verdict in BUILD_FAULTS else [verdict]
    record = Record("p.c", family, device.name, "O0", verdict, Outcome.OK, said, runs=runs)
    run = steps.Run(completed(said), Executions(), "") if runs else None
    return Trial(job, record, directory, steps.Build(completed(said), frozenset()), run)
