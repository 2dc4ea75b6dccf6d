"""Tests of several files, and those that must be refused or may skip, with real compilers."""

import subprocess
import sys

import pytest

from offlit.base.errors import UsageError
from offlit.source.languages import Language
from offlit.suite.header import read_test
from support import CLANG, Project

PART = """
int NAME(int n) {
  int doubled = 0;
#pragma omp target map(KIND : doubled) if (WHERE)
  doubled = 2 * n;
  return doubled;
}
"""
CALLER = """
#include <stdio.h>
int NAME(int);
int main(void) { printf("%d\\n", NAME(4)); }
"""
OPENER = """
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
  int (*part)(int) = (int (*)(int))dlsym(dlopen("./libgood.so", RTLD_NOW), "good");
  printf("%d\\n", part(4));
}
"""
FORTRAN_PART = """
integer(c_int) function fortran(n) bind(c)
  use iso_c_binding
  integer(c_int), value :: n
  character(len=9) :: digits
  integer :: doubled
  !$omp target map(from: doubled)
  doubled = 2 * n
  !$omp end target
  write (digits, '(i0)') doubled
  fortran = len_trim(digits) + doubled
end function
"""
BREACHES = {
    "refused.c": "#error refused",
    "accepted.c": "#warning only",
    "crashing.c": "#pragma clang __debug crash",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("builds"))
    parts = {"good": ("from", "1"), "lossy": ("to", "1"), "homely": ("from", "n < 0")}
    for name, (kind, where) in parts.items():
        text = PART.replace("NAME", name).replace("KIND", kind).replace("WHERE", where)
        project.write(f"suites/Inputs/{name}.c", text)
    project.write("suites/Inputs/fortran.f90", FORTRAN_PART)
    for test, keyword, part in [
        ("unit.c", "SOURCES", "good.c"),
        ("mixed.c", "SOURCES", "fortran.f90"),
        ("static.c", "STATIC-LIBRARY", "good.c"),
        ("shared.c", "SHARED-LIBRARY", "good.c"),
        ("shared_lossy.c", "SHARED-LIBRARY", "lossy.c"),
        ("shared_homely.c", "SHARED-LIBRARY", "homely.c"),
    ]:
        caller = CALLER.replace("NAME", part.partition(".")[0])
        project.write(f"suites/{test}", f"// {keyword}: Inputs/{part}\n{caller}")
    project.write("suites/loaded.c", f"// LOADED-LIBRARY: Inputs/good.c\n{OPENER}")
    return project


LINKED = {
    "loaded.c": "pass",
    "mixed.c": "pass",
    "shared.c": "pass",
    "shared_homely.c": "host-fallback",
    "shared_lossy.c": "wrong-result",
    "static.c": "pass",
    "unit.c": "pass",
}


def verdicts(run, toolchain=None):
    return {r["test"]: r["verdict"] for r in run.results if toolchain in (None, r["toolchain"])}


def test_kernels_in_other_files_and_libraries_are_judged(project, no_gpu):
    run = project.lit("-Dtoolchains=gcc-12,clang-22", "-Dopt=O0", env=no_gpu)
    assert verdicts(run, "gcc-12") == LINKED
    assert verdicts(run, "clang-22") == LINKED | {"mixed.c": "skipped"}
    script = next(r["reproduce"] for r in run.results if r["test"] == "shared_lossy.c")
    pasted = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=False)
    assert "< 8\n---\n> 0" in pasted.stdout


def test_a_bundle_carries_each_jobs_own_libraries(project, tmp_path):
    bundle = tmp_path / "far.pyz"
    tests = ("suites/loaded.c", "suites/shared.c", "suites/shared_lossy.c")
    how = ("--toolchains", "gcc-12", "--opt", "O0", "--arch", "sm_80", "--compression", "0")
    assert project.offlit("bundle", *tests, *how, "--with-sim", "-o", bundle).status == 0
    words = [sys.executable, bundle, "--device", "sim", "--results", project.root / "results.json"]
    child = subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
    seen = verdicts(project.finish(child))
    assert seen == {"loaded.c": "pass", "shared.c": "pass", "shared_lossy.c": "wrong-result"}


def test_a_refusal_counts_only_beside_a_program_that_passes(tmp_path):
    project = Project(tmp_path)
    for name, breach in BREACHES.items():
        project.add(name, "right.c", f"// MUST-REFUSE: BAD\n#ifdef BAD\n{breach}\n#endif\n")
    always = "// MUST-REFUSE: BAD\n#ifdef _OPENMP\n#error always\n#endif\n"
    project.add("always.c", "right.c", always)
    assert verdicts(project.lit(*CLANG)) == {
        "accepted.c": "ignored",
        "always.c": "rejected",
        "crashing.c": "compiler-crash",
        "refused.c": "pass",
    }


def test_only_a_test_that_may_skip_is_skipped_by_its_status(tmp_path):
    project = Project(tmp_path)
    program = "// CHECK: never\nint main(void) {\n#pragma omp target\n{}\nreturn STATUS;\n}\n"
    may_skip = "// MAY-SKIP: there is no trace\n"
    project.write("suites/may.c", may_skip + program.replace("STATUS", "77"))
    project.write("suites/may_not.c", program.replace("STATUS", "77"))
    project.write("suites/other_status.c", may_skip + program.replace("STATUS", "1"))
    run = project.lit(*CLANG)
    assert verdicts(run) == {"may.c": "skipped", "may_not.c": "crash", "other_status.c": "crash"}
    assert run["may.c"]["message"] == "there is no trace"


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("SOURCES: gone.c", "names gone.c, which is not a file"),
        ("SOURCES: notes.txt", "is not a .cpp"),
        ("SHARED-LIBRARY: t.c\n// LOADED-LIBRARY: t.c", "two libraries would be libt.so"),
        ("MUST-REFUSE: -DBAD", "not the name of a macro"),
        ("MAY-SKIP: no trace", "needs CHECK lines"),
        ("COVERS: Map Always", "not a feature's name"),
    ],
)
def test_a_wrong_header_names_its_cause(tmp_path, header, cause):
    (tmp_path / "t.c").write_text(f"// {header}\n")
    with pytest.raises(UsageError, match=cause):
        read_test(tmp_path / "t.c", "t.c", Language.C)
