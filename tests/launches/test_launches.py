"""The table of launches: real compilers' programs on sim and cpu, and the parts on their own."""

import json
import os
import shutil
import struct
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from offlit.base import process
from offlit.base.limits import Limits
from offlit.discovery.native_tools import TRACER, ensure_built
from offlit.engine import steps
from offlit.engine.evidence.trace import read_trace
from offlit.engine.jobs import Job
from offlit.launches import LaunchReport, launch_table, measure_launches
from offlit.launches.cubin import registers_in_cubins
from offlit.launches.names import place_kernels
from offlit.launches.occupancy import Multiprocessor, occupancy
from offlit.launches.record import RecordCounter
from offlit.launches.report import KernelLaunches, Shape, Tally
from offlit.launches.trace import tallies_in
from offlit.portable.output import Capture
from offlit.portable.tracer import Tracing
from offlit.source.languages import Language
from offlit.suite import header
from offlit.suite.recipe import Invocation
from offlit.toolchains.devices import Kind
from offlit.toolchains.families import FAMILIES
from support import CHECKOUT, PROGRAMS, TIME_LIMIT, make_target, proven_target

WORK = CHECKOUT / "build"
LIMITS = Limits(TIME_LIMIT, TIME_LIMIT)
# The kind of the section .nv.info.
INFO = 0x7000_0000
SM75 = Multiprocessor(75, threads=1024, blocks=16, registers=65536, shared_bytes=65536)
SM86 = Multiprocessor(86, 1536, 16, 65536, 102400, reserved_shared_bytes=1024)
SHAPE = ("teams asked", "threads asked", "grid", "block", "launches")


class Built:
    def __init__(self, target, program, folder):
        language = Language.C if program.endswith(".c") else Language.CXX
        self.job = Job(header.Test(program, PROGRAMS / program, language), target, "O2")
        self.directory = folder / f"{target.toolchain.name} {program}"
        assert steps.build(target, self.job.test, "O2", self.directory, LIMITS).kernels

    def measure(self, device=None, **invocation):
        test = replace(self.job.test, invocation=Invocation(**invocation))
        target = replace(self.job.target, device=replace(self.job.target.device, **device or {}))
        return measure_launches(Job(test, target, "O2"), self.directory, LIMITS, 1)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launches")
    targets, programs = {}, {}

    def build(toolchain, program, config=None):
        device = "cpu" if toolchain == "clang-22" else "sim:sm75-151-registers"
        if toolchain not in targets:
            targets[toolchain] = proven_target(
                folder, toolchains=toolchain, device=device, workdir=WORK, config=config
            )
        if (toolchain, program) not in programs:
            programs[toolchain, program] = Built(targets[toolchain], program, folder)
        return programs[toolchain, program]

    return build


@pytest.fixture(autouse=True)
def tools(monkeypatch, tmp_path):
    """The only ptxas is the one that a test puts here."""
    folder = tmp_path / "tools"
    folder.mkdir()
    which = shutil.which
    monkeypatch.setattr(
        shutil,
        "which",
        lambda name, **options: (
            which(name, path=folder) if name in ("ptxas", "nvlink") else which(name, **options)
        ),
    )
    return folder


def columns(reports, *names):
    table = launch_table(reports)
    return [tuple(row[table.header.index(name)] for name in names) for row in table.rows]


def notes(*reports):
    return "\n".join(launch_table(reports).notes)


@pytest.mark.parametrize(
    ("sm", "threads", "registers", "shared", "blocks", "fraction", "causes"),
    [
        (SM75, 64, 66, 0, 14, 0.875, ("registers",)),
        (SM75, 64, 151, 0, 6, 0.375, ("registers",)),
        (SM75, 64, 64, 0, 16, 1, ()),
        (SM75, 1, 32, 0, 16, 0.5, ("blocks",)),
        (SM75, 700, 32, 0, 1, 22 / 32, ("warps",)),
        (SM75, 64, 32, 8193, 7, 14 / 32, ("shared memory",)),
        (SM86, 128, 32, 9217, 9, 0.75, ("shared memory",)),
        (SM86, 1024, 64, 0, 1, 2 / 3, ("warps", "registers")),
    ],
)
def test_occupancy(sm, threads, registers, shared, blocks, fraction, causes):
    result = occupancy(sm, threads, registers, shared)
    assert (result.blocks_per_sm, result.fraction, result.limited_by) == (blocks, fraction, causes)


def test_the_drivers_occupancy_prevails_and_no_cause_is_made_up():
    result = occupancy(SM75, 64, 66, drivers_answer=4)
    assert (result.fraction, result.limited_by) == (0.25, ())


