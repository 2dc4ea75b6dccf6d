"""Banners, diagnostics and launch records, as the compilers and their manuals word them."""

import pytest

from offlit.engine.evidence.executions import Executions
from offlit.engine.judge import judge_build, runtime_messages
from offlit.engine.steps import Run
from offlit.portable.output import Capture, Matches
from offlit.toolchains.devices import Kind
from offlit.toolchains.families import FAMILIES
from offlit.toolchains.families.base import Family
from support import completed

pytestmark = pytest.mark.pure
FSF = "\nCopyright (C) 2025 Free Software Foundation, Inc.\n"


@pytest.mark.parametrize(
    ("banner", "name", "version"),
    [
        ("gcc (Debian 12.2.0-14+deb12u1) 12.2.0" + FSF, "gcc-12", (12, 2, 0)),
        ("GNU Fortran (GCC) 16.0.0 20251120 (experimental)" + FSF, "gcc-16", (16, 0, 0)),
        ("g++ (GCC) 11.4.1 20231218 (Red Hat 11.4.1-3)" + FSF, "gcc-11", (11, 4, 1)),
        ("Debian clang version 22.1.8 (1~deb12u1)", "clang-22", (22, 1, 8)),
        ("warning: 2.0 is old\nclang version 23.0.0git (abc)", "clang-23", (23, 0, 0)),
        ("flang-new version 19.1.7", "clang-19", (19, 1, 7)),
        (
            "\nnvc++ 24.3-0 64-bit target on x86-64 Linux -tp haswell\nNVIDIA Compilers and Tools",
            "nvhpc-24.3",
            (24, 3),
        ),
        ("\nnvc 20.7-0 LLVM 64-bit target on x86-64 Linux", "nvhpc-20.7", (20, 7)),
        ("\nnvc 23.7-0 linuxarm64 target on aarch64 Linux", "nvhpc-23.7", (23, 7)),
        ("\nnvfortran 25.11-0 64-bit target on x86-64 Linux", "nvhpc-25.11", (25, 11)),
        ("AMD clang version 22.0.0git (roc-7.2.0 26014)", "amd-22", (22, 0, 0)),
        ("warning: no GPU\nAMD flang version 22.0.0git", "amd-22", (22, 0, 0)),
        ("AMD flang-classic version 17.0.0", "amd-17", (17, 0, 0)),
        ("AOMP_STANDALONE_19.0-3 clang version 19.0.0", "amd-19", (19, 0, 0)),
        (
            "Intel(R) oneAPI DPC++/C++ Compiler 2025.2.1 (2025.2.0.20250806)",
            "intel-2025.2",
            (2025, 2, 1),
        ),
        ("ifx (IFX) 2025.2.1 20250806", "intel-2025.2", (2025, 2, 1)),
        ("Cray clang version 19.0.0  (cc4d36e4)", "cray-19", (19, 0, 0)),
        ("Cray Fortran : Version 17.0.0", "cray-17", (17, 0, 0)),
    ],
)
def test_one_family_knows_each_banner(banner, name, version):
    found = [(family, family.identify(banner)) for family in FAMILIES.values()]
    assert [(family.toolchain_name(v), v) for family, v in found if v] == [(name, version)]


@pytest.mark.parametrize(
    "banner",
    [
        "AMD clang version 17.0.6 (CLANG: AOCC_5.0.0-Build#1377 2024_09_24)",
        "Apple clang version 15.0.0 (clang-1500.3.9.4)",
        "ifort (IFORT) 2021.10.0 20230609",
        "nvc 1.14.0 (Using LLVM 18.1.8)",
        "ls (GNU coreutils) 9.1" + FSF,
    ],
)
def test_other_programs_are_not_mistaken_for_a_family(banner):
    assert [family.name for family in FAMILIES.values() if family.identify(banner)] == []


