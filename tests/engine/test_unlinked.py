"""Debian's flang 22, which compiles target regions and cannot link them."""

UNROLLED = """program unrolled
  integer :: i, total = 0
  !$omp target map(tofrom: total)
  !$omp unroll partial(2)
  do i = 1, 5
    total = total + i
  end do
  !$omp end target
  print *, total
end program
"""


def test_the_device_none_gives_the_compilers_own_verdicts(project):
    project.add("right.f90")
    project.write("suites/unrolled.f90", UNROLLED)
    project.write("suites/typo.f90", UNROLLED.replace("total + i", "total +* i"))
    run = project.lit("-Dtoolchains=clang-22", "-Ddevice=none", "-Dopt=O0")
    assert run["right.f90"]["verdict"] == "built"
    assert "not linked" in run["right.f90"]["message"]
    assert run["right.f90"]["kernels"]
    assert run["unrolled.f90"]["verdict"] == "rejected"
    assert "not yet implemented" in run["unrolled.f90"]["message"]
    assert run["typo.f90"]["verdict"] == "error"


def test_repro_shows_a_refusal_on_the_cpu_device(project):
    arguments = ("--toolchains=clang-22", "--device=cpu", "--opt=O0", "--results=results.json")
    run = project.offlit("repro", project.write("unrolled.f90", UNROLLED), *arguments)
    assert [result["verdict"] for result in run.results] == ["rejected"]
