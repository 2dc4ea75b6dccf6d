"""A program keeps within its limits, and nothing that it started outlives its job."""

import pytest

from repro_support import ON_CPU, repro, verdicts, write_c
from support import CLANG, is_alive

HEADERS = "-include unistd.h -include string.h"
# x stays 0 where mapped data is copied, and is 1 in the serial build.
ON_DEVICE_ONLY = "int x = 0;\n#pragma omp target map(to : x)\nx = 1;\n"


def test_a_child_in_a_session_of_its_own_ends_with_the_job(project):
    body = (
        "int x = 0, ready[2];\n#pragma omp target map(x)\nx = 1;\npipe(ready);\n"
        'if (!fork()) {\nsetsid();\nFILE *pids = fopen(getenv("PIDS"), "a");\n'
        'fprintf(pids, "%d\\n", getpid());\nfclose(pids);\nclose(ready[1]);\n'
        'execlp("sleep", "sleep", "600", NULL);\n}\nclose(ready[1]);\nread(ready[0], &argc, 1);\n'
        'printf("%d\\n", x);'
    )
    text = (project.root / write_c(project, body)).read_text()
    project.write("suites/daemon.c", f"// FLAGS: {HEADERS}\n{text}")
    pids = project.root / "pids"
    assert project.lit(*CLANG, env={"PIDS": str(pids)})["daemon.c"]["verdict"] == "pass"
    # The reference's child, and the program's.
    assert [is_alive(pid) for pid in pids.read_text().split()] == [False, False]


@pytest.mark.parametrize(
    ("greed", "option", "words"),
    [
        (
            "for (int k = 0; k < 600; ++k) memset(malloc(1 << 20), 1, 1 << 20);\npause();",
            "--memory-limit=0.4",
            "memory limit",
        ),
        (
            'FILE *file = fopen("big", "w");\nusleep(300000);\nfor (;;) fputs("more", file);',
            "--file-limit=0.001",
            "limit on a file's size",
        ),
    ],
)
def test_a_greedy_program_is_stopped(project, greed, option, words):
    body = f'{ON_DEVICE_ONLY}if (!x) {{\n{greed}\n}}\nputs("1");'
    run = repro(project, write_c(project, body), f"--flags={HEADERS}", option, *ON_CPU)
    assert (verdicts(run), words in run.results[0]["message"]) == (["hang"], True)
    assert not list(project.work.glob("runs/*"))


@pytest.mark.parametrize("size", ["0", "-1", "1e9", "9" * 5000, "8G"])
def test_a_limit_is_a_number_of_gibibytes(project, size):
    run = repro(project, write_c(project, ""), f"--memory-limit={size}")
    assert (run.status, "not a number of GiB" in run.output) == (2, True)
