"""Where a serial build is no fair oracle, `offlit repro` blames no compiler."""

from repro_support import ON_CPU, ON_SIM, conclusion, repro, verdicts, write_c

REGION = "int x = 0;\n#pragma omp target map(from : x)\nx = 7;\n"


def assert_cannot_tell(run, words):
    assert (run.status, verdicts(run)) == (1, ["error"]), run.output
    assert run.results[0]["message"].startswith("cannot tell")
    assert words in run.results[0]["message"]
    assert run.document["repro"]["conclusions"] == []


def test_a_reference_that_differs_from_itself_is_noticed_and_can_be_mended(project):
    body = (
        f'{REGION}long seed;\nfread(&seed, sizeof seed, 1, fopen("/dev/urandom", "r"));\n'
        'printf("x = %d\\nseed %ld\\n", x, seed);'
    )
    name = write_c(project, body)
    run = repro(project, name, *ON_CPU)
    assert_cannot_tell(run, "differs from itself")
    assert run.results[0]["differences"]["first"][0]["line"] == 2
    assert verdicts(repro(project, name, "--ignore=^seed", *ON_CPU)) == ["pass"]


def test_a_race_that_two_families_lose_alike_does_not_become_the_oracle(project):
    """The accesses are atomic, so that ThreadSanitizer never names the race."""
    body = (
        "static int done;\n#pragma omp parallel num_threads(1)\n#pragma omp single\n{\n"
        "#pragma omp target nowait map(done)\n"
        "{ for (volatile int k = 0; k < 3000000; ++k) ;\n __atomic_store_n(&done, 1, 0); }\n"
        'printf("%d\\n", __atomic_load_n(&done, 0));\n}'
    )
    run = repro(project, write_c(project, body), *ON_CPU)
    assert_cannot_tell(run, "race")
    assert run.document["repro"]["notes"] == []


def test_a_host_build_that_shares_scalars_is_no_witness_for_the_serial_build(project):
    project.write(
        "x.f90",
        "integer :: x\nx = 1\n!$omp target\nx = 7\n!$omp end target\nprint '(i0)', x\nend\n",
    )
    run = repro(project, "x.f90", *ON_SIM)
    assert verdicts(run) == ["error"] or conclusion(run)["place"] == "unknown", run.output


def test_an_implicitly_firstprivate_scalar_gets_the_oracle_that_two_families_agree_on(project):
    name = write_c(project, 'int x = 1;\n#pragma omp target\nx = 7;\nprintf("%d\\n", x);')
    run = repro(project, name, *ON_CPU)
    assert (run.status, verdicts(run)) == (0, ["pass"])
    assert "clang-22 and gcc-12 agree on other output" in run.document["repro"]["notes"][0]


def test_a_count_of_threads_is_not_held_against_the_compiler(project):
    body = (
        "int n = 0;\n#pragma omp target parallel map(n)\n#pragma omp atomic\n++n;\n"
        'printf("%d\\n", n);'
    )
    assert_cannot_tell(repro(project, write_c(project, body), *ON_CPU), "number of threads")


def test_a_count_of_teams_is_not_held_against_the_compiler(project):
    # GCC starts one team on the host, and so agrees with the serial build.
    body = 'int n = 0;\n#pragma omp target teams reduction(+ : n)\n++n;\nprintf("%d\\n", n);'
    assert_cannot_tell(repro(project, write_c(project, body), *ON_CPU), "threads or teams")


def test_an_answer_about_the_device_is_not_held_against_the_compiler(project):
    name = write_c(project, f'{REGION}printf("%d devices\\n", omp_get_num_devices());')
    assert_cannot_tell(repro(project, name, *ON_CPU), "omp_get_num_devices")


def test_a_reordered_sum_asks_for_a_tolerance_and_passes_with_one(project):
    body = (
        "double sum = 0;\n#pragma omp target parallel for reduction(+ : sum) map(sum)\n"
        'for (int k = 1; k < 3000; ++k) sum += 1.0 / k;\nprintf("%.17g\\n", sum);'
    )
    name = write_c(project, body)
    assert_cannot_tell(repro(project, name, *ON_CPU), "--rtol")
    assert verdicts(repro(project, name, "--rtol=1e-12", *ON_CPU)) == ["pass"]


def test_a_match_with_the_serial_build_is_no_pass_where_firstprivate_makes_that_wrong(project):
    # gfortran 12 changes the original array, as a serial build does, and flang does not.
    project.write(
        "private.f90",
        "integer, allocatable :: a(:)\na = [1, 2]\n!$omp target firstprivate(a)\na(1) = 9\n"
        "!$omp end target\nprint '(2i2)', a\nend\n",
    )
    run = repro(project, "private.f90", *ON_SIM)
    assert verdicts(run) != ["pass"], run.output