def test_gcc_12_launches_288_blocks_for_3125_teams(build):
    reports = [build(name, "photons.cpp").measure() for name in ("gcc-12", "clang-22")]
    assert columns(reports, "kernel") == [("count_absorbed, line 23",)] * 2
    assert columns(reports, *SHAPE, "registers", "occupancy", "limited by") == [
        ("3125", "2", "288", "32 x 2", "1", "151*", "37.5%*", "registers"),
        ("3125", "2", "-", "-", "1", "-", "-", "-"),
    ]
    assert "the count is the profile's registers_per_thread" in notes(*reports)
    assert "288 blocks for 3125 teams, as many as fit at once: 6 on each of 48" in notes(*reports)
    assert "total time" not in launch_table(reports).header
    (shape,) = json.loads(json.dumps(reports[0].to_json()))["kernels"][0]["shapes"]
    assert (shape["grid"], shape["block"], shape["seconds"]) == ([288, 1, 1], [32, 2, 1], None)


def test_the_tracer_works_inside_a_container(build):
    config = Path(os.environ.get("OFFLIT_TOOLCHAINS", "unset")) / "offlit.toml"
    assert config.exists(), "tools/selftest sets up GCC 14.2 and names its folder"
    built = build("gcc-14", "photons.cpp", config)
    assert built.job.target.toolchain.settings.wrap
    assert columns([built.measure()], *SHAPE, "registers") == [
        ("3125", "2", "288", "32 x 2", "1", "151*")
    ]


def test_kernels_are_matched_by_order_and_their_shapes_are_bounded(build):
    reports = [build(name, "many_launches.c").measure() for name in ("gcc-12", "clang-22")]
    assert columns(reports, "kernel", *SHAPE) == [
        ("growing, line 7", "1", "1", "1", "32 x 1", "1"),
        ("growing, line 7", "2", "1", "2", "32 x 1", "1"),
        ("growing, line 7", "3", "1", "3", "32 x 1", "1"),
        ("growing, line 7", "-", "-", "others", "-", "37"),
        ("growing, line 7", "1 to 40", "1", "-", "-", "40"),
        ("main #1/3, line 16", "1", "any", "1", "32 x 8", "3"),
        ("main #1/3, line 16", "1", "any", "-", "-", "3"),
        ("main #2/3, line 20", "-", "-", "-", "-", "0"),
        ("main #2/3, line 20", "-", "-", "-", "-", "0"),
        ("main #3/3, line 26", "5", "1", "5", "32 x 1", "1"),
        ("main #3/3, line 26", "5", "1", "-", "-", "1"),
    ]
    assert len(reports[0].kernels[0].shapes) == 33


def test_a_killed_program_keeps_its_launches(build):
    report = build("gcc-12", "many_launches.c").measure(arguments=("die",))
    assert [kernel.launches for kernel in report.kernels] == [40, 3, 0, 1]
    assert all(shape.registers == 151 for shape in report.kernels[1].shapes)
    assert "killed by signal 9" in notes(report)


def test_ranks_are_summed(build):
    mpirun = ("mpirun", "--allow-run-as-root", "--oversubscribe", "-np", "2")
    report = build("gcc-12", "photons.cpp").measure(prefix=mpirun)
    assert columns([report], "grid", "launches", "registers") == [("288", "2", "151*")]
    assert "summed over 2 processes" in notes(report)


def test_every_launch_is_timed_on_what_is_taken_for_a_gpu(build):
    report = build("gcc-12", "many_launches.c").measure({"kind": Kind.CUDA})
    (tally,) = report.kernels[1].shapes.values()
    assert (tally.launches, tally.timed_launches, tally.seconds > 0) == (3, 3, True)
    assert launch_table([report]).header[-2:] == ("total time", "mean time")
    assert "total time" not in launch_table([replace(report, is_simulated=True)]).header


def test_without_the_tracer_the_launch_record_gives_the_shape(build, tmp_path):
    built = build("gcc-12", "photons.cpp")
    (tmp_path / "broken.so").write_text("not a library")
    report = built.measure({"tracer": str(tmp_path / "broken.so")})
    assert columns([report], *SHAPE, "registers") == [("-", "-", "288", "32 x 2", "1", "-")]
    assert "the tracer did not load" in notes(report)
    assert "simulated, not a GPU's result" in notes(report)


