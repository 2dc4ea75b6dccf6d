"""The set-up scripts, with stand-ins for Debian's package tools."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from offlit.base.paths import CANARIES
from support import CHECKOUT

pytestmark = pytest.mark.pure


def stand_ins(folder, scripts):
    for name, body in scripts.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
    return os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "OFFLIT_NO_INSTALL": ""}


@pytest.fixture
def install(tmp_path):
    """apt's own solver, on a made-up archive. Only its last step is written down and not done."""
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()

    def stanzas(extra, *packages):
        return "".join(
            f"Package: {name}\nVersion: {version}\nArchitecture: {architecture}\n{extra}\n"
            + "".join(f"{field}\n" for field in fields)
            + "\n"
            for name, version, *fields in packages
        )

    (tmp_path / "lists/partial").mkdir(parents=True)
    (tmp_path / "status").write_text(
        stanzas("Status: install ok installed", ("present", 1), ("libomp", 14))
    )
    (tmp_path / "Packages").write_text(
        stanzas(
            "Filename: ./any.deb\nSize: 1",
            ("present", 2),
            ("absent", 1),
            ("evicts", 1, "Conflicts: libomp"),
            ("upgrades", 1, "Depends: present (>= 2)"),
            ("sibling", 1, "Source: present", "Depends: present (= 1)"),
            ("sibling", 2, "Source: present", "Depends: present (= 2)"),
        )
    )
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/sources.list").write_text(f"deb [trusted=yes] file:{tmp_path} ./\n")
    folders = {"Etc": "etc", "State": "", "State::status": "status", "Cache": ""}
    (tmp_path / "apt.conf").write_text(
        "".join(f'Dir::{key} "{tmp_path / name}";\n' for key, name in folders.items())
    )
    log = tmp_path / "log"
    log.touch()
    env = stand_ins(
        tmp_path / "bin",
        {
            "apt-get": f'[ "$1" = install ] || exec /usr/bin/apt-get "$@"\n'
            f'/usr/bin/apt-get -s "$@" | grep -E "^(Inst|Remv)" | cut -d" " -f1-3 >> "{log}"',
            "sudo": '[ "$1" = -n ] || exec "$@"',
        },
    ) | {"APT_CONFIG": str(tmp_path / "apt.conf"), "DPKG_ADMINDIR": str(tmp_path)}

    def run(*packages, forbid=""):
        script = 'set -euo pipefail; source tools/setup.sh; install_packages "$@" || exit 1'
        shell = subprocess.run(
            ["bash", "-c", script, "-", *packages],
            cwd=CHECKOUT,
            env=env | {"OFFLIT_NO_INSTALL": forbid},
            capture_output=True,
        )
        return shell.returncode, shell.stderr.decode(), log.read_text()

    return run


def test_only_what_is_missing_is_installed_and_it_is_announced(install):
    assert install("present") == (0, "", "")
    status, said, done = install("present", "absent")
    assert (status, done) == (0, "Inst absent (1\n")
    assert "about to install" in said


@pytest.mark.parametrize(("package", "victim"), [("evicts", "libomp"), ("upgrades", "present")])
def test_no_package_is_removed_or_upgraded(install, package, victim):
    status, said, done = install("absent", package)
    assert (status, done) == (1, "")
    assert f"would remove or upgrade: {victim}\n" in said


def test_an_older_version_is_taken_where_that_spares_an_upgrade(install):
    status, _, done = install("sibling")
    assert (status, done) == (0, "Inst sibling (1\n")


def test_where_it_may_not_install_it_names_the_packages(install):
    status, said, done = install("present", "one", "two", forbid="1")
    assert (status, done) == (1, "")
    assert "apt-get install one two" in said


def test_a_package_that_the_system_lacks_does_not_hold_up_the_rest(install):
    status, said, done = install("unheard-of", "absent")
    assert (status, done) == (1, "Inst absent (1\n")
    assert "have no unheard-of" in said


ALL = "Tests can pass in: C, C++, Fortran"
GCC = "install g++-14 gfortran-14 gcc-14-offload-nvptx"


