"""`offlit repro` judges all that a program produces."""

import pytest

from repro_support import ON_CPU, ON_SIM, repro, verdicts, write_c

CLOCKS = "--flags=-include time.h -include unistd.h -include sys/time.h"


def region(kind="tofrom", declared="int x = 0", statement="x = 340"):
    return f"{declared};\n#pragma omp target map({kind} : x)\n{statement};\n"


@pytest.mark.parametrize(
    ("produce", "words"),
    [
        ('fprintf(fopen("out.dat", "w"), "%d\\n", x);\nputs("wrote it");', "file out.dat: 1 value"),
        ('fwrite(&x, sizeof x, 1, fopen("out.bin", "ab"));', "file out.bin: 1 of its 1"),
        ('if (x) fopen("done", "wx");\nputs("ran");', "the file done was not written"),
        ('if (!x) fopen("error.log", "w");', "the file error.log is one that"),
        ('puts("running");\nfputs(x ? "PASSED\\n" : "FAILED\\n", stderr);', "standard error"),
        ('if (!x) puts("FAILED");', "expected 0 lines, got 1"),
        ("return x != 340;", "the exit status is 1, and not 0"),
        ('printf("%d\\n", x);\nreturn 1;', "1 value differs"),
        ('char name[99];\nsprintf(name, "out.%d", getpid());\n'
         'fprintf(fopen(name, "w"), "%d\\n", x);', "1 value differs"),
        ('double t = omp_get_wtime();\nprintf("velocity = %d m/s\\n", x);\n'
         'fprintf(stderr, "%f\\n", omp_get_wtime() - t);', "1 value differs"),
        ('clock_t t = clock();\nprintf("T = %d after %ld ms\\n", x, clock() - t);', "1 value"),
        ('srand(time(0));\nprintf("%d\\n", x + rand() % 100000);', "1 value differs"),
    ],
)  # fmt: skip
def test_a_lost_result_shows_wherever_it_goes_and_its_twin_passes(judge, produce, words):
    right = judge.c(region() + produce, CLOCKS, repeat=2)
    assert right.verdict == "pass", right.message
    wrong = judge.c(region("to") + produce, CLOCKS)
    assert (wrong.verdict, words in wrong.message) == ("wrong-result", True), wrong.message


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("p.f90", "integer :: v\nv = 0\nprint *, 'running'\n!$omp target map(KIND: v)\nv = 340\n"
         "!$omp end target\nif (v /= 340) stop 'FAILED'\nend\n"),
        ("p.cpp", "#include <iostream>\nint main() {\nint v = 0;\n"
         "#pragma omp target map(KIND : v)\nv = 340;\n"
         'std::cerr << (v == 340 ? "PASSED" : "FAILED") << "\\n";\n}\n'),
    ],
)  # fmt: skip
def test_a_failing_programs_own_messages_are_shown(judge, name, source):
    assert judge(name, source.replace("KIND", "tofrom")).verdict == "pass"
    wrong = judge(name, source.replace("KIND", "to"))
    assert (wrong.verdict, "FAILED" in wrong.details) == ("wrong-result", True)


def test_the_messages_before_a_crash_are_shown(judge):
    ending = 'fputs("grid too coarse\\n", stderr);\nif (!x) abort();\nputs("1");'
    record = judge.c(region("to") + ending)
    assert (record.verdict, "grid too coarse" in record.details) == ("crash", True)


def test_what_is_masked_is_said(project, judge):
    body = (
        f"double t = omp_get_wtime();\n{region(declared='double x = 0', statement='x = 3.5')}"
        'printf("T = %.1f after %.0f ms in %d\\n", x, 1e3 * (omp_get_wtime() - t), getpid());'
    )
    run = repro(project, write_c(project, body), CLOCKS, *ON_SIM)
    assert (run.status, verdicts(run)) == (0, ["pass"])
    assert "'T = 3.5 after <varies> ms in <varies>'" in run.document["repro"]["notes"][0]
    right = project.write("right.txt", "T = 3.5 after 12 ms in 4711\n")
    assert judge.c(body, CLOCKS, f"--expect={right}").verdict == "pass"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("p.f90", "integer(8) :: t0, t1, rate\nreal :: c0, c1, r(9)\ncall cpu_time(c0)\n"
         "call system_clock(t0, rate)\ncall random_number(r)\n!$omp target map(r)\nr = 2 * r\n"
         "!$omp end target\ncall system_clock(t1)\ncall cpu_time(c1)\n"
         "print *, r(9), mod(t0, 977_8)\n"
         "print '(a,f6.3,a,f12.1)', 'wall', real(t1 - t0) / rate, ' cpu', c1 - c0\n"
         "open(9, file='r.bin', form='unformatted', status='new')\nwrite(9) r\nend\n"),
        ("p.cpp", "#include <chrono>\n#include <iostream>\n#include <random>\n"
         "using namespace std::chrono;\nint main(int, char **argv) {\n"
         "auto t = steady_clock::now();\n"
         "auto x = std::mt19937(system_clock::now().time_since_epoch().count())();\n"
         "#pragma omp target map(x)\n++x;\n"
         "std::cout << argv[0] << ' ' << &x << ' ' << x << '\\n'\n"
         "<< duration_cast<seconds>(steady_clock::now() - t).count() << \" s\\n\";\n}\n"),
    ],
)  # fmt: skip
def test_seeds_from_clocks_mask_nothing_and_timings_need_no_option(judge, name, source):
    right = judge(name, source, repeat=2)
    assert right.verdict == "pass", right
    assert judge(name, source.replace("map(", "map(to: ")).verdict == "wrong-result"