def test_what_cannot_be_measured_is_explained(build, tmp_path):
    job = Job(header.Test("a.c", tmp_path / "a.c", Language.C), make_target(), "O0")
    table = launch_table([measure_launches(job, tmp_path, LIMITS, 1)])
    assert (table.rows, table.notes) == ((), ("toolchain: No launches, as no program was built.",))
    report = build("gcc-12", "photons.cpp").measure(prefix=("no-such-launcher",))
    assert columns([report], "launches") == [("-",)]
    assert "could not be started" in notes(report)


@pytest.fixture(scope="module")
def run_idle_client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("idle: $ORIGIN")
    for arguments in (
        ("-shared", "-fPIC", PROGRAMS / "idle_driver.c", "-o", "libcuda.so.1"),
        (PROGRAMS / "idle_driver_client.c", "-pthread", "-ldl", "-o", "program"),
    ):
        subprocess.run(["cc", *arguments], cwd=folder, check=True)

    def run(threads, launches, timed):
        tracing = Tracing(str(ensure_built(TRACER, WORK)), str(folder))
        env = {
            "LD_LIBRARY_PATH": ".",
            **tracing.env,
            **({"OFFLIT_TRACE_TIMES": "1"} if timed else {}),
        }
        command = process.Command(("./program", str(threads), str(launches)), folder, env)
        assert process.run(command, TIME_LIMIT).succeeded
        return tracing.finish()

    return run


def test_millions_of_launches_through_cugetprocaddress_fit_a_small_trace(run_idle_client):
    (file,) = run_idle_client(4, 500_000, timed=False)
    trace = read_trace([file])
    assert tallies_in(trace, timed=False) == {
        "steady": {Shape(grid=(7, 1, 1), block=(64, 1, 1)): Tally(2_000_000)},
        "configured": {Shape(grid=(2, 3, 4), block=(5, 6, 7)): Tally(1)},
    }
    assert trace.uncounted_launches == 1
    assert len(file) < 1024
    assert list(read_trace([file[:-30]]).launch_counts) == ["steady"]


def test_launches_that_pile_up_are_counted_and_the_time_is_a_lower_bound(run_idle_client):
    shapes = tallies_in(read_trace(run_idle_client(1, 300, timed=True)), timed=True)["steady"]
    report = LaunchReport(
        "a", "cuda", "O2", kernels=(KernelLaunches("k", "f", 1, 1, shapes=shapes),)
    )
    assert columns([report], "launches", "total time", "mean time") == [
        ("300", ">512.0 us", "2.0 us")
    ]


@pytest.mark.parametrize(
    ("family", "kind", "line", "shape"),
    [
        (
            "nvhpc",
            Kind.CUDA,
            "launch CUDA kernel file=a.c function=f line=9 device=0 host-threadid=0 num_teams=3125 "
            "thread_limit=0 kernelname=k grid=<<<3125,1,1>>> block=<<<64,1,1>>> shmem=0b",
            Shape((3125, 3125), (0, 0), (3125, 1, 1), (64, 1, 1)),
        ),
        (
            "llvm",
            Kind.AMD,
            "device 0 info: Launching kernel k with [8,2,1] blocks and [256,1,1] threads in SPMD",
            Shape(grid=(8, 2, 1), block=(256, 1, 1)),
        ),
        (
            "llvm",
            Kind.AMD,
            "device 0 info: Launching kernel k with 8 blocks and 256 threads in SPMD mode",
            Shape(grid=(8, 1, 1), block=(256, 1, 1)),
        ),
        ("gcc", Kind.AMD, "GCN debug: Going to dispatch kernel k on device 0", Shape()),
    ],
)
def test_launch_records_are_counted_however_they_are_cut(family, kind, line, shape):
    counter = RecordCounter(FAMILIES[family].launch_record(kind))
    stream = f"{line}\nnoise\n{line}{line}".encode()
    capture = Capture(len(stream), counter.scan)
    for start in range(0, len(stream), 7):
        capture.add(stream[start : start + 7])
    capture.finish()
    assert counter.tallies() == {"k": {shape: Tally(3)}}


