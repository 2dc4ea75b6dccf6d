from dataclasses import replace
from pathlib import Path

import pytest

from offlit.engine import judge
from offlit.engine.evidence.executions import Executions
from offlit.engine.evidence.verdict import judge_launches, with_fallback_note
from offlit.engine.products.oracle import Oracle
from offlit.engine.reference import Reference
from offlit.engine.steps import Run
from offlit.portable.supervision import Ending
from offlit.source.languages import Language
from offlit.suite import header
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.families.base import Runtime
from offlit.verdicts.kinds import Finding, Verdict
from support import completed, make_target

pytestmark = pytest.mark.pure


def program(**fields):
    return header.Test("t.c", Path("t.c"), Language.C, **fields)


def judge_output(test, expected, actual):
    return Oracle(replace(test, expected_output=expected), None).judge(completed(stdout=actual))


def test_a_long_line_is_shown_around_its_first_difference():
    expected = " ".join(map(str, range(1000)))
    finding = judge_output(
        program(), f"{expected}\n".encode(), f"{expected.replace(' 500 ', ' -1 ')}\n".encode()
    )
    assert finding.message == "1 value differs, in 1 of 1 lines"
    (row,) = finding.differences.first
    assert "499 500 501" in row.expected
    assert "499 -1 501" in row.actual
    assert len(row.actual) < 60


def test_all_differences_are_counted_and_the_first_few_shown():
    finding = judge_output(program(), b"x=1 y=1\n" * 20, b"x=2 y=2\n" * 19)
    assert finding.message == "42 values differ, in 20 of 20 lines (expected 20 lines, got 19)"
    assert finding.differences.side_by_side().endswith("and 12 more lines")


@pytest.mark.parametrize("actual", [b"1  2\n", b"1 2", b"1 2\n\n", b"1 2\r\n", b""])
def test_the_comparison_is_exact(actual):
    assert judge_output(program(), b"1 2\n", actual).verdict == "wrong-result"


def test_any_line_order_still_counts_each_line():
    unordered = program(any_line_order=True)
    assert judge_output(unordered, b"a\nb\nb\n", b"b\na\nb\n") is None
    assert judge_output(unordered, b"a\nb\nb\n", b"b\na\na\n").verdict == "wrong-result"


def test_a_launch_of_another_kernel_proves_nothing():
    run = Run(completed(), Executions(frozenset({"other"})), "")
    finding = judge_launches(make_target(), program(), frozenset({"mine"}), run, dict)
    assert finding.verdict == "host-fallback"


def test_usm_fallback_is_explained_by_the_unmet_conditions():
    device = Device("cuda", Kind.CUDA, "", usm_obstacles=("no pageable memory access",))
    target = make_target(device=device, runtime=Runtime("", (14, 2, 0)))
    run = Run(completed(), Executions(), "'unified_shared_memory' cannot be fulfilled")
    test = program(needs_unified_memory=True)
    finding = judge_launches(target, test, frozenset({"kernel"}), run, dict)
    assert finding.verdict == "host-fallback"
    for cause in ("cannot be fulfilled", "libgomp 14.2.0", "no pageable memory access"):
        assert cause in finding.details
    wrong = with_fallback_note(Finding(Verdict.WRONG_RESULT, ""), target, test, run, dict)
    assert wrong.details.startswith("No kernel ran on the device.")


def test_a_missing_routine_is_the_compilers_lack_and_a_typo_is_not():
    refusal = Finding(Verdict.REJECTED, "")

    def blame(diagnostics):
        return judge.blame_refusal(refusal, Reference(completed(), completed(diagnostics, 1)))

    assert blame("t.c:3:1: error: 'omp_target_memset' was not declared") is refusal
    assert blame("/omp_tests/t.c:3:1: error: expected ';'").verdict == "error"


def test_a_compiler_that_floods_with_one_error_hangs_and_one_with_many_refuses():
    def verdict(lines):
        flood = completed("\n".join(lines) + "\nt.c:1: err", -15, ending=Ending.FLOODED)
        return judge.judge_build(make_target("llvm").toolchain.family, flood).verdict

    assert verdict(["t.c:1: error: no"] * 2000) is Verdict.COMPILER_CRASH
    assert verdict(f"t.c:{line}: error: no" for line in range(2000)) is Verdict.REJECTED