@pytest.mark.parametrize("spoilt", ["NAN", "-1e30", "1e300"])
def test_a_masked_number_must_be_finite_and_plausible(judge, spoilt):
    body = (
        f"double t = omp_get_wtime();\n{region('to', f'double x = {spoilt}', 'x = 1')}"
        'printf("9 cells, score %g\\n", x * (omp_get_wtime() - t));'
    )
    assert judge.c(body).verdict == "wrong-result"


@pytest.mark.parametrize(
    ("produce", "options", "words"),
    [
        ('printf("done in %f s\\n", omp_get_wtime());', (), "every number"),
        ('double t = omp_get_wtime();\nif (omp_get_wtime() - t > 30) puts("slow");\n'
         'printf("%d\\n", x);', (), "its length changes"),
        ('printf("%d\\n", x);', ("--ignore=.",), "nothing is left to compare"),
        ('fprintf(fopen("a.dat", "w"), "%d", x);', ("--ignore-file=*.dat",), "nothing is left"),
        ("", (), "cannot fail"),
        ('fprintf(fopen("../far.dat", "w"), "%d", x);\nputs("1");', (), "outside its folder"),
        ("#pragma omp target map(x)\nx = omp_is_initial_device();\nreturn x;", (),
         "serial build exits with 1"),
    ],
)  # fmt: skip
def test_with_nothing_sound_to_compare_there_is_no_pass(judge, produce, options, words):
    record = judge.c(region() + produce, *options)
    assert (record.verdict, words in record.message) == ("error", True), record.message


def test_a_fortran_input_at_an_absolute_path_is_no_output(project):
    data = project.write("n.txt", "5\n")
    project.write(
        "p.f90",
        "character(999) :: name\ncall get_command_argument(1, name)\nopen(9, file=name)\n"
        "read(9, *) n\n!$omp target map(n)\nn = n + 1\n!$omp end target\nprint *, n\nend\n",
    )
    assert verdicts(repro(project, "p.f90", f"--args='{data}'", *ON_SIM)) == ["pass"]


def test_tiny_values_are_not_rounding(judge):
    body = region("to", "double x = 0", "x = 1.602e-19") + 'printf("charge = %e\\n", x);'
    assert judge.c(body).verdict == "wrong-result"


@pytest.mark.parametrize(
    ("produce", "words"),
    [
        ('printf("residual %g\\n", sum - check);', "residuals of rounding"),
        ('fwrite(&sum, sizeof sum, 1, fopen("sum.bin", "wb"));', "last bits"),
    ],
)
def test_what_rounding_may_explain_is_not_judged_and_gets_no_blunt_advice(judge, produce, words):
    body = (
        "double sum = 0, check = 0;\n#pragma omp target parallel for reduction(+ : sum) map(sum)\n"
        "for (int k = 1; k < 3000; ++k) sum += 1.0 / k;\n"
        f"for (int k = 1; k < 3000; ++k) check += 1.0 / k;\n{produce}"
    )
    record = judge.c(body)
    assert (record.verdict, words in record.message) == ("error", True)
    assert "tol" not in record.message


def test_the_lines_of_a_prefix_are_not_the_programs(project):
    project.write("timed.sh", '#!/bin/sh\n"$@"\necho "took $$ ticks" >&2\ntouch profile.out\n')
    (project.root / "timed.sh").chmod(0o755)
    ending = 'if (!x) fputs("FAILED\\n", stderr);'
    for kind, verdict in (("tofrom", "pass"), ("to", "wrong-result")):
        run = repro(
            project, write_c(project, region(kind) + ending), "--prefix=./timed.sh", *ON_CPU
        )
        assert verdicts(run) == [verdict], run.output
