"""Bundles, results and reports hold no value from the shell, and bundles name no user."""

import gzip
import json
import lzma
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from bare_root import PYTHON
from offlit.discovery.native_tools import PROBE, SIMULATOR, ensure_built
from offlit.engine.judge import excerpt
from offlit.engine.privacy.identity import Privacy
from offlit.engine.privacy.shell_values import ShellValues
from offlit.toolchains.toolchain import Settings
from offlit.verdicts.differences import compare_in_order
from offlit_command import run_in
from repro_support import ON_SIM, repro, write_c
from support import CHECKOUT, SIM, Project

USER, SECRET, FAR_SECRET = "wilhelmina", "it's-Zq8vK31x", "Far-77TtUu"
CONFIG = """\
[toolchains.gcc-12]
c = "{c}"
fortran = "gfortran-12"
flags = ["-g"]
link_flags = {link_flags}
env = {{ TOKEN = "Bearer $SECRET", OMP_PLACES = "${{PIN}}", PRICE = "$$5" }}
{more}
"""
ENV = {"SECRET": SECRET, "PIN": "{0}"}
PRINTS_TOKEN = (
    "int x = 0;\n#pragma omp target map(x)\nx = !omp_is_initial_device();\n"
    'fprintf(stderr, "%s\\n", getenv("TOKEN"));\n'
    'printf("%d %s %s\\n", x, getenv("TOKEN"), getenv("PRICE"));'
)
ALLOCATES = """\
program p
integer, allocatable :: a(:)
integer :: n
n = 3
!$omp target map(n) private(a)
allocate(a(n)); a = 2; n = sum(a); deallocate(a)
!$omp end target
print *, n
end
"""


def configure(project, c="gcc-12", link_flags=(), more=""):
    text = CONFIG.format(c=c, link_flags=json.dumps(link_flags), more=more)
    project.write("offlit.toml", text)


def unpacked(bundle):
    with zipfile.ZipFile(bundle) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return {n: lzma.decompress(data) if n.endswith(".xz") else data for n, data in members.items()}


def test_a_bundle_names_nobody_and_takes_the_far_shells_values(tmp_path):
    home, scratch = tmp_path / "h0me", tmp_path / f"scratch-{USER}"
    project = Project(home)
    checkout = home / "offlit"
    for tool in (PROBE, SIMULATOR):
        ensure_built(tool, CHECKOUT / "build")
    for folder in ("runners", "tools", "cmake"):
        shutil.copytree(CHECKOUT / folder, checkout / folder)
    (home / "gcc").write_text('#!/bin/sh\nexec gcc-12 "$@"\n')
    (home / "gcc").chmod(0o755)
    library = project.write("own.c", "const char *own(void) { return __FILE__; }\n")
    scratch.mkdir()
    subprocess.run(["gcc-12", "-g", "-shared", library, "-o", scratch / "libown.so"], check=True)
    linking = [f"-L{scratch}", "-Wl,--no-as-needed", "-lown", f"-Wl,-rpath,{scratch}"]
    configure(project, home / "gcc", linking)
    header = f"// By {USER}, in {home}/notes.\n#include <stdlib.h>\n"
    body = "int x = 0;\n#pragma omp target map(x)\nx = sizeof __FILE__;\nputs(__FILE__);"
    write_c(project, f"{header}{body}", "suites/file.c")
    write_c(project, PRINTS_TOKEN, "suites/prints.c")
    write_c(project, f"// CHECK: 1 Bearer {{{{.*}}}} $5\n{PRINTS_TOKEN}", "suites/checked.c")
    compares = f'{body}\nreturn __builtin_strcmp(getenv("TOKEN"), "Bearer Far-" "77TtUu");'
    write_c(project, "// CHECK: {{.*}}far.c\n" + compares, "suites/far.c")
    project.write("suites/allocates.f90", ALLOCATES)
    project.add_misbehaving("rejected.c", "BAD_CLAUSE")
    # With -S, no editable install takes the import back to this checkout.
    path = f"{checkout / 'runners'}:{sysconfig.get_path('purelib')}"
    env = ENV | {"HOME": str(home), "USER": USER, "PYTHONPATH": path}
    options = ("--toolchains=gcc-12", "--opt=O2", "--arch=sm_80", "--with-sim", "--compression=0")
    words = ("-S", "-m", "offlit", "bundle", "suites", f"--workdir={project.work}", *options)
    made = run_in(project.root, sys.executable, *words, env=env)
    assert made.returncode == 0, made.stdout
    members = unpacked(project.root / "suite.pyz")
    assert b"~/offlit/tools/serial_stubs" in members["plan.json"]
    assert b"libown.so" in b"".join(members.values())
    as_ptx = ",".join(map(str, b"h0me"))
    for private in ("h0me", as_ptx, USER, "Zq8vK31x", "OMP_PLACES={0}", '"OMP_PLACES":"{0}"'):
        assert [name for name, data in members.items() if private.encode() in data] == [], private

    shutil.rmtree(scratch)
    far = {"SECRET": FAR_SECRET, "PIN": "cores"}
    ran = run_in(tmp_path, PYTHON, "-I", project.root / "suite.pyz", "--device=sim", env=far)
    text = (tmp_path / "suite.json").read_text()
    assert {each["test"]: each["verdict"] for each in json.loads(text)["results"]} == {
        "allocates.f90": "pass",
        "checked.c": "pass",
        "far.c": "pass",
        "file.c": "pass",
        "prints.c": "skipped",
        "rejected.c": "rejected",
    }, ran.stdout
    assert "it prints the value of ${SECRET}" in text
    assert (
        FAR_SECRET not in text + gzip.decompress((tmp_path / "suite.record").read_bytes()).decode()
    )