def test_nvhpcs_requests_come_from_its_record(tmp_path):
    name = "nvkernel_main_F1L9_2"
    (tmp_path / "program").write_text(
        f"#!/bin/sh\necho 'launch CUDA kernel num_teams=3125 thread_limit=64 kernelname={name} "
        "grid=<<<3125,1,1>>> block=<<<64,1,1>>> shmem=0b' >&2\n"
    )
    (tmp_path / "program").chmod(0o755)
    job = Job(header.Test("a.c", tmp_path / "a.c", Language.C), make_target("nvhpc"), "O2")
    assert columns([measure_launches(job, tmp_path, LIMITS, 1)], "kernel", *SHAPE) == [
        ("main, line 9", "3125", "64", "3125", "64 x 1", "1")
    ]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (
            {
                "gcc": ["_Z1fi$_omp_fn$2", "_Z1fi$_omp_fn$10"],
                "llvm": ["__omp_offloading_1_2__Z1fi_l9", "__omp_offloading_1_2__Z1fi_l30"],
                "nvhpc": ["nvkernel__Z1fi_F1L9_2", "nvkernel__Z1fi_F1L30_4"],
            },
            ["f #1/2, line 9"] * 3 + ["f #2/2, line 30"] * 3,
        ),
        (
            {
                "gcc": ["MAIN__$_omp_fn$0", "__m_MOD_step$_omp_fn$0"],
                "llvm": ["__omp_offloading_1_2__QQmain_l3", "__omp_offloading_1_2__QMmPstep_l8"],
                "nvhpc": ["nvkernel_MAIN__F1L3_2_", "nvkernel_m_step__F1L8_4_"],
            },
            ["m::step, line 8"] * 3 + ["main program, line 3"] * 3,
        ),
        (
            {"gcc": ["_ZZ4mainENKUliE_clEi$_omp_fn$0"], "llvm": ["__omp_offloading_1_2_main_l5"]},
            ["main, line 5"] * 2,
        ),
        (
            {"gcc": ["_Z1gi$_omp_fn$0", "_Z1gd$_omp_fn$0"], "llvm": ["unusual"]},
            ["g(double)", "g(int)", "unusual"],
        ),
        # One compiler dropped a kernel, and nothing says which.
        (
            {"gcc": ["f$_omp_fn$0", "f$_omp_fn$1"], "llvm": ["__omp_offloading_1_2_f_l7"]},
            ["f, line 7", "f #1/2", "f #2/2"],
        ),
    ],
)
def test_kernels_of_different_families_meet(names, labels, tmp_path):
    reports = []
    for family, kernels in names.items():
        placed = place_kernels(kernels, FAMILIES[family], tmp_path, has_fortran=True)
        reports.append(LaunchReport(family, "none", "O2", kernels=tuple(placed)))
    assert [label for (label,) in columns(reports, "kernel")] == labels


def cubin(name, registers):
    strings = b"\0.symtab\0.nv.info\0" + name.encode() + b"\0"
    symbols = bytes(24) + struct.pack("<I20x", strings.rindex(name.encode()))
    info = struct.pack("<BBH", 3, 0x5F, 9) + struct.pack("<BBHII", 4, 0x2F, 8, 1, registers)
    table, offset = bytes(64), 64
    for title, kind, content, link in ((0, 3, strings, 0), (1, 2, symbols, 1), (9, INFO, info, 2)):
        table += struct.pack("<II16xQQI12xQ", title, kind, offset, len(content), link, 24)
        offset += len(content)
    head = struct.pack("<6s12xH20xQ10xHHH", b"\x7fELF\x02\x01", 190, offset, 64, 4, 1)
    return head + strings + symbols + info + table


def test_registers_are_read_from_machine_code_and_doubtful_ones_are_not():
    data = b"junk" + cubin("a", 48) + cubin("b", 1) + cubin("b", 2) + cubin("cut", 3)[:-40]
    assert registers_in_cubins(data) == {"a": 48}


def test_ptxas_gives_its_count_beside_the_profiles(build, tools):
    built = build("gcc-12", "photons.cpp")
    assert "With ptxas and nvlink on PATH" in notes(built.measure({"kind": Kind.NONE}))

    def stand_in(name, script):
        (tools / name).write_text(f"#!/bin/sh\nfor last; do :; done\n{script}\n")
        (tools / name).chmod(0o755)

    kernel = "_Z14count_absorbediPKji$_omp_fn$0"
    (tools / "linked").write_bytes(cubin(kernel, 74))
    stand_in("nvlink", f"grep -qF '.entry {kernel}' \"$2\" && cp '{tools}/linked' \"$last\"")
    stand_in("ptxas", "echo \"ptxas fatal   : Value 'sm_75' is not defined\"; exit 1")
    report = built.measure({"kind": Kind.NONE})
    assert "No real register counts for sm_75: ptxas exited with status 1: Value" in notes(report)

    stand_in(
        "ptxas", 'echo release 12.6; [ $# = 1 ] || { [ $2 = -arch=sm_75 ] && cp "$3" "$last"; }'
    )
    reports = [built.measure(), built.measure({"kind": Kind.NONE})]
    assert columns(reports, "launches", "registers", "ptxas") == [
        ("1", "151*", "74"),
        ("-", "-", "74"),
    ]
    assert "CUDA 12.6's ptxas gives the program's PTX on sm_75" in notes(*reports)
