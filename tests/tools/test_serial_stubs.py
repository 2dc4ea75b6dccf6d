"""The stubs have every routine that the compilers declare, and act as a runtime does."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from offlit.base.paths import SERIAL_STUBS
from support import PROGRAMS

CXX_OF = {"gcc-12": "g++-12", "gfortran-12": "g++-12"} | dict.fromkeys(
    ["clang-22", "flang-22"], "clang++-22"
)
# No compiler here declares these yet.
OPENMP_6 = """
    is_free_agent ancestor_is_free_agent get_max_progress_width get_device_num_teams
    set_device_num_teams get_device_teams_thread_limit set_device_teams_thread_limit
    get_memspace_pagesize init_mempartitioner destroy_mempartitioner init_mempartition
    destroy_mempartition mempartition_set_part mempartition_get_user_data"""


def run(*argv, **options):
    env = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    return subprocess.run(argv, capture_output=True, text=True, env=env, timeout=300, **options)


def output(*argv, **options):
    done = run(*argv, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def stubs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stubs")
    for cxx in set(CXX_OF.values()):
        output(cxx, "-std=c++17", "-fPIC", "-c", SERIAL_STUBS, "-o", folder / f"{cxx}.o")
    return {compiler: folder / f"{cxx}.o" for compiler, cxx in CXX_OF.items()}


def weak_symbols(path):
    return set(re.findall(r" W (omp\w+)", output("nm", path)))


def c_routines(compiler):
    header = output(compiler, "-E", "-P", "-xc", "-", input="#include <omp.h>\n")
    return set(re.findall(r"\b(ompc?_\w+) *\(", header))


def fortran_routines(path):
    source = re.sub(r"&\s*&?", "", re.sub(r"!.*", "", path.read_text().lower()))
    interfaces = re.findall(r"(?:function|subroutine) +(omp_\w+) *\([^)]*\) *(bind)?", source)
    externals = re.findall(r"omp_\w+", " ".join(re.findall(r"external (.*)", source)))
    return {name if bind else f"{name}_" for name, bind in interfaces} | {
        f"{n}_" for n in externals
    }


def fortran_declarations(compiler):
    if compiler == "flang-22":
        folder = Path(shutil.which(compiler)).resolve().parent.parent / "include" / "flang"
        return [folder / "omp_lib.mod", folder / "omp_lib.h"]
    folder = Path(output(compiler, "-print-file-name=finclude").strip())
    return [folder / "omp_lib.f90", folder / "omp_lib.h"]


@pytest.mark.parametrize("compiler", ["gcc-12", "clang-22"])
def test_every_routine_of_omp_h_is_there_and_weak(stubs, compiler):
    declared = c_routines(compiler)
    assert len(declared) > 80
    declared |= {f"omp_{name}" for name in OPENMP_6.split()}
    assert declared - weak_symbols(stubs[compiler]) == set()


@pytest.mark.parametrize("compiler", ["gfortran-12", "flang-22"])
def test_every_routine_of_omp_lib_is_there_and_weak(stubs, compiler):
    for path in fortran_declarations(compiler):
        declared = fortran_routines(path)
        assert len(declared) > 80
        assert declared - weak_symbols(stubs[compiler]) == set()


@pytest.mark.parametrize(
    ("compiler", "program", "flags"),
    [
        ("gcc-12", "openmp_api.c", []),
        ("clang-22", "openmp_api.c", []),
        ("gfortran-12", "openmp_api.f90", []),
        ("gfortran-12", "openmp_api.f90", ["-fdefault-integer-8"]),
        ("flang-22", "openmp_api.f90", []),
    ],
)
def test_the_routines_behave(stubs, tmp_path, compiler, program, flags):
    output(compiler, *flags, PROGRAMS / program, stubs[compiler], "-o", tmp_path / "serial")
    assert output(tmp_path / "serial") == "done\n"


@pytest.mark.parametrize(
    ("compiler", "program"), [("gcc-12", "openmp_api.c"), ("gfortran-12", "openmp_api.f90")]
)
def test_a_real_runtime_keeps_the_same_assertions(tmp_path, compiler, program):
    output(compiler, "-fopenmp", "-foffload=disable", PROGRAMS / program, "-o", tmp_path / "real")
    assert output(tmp_path / "real") == "done\n"


@pytest.fixture
def run_c(stubs, tmp_path):
    def build_and_run(source):
        program, text = tmp_path / "program", f"#include <omp.h>\n{source}"
        output("gcc-12", stubs["gcc-12"], "-xc", "-", "-o", program, input=text)
        return run(program, cwd=tmp_path)

    return build_and_run


def test_a_programs_own_stubs_win(run_c):
    own = "int omp_get_max_threads(void) { return 40; }\n"
    done = run_c(own + "int main(void) { return omp_get_max_threads() + omp_get_num_teams(); }")
    assert done.returncode == 41


def test_a_lock_that_could_never_be_had_ends_the_program_at_once(run_c):
    done = run_c("omp_lock_t l; int main(void) { omp_init_lock(&l); for (;;) omp_set_lock(&l); }")
    assert done.returncode != 0
    assert "cannot run serially" in done.stderr


def test_displays_keep_off_standard_output(run_c):
    done = run_c('int main(void) { omp_display_affinity("%n of %N"); omp_display_env(0); }')
    assert done.stdout == ""
    assert done.stderr.startswith("0 of 1\nOPENMP DISPLAY ENVIRONMENT BEGIN\n")