@pytest.mark.parametrize(
    ("doctor", "machine", "steps"),
    [
        (f"echo {ALL}", "", []),
        ("exit 1", "", [GCC, "unpack clang-22"]),
        ("exit 1", "no-root", [GCC, "unpack system-gcc", "unpack clang-22"]),
        ("exit 1", "no-root no-network", [GCC, "unpack system-gcc", "unpack clang-22"]),
        ("echo Tests can pass in: C, C++", "", [GCC]),
        (f"echo {ALL}", "liboffload-22", ["unpack clang-22"]),
        ("exit 2", "", []),
    ],
)
def test_quickstart_sets_up_what_the_doctor_misses(tmp_path, doctor, machine, steps):
    root = tmp_path / "my checkout"
    shutil.copytree(CHECKOUT / "tools/setup", root / "tools/setup")
    shutil.copy(CHECKOUT / "tools/quickstart", root / "tools")
    (root / "tools/setup.sh").write_text(
        (CHECKOUT / "tools/setup.sh").read_text()
        + "ensure_basics() { :; }; ensure_venv() { :; }; build_tools() { :; }\n"
        + f'is_installed() {{ [[ "{machine}" == "$1" ]]; }}\n'
        + f'install_packages() {{ echo install "$@"; [[ "{machine}" != no-root* ]]; }}\n'
    )
    scripts = {
        "apt-cache": 'echo "  Depends: gcc-14"',
        "tools/extra-toolchains": f'echo unpack "$@"; [ "{machine}" != "no-root no-network" ]',
        ".venv/bin/offlit": doctor,
        ".venv/bin/python": "true",
        ".venv/bin/lit": "echo lit",
    }
    env = stand_ins(root, scripts) | {"OFFLIT_TOOLCHAINS": str(tmp_path / "cache")}
    output = subprocess.check_output([root / "tools/quickstart"], env=env, text=True)
    assert output.splitlines() == [*steps, "lit"]


def test_clang_22_is_not_offered_without_its_own_libomp(tmp_path):
    script = """
        source tools/setup.sh; source tools/setup/unpacking.sh; source tools/setup/llvm.sh
        unpack_llvm() { install -D /bin/true "$1/usr/lib/llvm-22/bin/clang"; }
        unpack_llvm_22_sources() { false; }
        set_up_clang_22 "$1"
    """
    tree = tmp_path / "clang-22"
    shell = subprocess.run(["bash", "-c", script, "-", tree], cwd=CHECKOUT, capture_output=True)
    assert (shell.returncode, tree.exists()) == (1, False)
    assert b"libomp 22 could not be had" in shell.stderr


@pytest.mark.compiles
def test_the_unpacked_clang_loads_its_own_runtimes_with_no_flag(tmp_path):
    compiler = shutil.which("clang-22")
    program = tmp_path / "program"
    flags = ("-fopenmp", f"-fopenmp-targets={platform.machine()}-linux-gnu")
    subprocess.run([compiler, *flags, CANARIES / "device.c", "-o", program], check=True)
    loaded = re.findall(r"libomp\S* => (.*) \(", subprocess.check_output(["ldd", program]).decode())
    llvm = Path(compiler).resolve().parents[1]
    assert [Path(path).resolve().parent for path in loaded] == [llvm / "lib"] * 2
    # libomp 19 lacks this routine.
    assert b"omp_get_device_allocator" in (llvm / "lib/libomp.so.5").read_bytes()


def test_the_tally_counts_a_step_that_failed_without_a_failed_case(tmp_path):
    cases = "<testcase/><testcase><skipped/></testcase><testcase><failure/></testcase>"
    (tmp_path / "pytest.xml").write_text(f"<testsuite>{cases}</testsuite>")
    command = [sys.executable, CHECKOUT / "tools" / "tally.py", tmp_path, "pytest", "ruff"]
    tally = subprocess.run(command, capture_output=True, text=True)
    assert (tally.returncode, tally.stdout.splitlines()[-1]) == (1, "1 passed, 2 failed")
