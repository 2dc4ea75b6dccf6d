"""`offlit repro` takes programs as people have them."""

import os
import subprocess
import sys

import pytest

from repro_support import ON_CPU, ON_SIM, copy_program, repro, verdicts, write_c

REGION = "int x = 0;\n#pragma omp target map(from : x)\nx = 7;\n"


def test_a_right_program_passes_everywhere_and_shows_its_launches(project, no_gpu):
    name = copy_program(project, "right.c")
    run = repro(project, name, "--toolchains=clang-22,gcc-12", "--launches", env=no_gpu)
    assert (run.status, verdicts(run)) == (0, ["pass"] * 4)
    assert "gcc-12     sim     pass  pass" in run.output
    assert "32 x 8" in run.output
    assert len(run.document["repro"]["launches"]) == 2


def test_sources_in_three_languages_with_flags_arguments_input_and_environment(project):
    project.write("my inc/scale.h", "#define SCALE (BASE + 1)\n")
    project.write(
        "twice.F90",
        "\ufeffsubroutine twice(x) bind(c)\r\ninteger :: x\r\n!$omp target map(x)\r\n"
        "x = 2 * x\r\n!$omp end target\r\nend\r\n",
    )
    project.write(
        "name.CPP",
        '#include <string>\nextern "C" int length(char *s) { return std::string(s).size(); }\n',
    )
    project.write(
        "main.c",
        """#include <stdio.h>
#include <stdlib.h>
#include "scale.h"
void twice(int *), unused(void);
int length(char *);
void unused(void) {
#pragma omp target
  ;
}
int main(int argc, char **argv) {
  int class = 0, from_file = 0;
  scanf("%d", &class);
  fscanf(fopen(argv[2], "r"), "%d", &from_file);
  fputs("spoilt", fopen(argv[2], "w"));
  twice(&class);
  printf("%d %d %d %s %d\\n", class, SCALE, length(argv[1]), getenv("WORD"), from_file);
}
""",
    )
    project.write("input.txt", "21\n")
    data = project.write("data/n.txt", "5\n")
    project.write("right.txt", "\ufeff42 4 6 a b 5\r\n")
    options = ["--flags", "-DBASE=3 '-Imy inc'", "--args", "'$(x) y' data/n.txt", "--repeat=2"]
    options += ["--stdin", "input.txt", "--env", "WORD=a b", "main.c", "twice.F90", "name.CPP"]
    for oracle in ((), ("--expect", "right.txt")):
        run = repro(project, *options, *oracle, *ON_SIM)
        assert (run.status, verdicts(run)) == (0, ["pass"]), run.output
    assert "never reached are untested: unused" in run.output
    assert data.read_text() == "5\n"


@pytest.mark.parametrize(("ending", "verdict"), [("x != 7", "pass"), ("x == 7", "wrong-result")])
def test_a_self_checking_program_is_judged_by_its_status(project, ending, verdict):
    name = write_c(project, f'{REGION}printf("%p\\n", &x);\nreturn {ending};')
    assert verdicts(repro(project, name, "--self-checking", *ON_CPU)) == [verdict]


def test_standard_error_is_checked_without_the_launch_record_and_under_a_prefix(project):
    name = write_c(project, f'{REGION}printf("%d\\n", x);')
    assert verdicts(repro(project, name, "--stderr-empty", *ON_CPU)) == ["pass"]
    noisy = project.write("noisy.sh", '#!/bin/sh\necho cuMemHostRegister failed >&2\nexec "$@"\n')
    noisy.chmod(0o755)
    run = repro(project, name, "--prefix=./noisy.sh", "--stderr-lacks=cuMem", *ON_CPU)
    assert verdicts(run) == ["wrong-result"]
    assert "standard error alone" in run.output


def test_a_region_from_a_macro_may_launch_while_standard_error_is_checked(project):
    body = '#define DO(x) _Pragma(#x)\nDO(omp target map(argc))\n++argc;\nprintf("%d\\n", argc);'
    assert verdicts(repro(project, write_c(project, body), "--stderr-empty", *ON_SIM)) == ["pass"]