@pytest.mark.parametrize(
    ("line", "options", "cause"),
    [
        ('fopen("{home}/in", "r");', [], "a string in its source"),
        ("", ["--flags", '-DIN=\\"{home}/in\\"'], "a -D flag"),
        ("", ["--data", "paths.txt"], "its input paths.txt"),
    ],
)
def test_a_program_that_needs_the_home_is_not_bundled(project, tmp_path, line, options, cause):
    project.write("paths.txt", f"{tmp_path}/in\n")
    name = write_c(project, line.format(home=tmp_path))
    words = [word.format(home=tmp_path) for word in options]
    bundle = ("--toolchains=gcc-12", "--bundle=b.pyz", "--arch=sm_80")
    run = project.offlit("repro", name, *bundle, *words, env={"HOME": str(tmp_path)})
    assert (run.status, f"{cause} names {tmp_path}," in run.output) == (2, True), run.output


@pytest.mark.parametrize("more", ["", 'wrap = ["nice"]'])
def test_results_hold_no_value_and_their_script_takes_it_from_the_shell(project, more):
    configure(project, more=more)
    write_c(project, PRINTS_TOKEN, "suites/prints.c")
    run = project.lit(*SIM, "-v", "--xunit-xml-output=junit.xml", env=ENV)
    result = run["prints.c"]
    assert result["differences"]["first"][0]["actual"] == "1 Bearer ${SECRET} $5"
    shown = json.dumps(run.document) + (project.root / "junit.xml").read_text() + run.output
    assert "Zq8vK31x" not in shown
    assert "{0}" not in shown
    rerun = run_in(project.root, "sh", "-c", result["reproduce"], env=ENV)
    assert f"> 1 Bearer {SECRET} $5" in rerun.stdout


def test_a_bug_report_holds_no_value(project):
    configure(project)
    run = repro(project, write_c(project, PRINTS_TOKEN), *ON_SIM, "--markdown=r.md", env=ENV)
    report = (project.root / "r.md").read_text()
    assert "1 Bearer ${SECRET} $5" in report
    assert 'OMP_PLACES="${PIN}"' in report
    assert "Zq8vK31x" not in report + json.dumps(run.document)


@pytest.mark.parametrize(
    "private", ["/vol/wilhelmina/zebrafish", "/home/wilhelmina/a.c", USER, "Zq8vK31x" * 7]
)
def test_no_piece_is_left_wherever_a_line_is_cut(monkeypatch, private):
    for name, value in {"HOME": "/vol/wilhelmina", "USER": USER, "KEY": "Zq8vK31x" * 7}.items():
        monkeypatch.setenv(name, value)
    values = ShellValues([Settings(env_as_written={"A": "$KEY"})])
    privacy = Privacy([Path("/vol/wilhelmina/zebrafish")], values)
    cut = [excerpt(f"{'=' * width} {private} end") for width in range(330, 400)]
    for gap in ("=" * width for width in range(70)):
        for line in (f"{{}}{gap} {private} {'=' * 50}", f"{'=' * 50} {private} {gap}{{}}"):
            cut.append(compare_in_order([line.format(1)], [line.format(2)]).side_by_side())
    cleaned = "\n".join(map(privacy.clean, cut))
    words = ("wilhelmina", "zebrafish", "Zq8vK31x")
    assert [p for w in words for p in (w[:2], w[-2:], w[3:6]) if p in cleaned] == []
