"""Each known trouble is recognised: from the real compiler where this machine can draw it."""

import os
import shutil
import subprocess
from dataclasses import replace

import pytest

from offlit.repro.troubles import read_troubles, recognise
from offlit.toolchains.devices import Kind
from repro_support import ON_SIM, gcc_14, make_trial, repro, verdicts, write_c
from support import CHECKOUT

OFFLOAD = "-fopenmp -foffload=nvptx-none -foffload-options=-march=sm_80"
BUILD_ONLY = ("--toolchains=gcc-12", "--device=none", "--exact")
USM_TEST = CHECKOUT / "suites/requires/unified_shared_memory_heap.cpp"
# The trouble, what draws it, and the flags that its cure names.
DRAWN = [
    ("fortify-source", 'printf("%d\\n", argc);', "-O2 -D_FORTIFY_SOURCE=2", "-U_FORTIFY_SOURCE"),
    (
        "stack-protector",
        "{ volatile char text[64]; text[argc] = 1; }",
        "-fstack-protector-all",
        "-fno-stack-protector",
    ),
    ("cf-protection", ";", "-fcf-protection", "-fcf-protection=none"),
    (
        "missing-libatomic",
        "{ static __int128 wide; __atomic_fetch_add(&wide, argc, 0); }",
        "",
        "-foffload-options=-latomic",
    ),
    ("missing-libm", "argc = sin(argc);", "", "-foffload-options=-lm"),
]
# The trouble, and a trial with the words that its users have reported.
REPORTED = {
    "invalid-text-in-pragma": make_trial(
        "rejected", "nvhpc", Kind.CUDA, said='"a.cpp", line 43: error: invalid text in pragma'
    ),
    "no-ptx-for-simulator": make_trial("error", "llvm", said="the cubin holds no PTX"),
}
TESTED_BY_THEMSELVES = {
    "ptxas-architecture",
    "plugin-version",
    "usm-fallback",
    "usm-rejected",
    "usm-unchecked",
    "llvm-with-cuda-13",
}


def ids(run):
    assert run.document, run.output
    return [trouble["id"] for trouble in run.document["repro"]["troubles"]]


def test_every_trouble_has_a_test():
    tested = {row[0] for row in DRAWN} | REPORTED.keys() | TESTED_BY_THEMSELVES
    assert {trouble.id for trouble in read_troubles()} == tested


@pytest.mark.parametrize(("trouble", "statement", "flags", "cure"), DRAWN, ids=lambda v: v[:20])
def test_gccs_troubles_show_with_exact_flags_and_the_cure_works(
    project, trouble, statement, flags, cure
):
    name = write_c(project, f"#pragma omp target map(argc)\n{statement}")
    options = (name, *BUILD_ONLY, "--link-flags", "-lm -latomic", "--flags", f"{OFFLOAD} {flags}")
    run = repro(project, *options)
    assert ids(run) == [trouble]
    assert cure in run.document["repro"]["troubles"][0]["cure"]
    assert verdicts(repro(project, *options, "--flags", cure)) == ["built"]


def test_a_ptxas_that_refuses_the_architecture(project):
    refusal = "ptxas fatal   : Value 'sm_35' is not defined for option 'gpu-name'"
    script = f'#!/bin/sh\ncase "$*" in *sm_3*) echo "{refusal}" >&2; exit 255;; esac\n'
    project.write("bin/ptxas", script).chmod(0o755)
    name = write_c(project, "#pragma omp target\n;")
    path = {"PATH": f"{project.root / 'bin'}:{os.environ['PATH']}"}
    run = repro(project, name, *BUILD_ONLY, "--flags", "-fopenmp -foffload=nvptx-none", env=path)
    assert ids(run) == ["ptxas-architecture"]


def test_an_older_plugin_is_named_whether_the_program_or_the_canary_meets_it(project):
    plugin = "libgomp-plugin-nvptx.so.1"
    older = subprocess.check_output(["gcc-12", f"-print-file-name={plugin}"], text=True).strip()
    folder = project.root.parent / "older"
    folder.mkdir()
    shutil.copy(older, folder / plugin)
    name = write_c(project, '#pragma omp target\n;\nputs("done");')
    options = (name, *gcc_14(), "--device=sim", "--opt=O0")
    assert ids(repro(project, *options, f"--env=LD_LIBRARY_PATH={folder}")) == ["plugin-version"]
    run = repro(project, *options, env={"LD_LIBRARY_PATH": str(folder)})
    assert (run.status, "is of another GCC version" in run.output) == (2, True), run.output


def test_usm_fallback_names_its_unmet_conditions(project):
    run = repro(project, str(USM_TEST), *gcc_14(), "--device=sim:sm86-hmm", "--opt=O0")
    assert (verdicts(run), ids(run)) == (["host-fallback"], ["usm-fallback"])
    (condition,) = run.document["repro"]["troubles"][0]["unmet_conditions"]
    assert "libgomp 14.2.0" in condition
    assert condition in run.output


def test_a_gcc_that_refuses_usm(project):
    body = "#pragma omp requires unified_shared_memory\nint main() {\n#pragma omp target\n;\n}\n"
    project.write("usm.c", body)
    assert ids(repro(project, "usm.c", *ON_SIM)) == ["usm-rejected"]


def test_llvm_launching_usm_on_a_gpu_that_lacks_it():
    test = replace(make_trial("pass").job.test, needs_unified_memory=True)
    lacking = make_trial("crash", "llvm", test=test, usm_obstacles=("no HMM",))
    assert [(t.id, t.unmet_conditions[-1]) for t in recognise([lacking])] == [
        ("usm-unchecked", "no HMM")
    ]
    assert recognise([make_trial("crash", "llvm", test=test)]) == []


@pytest.mark.parametrize(
    ("llvm", "cuda", "shows"), [(19, "13.0", True), (19, "12.6", False), (22, "13.0", False)]
)
def test_old_llvm_with_cuda_13(tmp_path, llvm, cuda, shows):
    (tmp_path / "program").write_text(f"\0Cuda compilation tools, release {cuda}, V{cuda}.88\0")
    said = "the output is right, but no kernel ran on the device"
    trial = make_trial("host-fallback", "llvm", said=said, version=(llvm, 1), directory=tmp_path)
    assert [trouble.id for trouble in recognise([trial])] == ["llvm-with-cuda-13"] * shows


@pytest.mark.parametrize("trouble", REPORTED)
def test_reported_words_are_recognised(trouble):
    assert [found.id for found in recognise([REPORTED[trouble]])] == [trouble]