def test_a_program_can_be_packed_for_a_gpu_elsewhere(project, tmp_path):
    name = write_c(project, f'{REGION}printf("%d %s\\n", x, argv[1]);')
    options = ("--args=word", "--toolchains=gcc-12", "--opt=O0", "--bundle=bug.pyz", "--arch=sm_80")
    assert project.offlit("repro", name, *options).status == 0
    far = [sys.executable, "-I", "-S", project.root / "bug.pyz", "--device", "sim"]
    there = subprocess.run(far, cwd=tmp_path, capture_output=True, text=True)
    assert (there.returncode, "pass" in there.stdout) == (0, True), there.stdout + there.stderr


def test_exact_flags_without_offloading_are_a_fallback(project):
    name = copy_program(project, "right.c")
    run = repro(project, name, "--exact", "--flags", "-fopenmp -O1", "--toolchains=clang-22")
    assert [(r["opt"], r["verdict"]) for r in run.results] == [("O1", "host-fallback")]
    (build,) = [step for step in run.results[0]["steps"] if step["name"] == "build"]
    assert "clang-22 -fopenmp -O1 '" in build["command"]
    assert build["command"].endswith("right.c' -o program")


def test_a_program_without_a_target_region_proves_nothing(project):
    run = repro(project, write_c(project, 'puts("hello");'), *ON_CPU)
    assert (run.status, verdicts(run)) == (1, ["unproven"])
    assert "no target region" in run.output


@pytest.mark.parametrize(
    ("body", "words"),
    [("for (;;) ;", "time limit"), ('for (;;) puts("again");', "output limit")],
)
def test_a_program_that_never_ends_is_stopped(project, body, words):
    run = repro(project, write_c(project, REGION + body), "--run-timeout=3", *ON_CPU)
    assert (run.status, verdicts(run)) == (1, ["error"])
    assert f"the serial reference was stopped at its {words}" in run.output


def test_endless_output_on_the_device_alone_is_a_hang_and_is_not_repeated(project):
    body = '#pragma omp target map(to : argc)\nargc = 0;\ndo puts("again"); while (argc);'
    run = repro(project, write_c(project, body), *ON_CPU)
    assert [result["runs"] for result in run.results] == [["hang"]]


def test_output_that_is_not_utf_8_is_compared_and_shown_as_text(project):
    project.write("right.txt", b"\xff7\n")
    name = write_c(project, f'{REGION}printf("\\xfe\\x1b[2J%d\\n", x);')
    run = repro(project, name, "--expect=right.txt", "--markdown=report.md", *ON_CPU)
    assert verdicts(run) == ["wrong-result"]
    for text in (run.output, (project.root / "report.md").read_text()):
        assert r"\xfe\x1b[2J7" in text
        assert "\x1b" not in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.c"], "missing.c: cannot be read: No such file"),
        (["binary.c"], "binary.c: is binary"),
        (["pipe.c"], "pipe.c: is no ordinary file"),
        (["huge.c"], "larger than the limit of 4 MiB"),
        (["notes.txt"], "no C, C++ or Fortran source"),
        (["right.c", "--exact"], "--exact needs --flags"),
        (["right.c", "--flags", "-O2", "--opt", "O0"], "leave out --opt"),
        (["right.c", "--flags", "-o x"], "leave -o out"),
        (["right.c", "--flags", "'"], "cannot split"),
        (["right.c", "--ignore", "("], "no regular expression"),
        (["right.c", "--rtol", "nan"], "not a number"),
        (["right.c", "--env", "X"], "NAME=VALUE"),
        (["right.c", "--stdin", "missing"], "--stdin: missing is not a file"),
        (["right.c", "--prefix", "no-such-launcher"], "is not a program"),
        (["right.c", "--device", "gpu"], "--device: unknown device 'gpu'"),
        (["--markdown", "right.c", "right.c"], "is an input"),
        (["right.c", "--stdin=notes.txt", "--markdown=notes.txt"], "is an input"),
    ],
)
def test_wrong_use_gets_one_clear_message(project, arguments, words):
    copy_program(project, "right.c")
    project.write("binary.c", b"\x7fELF\0\0")
    project.write("notes.txt", "notes")
    project.write("huge.c", " " * (5 << 20))
    os.mkfifo(project.root / "pipe.c")
    run = repro(project, *arguments)
    assert run.status == 2
    assert words in run.output
