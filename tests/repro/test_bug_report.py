"""`offlit repro --markdown`."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

from offlit.engine.privacy.identity import Privacy, strings_in
from offlit.engine.privacy.shell_values import ShellValues
from offlit.source.languages import Language
from repro_support import ON_SIM, repro
from support import PROGRAMS


def test_a_report_is_whole_names_nobody_and_its_commands_work(project, tmp_path):
    host = socket.gethostname()
    note = f"// By jdoe on {host}, in {project.root}/notes. ```\n"
    project.write("inc/extra.h", "#define EXTRA 1\n")
    project.write("lost.c", f'{note}#include "extra.h"\n{(PROGRAMS / "lost_copy.c").read_text()}')
    env = {"HOME": str(tmp_path), "USER": "jdoe", "OMP_SECRET": "hunter2", "TOKEN": "hunter2"}
    env["LD_LIBRARY_PATH"] = f"{tmp_path}/hunter2"
    options = ("--flags=-Iinc", "--env=MODE=fast", "--markdown=report.md")
    repro(project, "lost.c", *ON_SIM, *options, env=env)
    report = (project.root / "report.md").read_text()
    for private in ("jdoe", "hunter2", "OMP_SECRET", tmp_path.name, project.root.name):
        assert private not in report
    assert "By USER on " in report
    assert host == "localhost" or not re.search(rf"\b{re.escape(host)}\b", report)
    for part in ("values[k] *= 10;", "#define EXTRA 1", "12.2.0", "driver for CUDA", "````c"):
        assert part in report
    script = re.search(r"```sh\n(.*?)```", report, re.DOTALL)[1]
    assert "MODE=fast offlit sim --seed 1 -- ./program" in script
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    rerun = subprocess.run(
        ["sh", "-ec", script], cwd=project.root, env=os.environ | path, stdout=subprocess.PIPE
    )
    assert f"Actual output:\n\n```\n{rerun.stdout.decode()}```" in report
    assert "Expected output:\n\n```\nfirst: 1 20\n" in report


def test_names_are_masked_without_changing_the_program(monkeypatch):
    monkeypatch.setenv("USER", "max")
    monkeypatch.setenv("HOME", "/scratch/max")
    privacy = Privacy([Path("/scratch/max/bug")], ShellValues([]))
    source = 'reduction(max : m) // Max\nopen("/scratch/max/in"); /* maximum */'
    assert privacy.clean_source(source) == 'reduction(max : m) // USER\nopen("~/in"); /* maximum */'
    flags = "-I/scratch/max/bug/inc -L/scratch/max/lib /home/other/x -I/home/other/y"
    assert privacy.clean(flags) == "-I./inc -L~/lib ~/x -I~/y"
    assert privacy.clean("GPU-01234567-89ab-cdef-0123-456789abcdef") == "GPU-SERIAL"
    assert privacy.clean("[node7:123] to a.b@c.example") == "[HOST:123] to ADDRESS"
    source = "#include </scratch/max/x.h>\nif (!max) c = '\"', max = 1; // max"
    assert privacy.clean_source(source) == "#include <~/x.h>\nif (!max) c = '\"', max = 1; // USER"
    source = 'auto s = R"x(a " b\n/scratch/max/in\n)x"; max = 1;'
    assert privacy.clean_source(source) == source.replace("/scratch/max", "~")
    assert strings_in(f'// "no"\n{source}', Language.CXX) == [source[9:-10]]
    source = "C     by max\nc = max(1, 2)\n!$omp do reduction(max:c)\ns = a // max(b, c) ! max"
    masked = source.replace("by max", "by USER").replace("! max", "! USER")
    assert privacy.clean_source(source, Language.FORTRAN) == masked