@pytest.mark.parametrize(
    ("family", "status", "diagnostics", "verdict"),
    [
        ("nvhpc", 2, '"a.cpp", line 43: error: invalid text in pragma', "rejected"),
        ("nvhpc", 2, "NVC++-S-0155-unified memory is not enabled (a.cpp: 3)", "rejected"),
        ("nvhpc", 2, "NVFORTRAN-S-0099-Illegal use of a clause (a.f90: 3)", "rejected"),
        ("nvhpc", 0, "NVFORTRAN-W-0287-Unrecognized OpenMP directive - tile", "ignored"),
        ("nvhpc", 2, "nvc-Fatal-/bin/tools/cpp2 TERMINATED by signal 11", "compiler-crash"),
        ("nvhpc", 2, "nvlink error   : Undefined reference to 'f' in 'a.o'", "link-error"),
        ("nvhpc", 0, '"a.c", line 2: warning: variable "x" was never referenced', None),
        ("gcc", 1, "a.c:3:1: internal compiler error: Segmentation fault", "compiler-crash"),
        ("gcc", 1, "unresolved symbol __printf_chk\ncollect2: error: ld returned 1", "link-error"),
        ("gcc", 1, "a.c:1:2: sorry, unimplemented: 'unified_address' clause", "rejected"),
        ("gcc", 1, "gcc: fatal error: Killed signal terminated program cc1", "error"),
        ("gcc", 1, "a.c:9:1: fatal error: cannot write a.s: No space left on device", "error"),
        ("gcc", 1, 'a.c:3:1: error: no\n    3 | puts("internal compiler error");', "rejected"),
        ("gcc", 0, "a.c:2: warning: ignoring '#pragma unroll ' [-Wunknown-pragmas]", None),
        ("gcc", 0, "ld: warning: creating DT_TEXTREL in a PIE", None),
        ("gcc", -11, "", "compiler-crash"),
        ("gcc", 127, "sh: apptainer: not found", "error"),
        ("llvm", 1, "error: loc: not yet implemented: unroll\nLLVM ERROR: aborting", "rejected"),
        ("llvm", 1, "fatal error: error in backend: Cannot select", "compiler-crash"),
        ("llvm", 0, "a.c:1:1: warning: 'x' will be ignored [-Wopenmp-clauses]", "ignored"),
        ("llvm", 0, "a.c:1:1: warning: zero linear step [-Wopenmp-clauses]", None),
        ("llvm", 0, "a.cpp:1:1: warning: type is not trivially copyable [-Wopenmp-mapping]", None),
        ("amd", 1, "ld.lld: error: undefined symbol: __kmpc_error", "link-error"),
        ("amd", 0, "a.c:1: warning: extra tokens at the end of '#pragma omp target'", "ignored"),
        ("intel", 1, "a.f90(3): error #7626: An OpenMP* directive block starts in", "rejected"),
        ("intel", 3, "a.i90: error #5633: **Internal compiler error: signal", "compiler-crash"),
        ("intel", 0, "a.f90(3): remark #5082: Directive ignored - Syntax error", "ignored"),
        ("intel", 0, "a.f90(3): remark #7712: This variable has not been used.", None),
        ("intel", 1, "a.c:3:1: error: expected an OpenMP directive", "rejected"),
        ("cray", 1, "ftn-1510 crayftn: ERROR MAIN, File = a.f90, Line = 7\n  No.", "rejected"),
        ("cray", 1, "ftn-7991 ftn: INTERNAL MAIN, File = a.f90, Line = 63", "compiler-crash"),
        ("cray", 1, "Creating internal compiler error backtrace (please wait):", "compiler-crash"),
        (
            "cray",
            0,
            "ftn-790 ftn: WARNING MAIN, File = a.f90, Line = 4, Column = 16\n"
            "  Unknown or unsupported compiler directive or syntax error.",
            "ignored",
        ),
        ("cray", 0, "ftn-7212 ftn: WARNING MAIN, File = a.f90\n  It is used before set.", None),
    ],
)
def test_diagnostics(family, status, diagnostics, verdict):
    finding = judge_build(FAMILIES[family], completed(diagnostics, status))
    assert (finding and finding.verdict) == verdict


