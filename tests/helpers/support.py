"""Small projects for lit to run, and hand-made inputs for the pure functions."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from offlit.base.process import Command, Completed
from offlit.engine.parameters import parse_parameters
from offlit.portable.supervision import Ending
from offlit.run.setup import Run
from offlit.source.languages import Language
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.families.base import Offload
from offlit.toolchains.toolchain import Compiler, Target, Toolchain

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAMS = CHECKOUT / "tests" / "programs"
OLDEST_LIT = Path(sys.prefix) / "oldest-lit"
CLANG = ("-Dtoolchains=clang-22", "-Ddevice=cpu", "-Dopt=O0")
GCC = ("-Dtoolchains=gcc-12", "-Ddevice=none", "-Dopt=O0")
SIM = ("-Dtoolchains=gcc-12", "-Ddevice=sim", "-Dopt=O0")
TIME_LIMIT = 600


@dataclass
class LitRun:
    status: int
    output: str
    document: dict

    @property
    def results(self):
        return self.document["results"]

    def __getitem__(self, test):
        (result,) = [result for result in self.results if result["test"] == test]
        return result


class Project:
    """A folder with suites/ and expected/. Its name is awkward on purpose."""

    def __init__(self, parent, lit_folder=None):
        self.root = parent / "my project, v1 $x"
        self.lit_folder = lit_folder
        self.write(
            "lit.cfg.py",
            "from pathlib import Path\nfrom offlit.lit_front import configure\n"
            "configure(config, lit_config, Path(__file__).parent)\n",
        )
        # The C++ tools are built once for all tests.
        native = CHECKOUT / "build" / "native"
        native.mkdir(parents=True, exist_ok=True)
        self.work = self.root / "build"
        self.work.mkdir()
        (self.work / "native").symlink_to(native)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def add(self, name, program=None, header=""):
        return self.write(f"suites/{name}", header + (PROGRAMS / (program or name)).read_text())

    def add_misbehaving(self, name, how, header=""):
        return self.add(name, "misbehaves.c", f"// FLAGS: -D{how}\n{header}")

    def expect(self, family, test, verdict):
        path = self.root / "expected" / f"{family}.toml"
        self.write(
            path,
            (path.read_text() if path.exists() else "")
            + f'[[expect]]\ntests = "{test}"\nverdict = "{verdict}"\n'
            'reason = "Planted."\nevidence = "observed"\n',
        )

    def start(self, *arguments, env=None, results="results.json", paths=("suites",)):
        (self.root / results).unlink(missing_ok=True)
        options = [f"-Dworkdir={self.work}", f"-Dresults={results}", *arguments]
        return self._python("from lit.main import main; main()", [*options, *paths], env)

    def finish(self, child, results="results.json"):
        output = child.communicate(timeout=TIME_LIMIT)[0]
        assert "Traceback" not in output, output
        path = self.root / results
        return LitRun(
            child.returncode, output, json.loads(path.read_text()) if path.exists() else {}
        )

    def lit(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def offlit(self, command, *arguments, env=None):
        code = "import sys; from offlit.cli import main; sys.exit(main())"
        return self.finish(self._python(code, [command, "--workdir", self.work, *arguments], env))

    def _python(self, code, arguments, env):
        path = os.pathsep.join(map(str, filter(None, [self.lit_folder, CHECKOUT / "runners"])))
        return subprocess.Popen(
            [sys.executable, "-c", code, *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": path} | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # A CI job may itself run under nohup, which offlit respects.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )


def wait_until(condition):
    deadline = time.monotonic() + TIME_LIMIT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def assert_all_end(pid_file):
    """SIGKILL takes a moment; a process that nobody ended would sleep for ten minutes."""
    pids = pid_file.read_text().split()
    assert pids
    wait_until(lambda: not any(map(is_alive, pids)))


def completed(stderr="", status=0, stdout=b"", ending=Ending.EXITED):
    return Completed(Command(("program",), Path()), ending, status, stdout, stderr.encode(), 0.0)


def make_target(family="gcc", version=(14, 2, 0), device=None, arch="sm_80", **fields):
    compilers = {language: Compiler(str(language), "") for language in Language}
    toolchain = Toolchain("toolchain", FAMILIES[family], version, compilers)
    device = device or Device("cuda", Kind.CUDA, "a GPU", arch=arch)
    return Target(toolchain, device, Offload(arch, ()), (), **{"has_launch_record": True} | fields)


def proven_target(scratch, **parameters):
    run = Run(parse_parameters({name: str(v) for name, v in parameters.items() if v}), scratch)
    run.scratch = scratch
    (target,) = run.select().targets
    return target
