"""MPI jobs with the real Open MPI, and with scripts that stand for broken or foreign ones."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from offlit.base import process
from offlit.engine.jobs import plan_jobs
from offlit.engine.mpi import MpiJobs
from offlit.portable import supervision
from offlit.source.languages import Language
from offlit.suite import header
from offlit.suite.recipe import Invocation, StderrRules
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.families.base import Runtime
from offlit.toolchains.mpi_installation import (
    MpiFlags,
    find_mpi,
    launcher_words,
    read_wrapper_flags,
)
from offlit.toolchains.toolchain import Compiler, Settings
from support import CHECKOUT, PROGRAMS, Project, assert_all_end, make_target, wait_until

SUITE = CHECKOUT / "suites" / "mpi"
ALLREDUCE = "allreduce_use_device_addr_allocatable.f90"
KERNEL = "target_region_on_each_rank.c"
GCC = {Language.C: Compiler("gcc-12", ""), Language.FORTRAN: Compiler("gfortran-12", "")}


def edited(name, old, new):
    text = (SUITE / name).read_text()
    assert old in text
    return text.replace(old, new)


@pytest.fixture(scope="module")
def cuda_aware(tmp_path_factory):
    """The suite's tests, and broken copies, on the simulator with an MPI that can read it."""
    folder = tmp_path_factory.mktemp("mpi")
    library = folder / "cuda_aware.so"
    source = PROGRAMS / "cuda_aware_allreduce.c"
    subprocess.run(["mpicc", "-shared", "-fPIC", source, "-o", library], check=True)
    project = Project(folder)
    project.write(
        "offlit.toml",
        '[toolchains.aware]\nc = "gcc-12"\nfortran = "gfortran-12"\n'
        f'run_prefix = ["env", "LD_PRELOAD={library}"]\n',
    )
    noise = '#ifdef _OPENMP\nif (rank == 2) fputs("cuMemHostRegister failed\\n", stderr);\n#endif\n'
    for name, text in {
        ALLREDUCE: (SUITE / ALLREDUCE).read_text(),
        "no_clause.f90": edited(ALLREDUCE, "use_device_addr(send, receive)", "map(alloc: send)"),
        "one_on_host.c": edited(KERNEL, "parallel for", "parallel for if(target : rank != 1)"),
        "complains.c": edited("no_target_region.c", "  MPI_Finalize", noise + "MPI_Finalize"),
    }.items():
        project.write(f"suites/{name}", text)
        if name != ALLREDUCE:
            # An expected failure is not run again for confirmation.
            project.expect("gcc", name, "wrong-result")
    return project.lit("-Dtoolchains=aware", "-Ddevice=sim", "-Dopt=O0")


def test_allreduce_passes_where_the_mpi_reads_device_memory(cuda_aware):
    assert cuda_aware[ALLREDUCE]["verdict"] == "pass"


def test_allreduce_fails_without_its_clause(cuda_aware):
    assert cuda_aware["no_clause.f90"]["verdict"] == "wrong-result"


def test_launches_by_only_some_ranks_do_not_pass(cuda_aware):
    result = cuda_aware["one_on_host.c"]
    assert (result["verdict"], result["launched"]) == ("wrong-result", result["kernels"])
    assert "in the same place: 0" in str(result["differences"])


def test_a_complaint_of_one_rank_is_a_finding(cuda_aware):
    assert cuda_aware["complains.c"]["verdict"] == "wrong-result"
    assert "cuMemHostRegister failed" in cuda_aware["complains.c"]["message"]


def test_allreduce_is_skipped_where_the_mpi_cannot_read_device_memory(project):
    project.write(f"suites/{ALLREDUCE}", (SUITE / ALLREDUCE).read_text())
    result = project.lit("-Dtoolchains=gcc-12", "-Ddevice=sim", "-Dopt=O0")[ALLREDUCE]
    assert result["verdict"] == "skipped"
    assert result["message"].endswith("memory of sim, which takes a CUDA- or ROCm-aware build")


def test_no_rank_outlives_a_launcher_that_is_stopped(tmp_path, monkeypatch):
    toolchain, pids = make_target().toolchain, tmp_path / "pids"
    pids.touch()

    def turns_until_all_have_started(_):
        wait_until(lambda: len(pids.read_text().split()) == 3)
        yield

    deaf_rank = ("sh", "-c", "trap '' TERM; echo $$ >> pids; exec sleep 900")
    launcher = find_mpi(toolchain, tmp_path).launcher(3)
    monkeypatch.setattr(supervision, "_turns_within", turns_until_all_have_started)
    ended = process.run(toolchain.command(deaf_rank, tmp_path, prefix=launcher), 0)
    assert ended.ending is process.Ending.TIMED_OUT
    assert_all_end(pids)