@pytest.mark.parametrize(
    ("family", "diagnostics", "message"),
    [
        ("llvm", "error: Semantic errors in a.f90\na.f90:5:1: error: Trip count", "Trip count"),
        ("llvm", "error: Could not parse a.f90", "Could not parse a.f90"),
        ("cray", "ftn-113 ftn: ERROR MAIN, File = a.f90\n  IMPLICIT NONE is set", "NONE is set"),
    ],
)
def test_a_refusals_message_gives_the_cause(family, diagnostics, message):
    assert judge_build(FAMILIES[family], completed(diagnostics, 1)).message.endswith(message)


@pytest.mark.parametrize(
    ("family", "noise", "failure"),
    [
        ("amd", "DEVID:  0 SGN:2 ConstWGSize:256", "Memory access fault by GPU node-4"),
        ("amd", "AMDGPU device 0 info: #Args: 3", "omptarget fatal error 1: failure of target"),
        ("intel", "Target LEVEL0 RTL --> Executing a kernel", "forrtl: severe (174): SIGSEGV"),
        (
            "intel",
            "omptarget --> Device 0 is ready",
            "LEVEL0 RTL --> Error: ZE_RESULT_ERROR_UNKNOWN",
        ),
        ("cray", "ACC: Transfer 2 items", "ACC: acc_runtime.c:890 CRAY_ACC_ERROR - Variable not"),
    ],
)
def test_a_runtimes_failure_is_told_from_its_launch_record(family, noise, failure):
    vendor = FAMILIES[family]
    run = Run(completed(f"{noise}\n{failure}\n", 1), Executions(), "")
    assert runtime_messages(vendor, run) == failure
    assert vendor.runtime_failure.search(failure)
    assert not vendor.runtime_failure.search(f"{noise}\nerror: 3 values differ")


@pytest.mark.parametrize(
    ("family", "kind", "line"),
    [
        ("gcc", Kind.CUDA, "  GOMP_OFFLOAD_run: kernel {}: launch [(teams: 8), 1, 1] [(lanes: 32)"),
        ("gcc", Kind.AMD, "GCN debug: Going to dispatch kernel {} on device 0"),
        ("llvm", Kind.CUDA, "device 0 info: Launching kernel {} with [1,1,1] blocks"),
        ("nvhpc", Kind.CUDA, "launch CUDA kernel file=a.c line=5 kernelname={} grid=<<<8,1,1>>>"),
        ("amd", Kind.AMD, "device 0 info: Launching kernel {} with 400 blocks and 256 threads"),
        ("intel", Kind.INTEL, "Libomptarget --> Launching target execution {} with pointer 0x2b"),
        ("cray", Kind.AMD, "ACC: Execute kernel {}_cce$noloop$form from axpy.c:30"),
        ("cray", Kind.AMD, "ACC: Execute kernel {} async(auto) from axpy.c:30"),
    ],
)
@pytest.mark.parametrize("chunk_size", [1, 7, 1000])
def test_launches_are_found_in_lines_run_together_and_cut_anywhere(family, kind, line, chunk_size):
    record = FAMILIES[family].launch_record(kind)
    stream = f"noise{line.format('k$1')}{line.format('k$12')}\n".encode()
    matches = Matches(record.launch)
    capture = Capture(len(stream), matches.scan)
    for start in range(0, len(stream), chunk_size):
        capture.add(stream[start : start + chunk_size])
    assert list(matches.found) == ["k$1", "k$12"]
    assert record.marker in line


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_a_family_sets_every_attribute_that_has_no_default(family):
    assert [name for name in Family.__annotations__ if not hasattr(family, name)] == []