class Machine:
    """A folder of MPI programs, first on PATH. Those that a test does not replace are real."""

    def __init__(self, root):
        self.root, self.bin = root, root / "mpi bin"
        self.bin.mkdir()
        for name in ("mpicc", "mpifort", "mpiexec"):
            self.script(name, f'exec {shutil.which(name)} "$@"')

    def script(self, name, text):
        (self.bin / name).write_text(f"#!/bin/sh\n{text}\n")
        (self.bin / name).chmod(0o755)

    def jobs(self, language=Language.C, settings=None, target=None, **fields):
        settings = settings or Settings(env={"PATH": f"{self.bin}:/usr/bin:/bin"})
        target = target or make_target(device=Device("cpu", Kind.CPU, ""))
        toolchain = replace(target.toolchain, compilers=GCC, settings=settings)
        test = header.Test("t", Path("t"), language, **{"ranks": 3} | fields)
        mpi = MpiJobs(self.root)
        planned = plan_jobs(test, [replace(target, toolchain=toolchain)], ["O0", "O2"], [])
        return [mpi.adapt(job) for job in planned]

    def reason(self, *arguments, **options):
        (reason,) = {job.skip_reason for job in self.jobs(*arguments, **options)}
        return reason


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_the_mpi_is_asked_once_and_only_for_an_mpi_test(machine):
    asked = machine.root / "asked"
    machine.script("mpicc", f'echo "$@" >> "{asked}"; exec {shutil.which("mpicc")} "$@"')
    assert machine.reason(ranks=None) is None
    assert not asked.exists()
    job, _ = machine.jobs(invocation=Invocation(prefix=("sanitizer",)))
    assert asked.read_text() == "--showme\n"
    launcher = job.test.invocation.host_prefix
    assert " -n 3" in " ".join(launcher)
    assert job.test.invocation.prefix == (*launcher, "sanitizer")


def test_no_mpi_on_the_path(machine):
    assert "no mpicc on PATH" in machine.reason(settings=Settings(env={"PATH": str(machine.root)}))


def test_a_wrapped_toolchain(machine):
    assert "under 'wrap'" in machine.reason(settings=Settings(wrap=("apptainer",)))


def test_a_module_from_another_fortran_compiler(machine):
    (machine.root / "mpi.mod").write_text("!mod$ v1 sum:0\nmodule mpi\nend\n")
    machine.script("mpifort", f"echo flang -I{machine.root} -lmpi")
    reason = machine.reason(Language.FORTRAN)
    assert "Fortran program without OpenMP does not build" in reason
    assert "mpi.mod" in reason


@pytest.mark.parametrize(
    ("launcher", "reason"),
    [
        ("echo 'no slots' >&2; exit 3", "exited with status 3 (no slots)"),
        ("echo '1 ranks'; echo '1 ranks'", "does not start one job of 2 ranks"),
    ],
)
def test_a_launcher_that_does_not_work(machine, launcher, reason):
    machine.script("mpiexec", launcher)
    assert reason in machine.reason()


def test_building_needs_no_launcher(machine):
    (machine.bin / "mpiexec").unlink()
    assert "has no mpiexec" in machine.reason()
    assert machine.reason(target=make_target(device=Device("none", Kind.NONE, ""))) is None


def test_the_mpis_own_noise_is_not_charged_to_the_compiler(machine):
    machine.script("mpiexec", "echo 'no fabric found' >&2; echo '2 ranks'")
    assert machine.reason() is None
    reason = machine.reason(stderr=StderrRules(must_be_empty=True))
    assert "even without OpenMP" in reason
    assert "no fabric found" in reason


def test_a_gpu_that_serves_one_process(machine):
    # Of the canaries, only the one that uses the device calls omp_target_alloc.
    machine.script(
        "mpiexec",
        "grep -qs omp_target_alloc program || { echo '2 ranks'; exit; }\n"
        "echo 'libgomp: cuCtxCreate error: CUDA-capable device(s) is/are busy or unavailable' >&2\n"
        "exit 1",
    )
    target = make_target(device=Device("cuda", Kind.CUDA, "", gpu_identity="mpi-test"))
    target = replace(target, offload=replace(target.offload, flags=("-foffload=disable",)))
    assert "one process at a time" in machine.reason(target=target)
    assert machine.reason(target=target, launches=0) is None


def test_an_mpi_that_would_replace_the_runtime_under_test(machine):
    (machine.root / "libgomp.so.1").touch()
    machine.script("mpicc", f"echo cc -Wl,-rpath,{machine.root} -lmpi")
    target = make_target(runtime=Runtime("/usr/lib/libgomp.so.1", None))
    assert "libgomp.so.1 in the place of /usr/lib/libgomp.so.1" in machine.reason(target=target)


def test_mpichs_spellings(machine):
    line = 'cc -O2 -flto=auto -I"/my mpi/include" -L /usr/lib -Wl,-z,relro -lmpich'
    machine.script("mpicc", f"[ \"$1\" = -show ] && echo '{line}'")
    machine.script("mpiexec", "echo 'HYDRA build details:'")
    toolchain = replace(make_target().toolchain, settings=Settings(env={"PATH": str(machine.bin)}))
    mpi = find_mpi(toolchain, machine.root)
    link = ("-L", "/usr/lib", "-Wl,-z,relro", "-lmpich")
    assert mpi.flags(Language.C) == MpiFlags(("-I/my mpi/include",), link)
    assert " ".join(mpi.launcher(2)).endswith("-launcher fork -host localhost -n 2")


def test_a_private_mpi_is_found_at_run_time():
    assert read_wrapper_flags("cc -L/opt/mpi/lib -lmpi").link[-1] == "/opt/mpi/lib"
    assert read_wrapper_flags("cc: it's broken") is None


def test_open_mpi_5_gets_no_option_of_4():
    assert "isolated" in launcher_words("mpiexec", "mpiexec (OpenRTE) 4.1.4")
    words = launcher_words("mpiexec", "mpiexec (Open MPI) 5.0.11")
    assert "--allow-run-as-root" in words
    assert "isolated" not in words
