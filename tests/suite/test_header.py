import pytest

from offlit.base.errors import UsageError
from offlit.source.languages import Language
from offlit.suite.header import Check, read_test
from offlit.suite.recipe import StderrRules

pytestmark = pytest.mark.pure


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        path = tmp_path / "t.c"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_test(path, "t.c", Language.C)

    return read_text


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize("comment", ["//", "!"])
def test_keywords(read, start, newline, comment):
    lines = [
        "OPENMP: 5.1",
        "Report: prose, not a keyword",
        "REQUIRES: gpu && !integrated, multi-device",
        "REQUIRES: cuda",
        "ENV: A=1 B='two words'",
        "FLAGS: -DX -DY",
        "LAUNCHES: 0",
        "EXIT: failure",
        "CHECK: marker",
    ]
    test = read(start + "".join(f"{comment} {line}{newline}" for line in lines))
    assert (test.openmp, test.launches, test.must_fail) == ((5, 1), 0, True)
    assert test.requires == ("gpu && !integrated", "multi-device", "cuda")
    assert test.env == (("A", "1"), ("B", "two words"))
    assert test.flags == ("-DX", "-DY")
    assert test.checks == (Check("CHECK", "marker"),)


def test_keywords_for_mpi_and_standard_error(read):
    test = read("// RANKS: 3\n// MPI-BUFFERS: device\n// STDERR: empty\n")
    assert (test.ranks, test.passes_device_memory_to_mpi) == (3, True)
    assert test.stderr == StderrRules(must_be_empty=True)
    rules = read("// STDERR-NOT: cuMem.*failed\n// STDERR-NOT: leak\n// STDERR-HAS: ^done$").stderr
    assert [pattern.pattern for pattern in rules.forbidden] == ["cuMem.*failed", "leak"]
    assert [pattern.pattern for pattern in rules.required] == ["^done$"]
    assert not read("int x;").stderr


@pytest.mark.parametrize(
    ("tolerance", "near", "far"),
    [
        ("1 double ULP", "1.0000000000000002", "1.0000000000000004"),
        ("2 float ulps", "1.00000024", "1.00000036"),
    ],
)
def test_tolerance(read, tolerance, near, far):
    agree = read(f"// TOLERANCE: {tolerance}").tolerance.lines_agree
    assert agree("x 1.0", f"x {near}")
    assert not agree("x 1.0", f"x {far}")


def test_code_and_later_comments_are_not_keywords(read):
    test = read(b'int x; // caf\xe9\n// NOTE: fine here\nputs("ENV: x"); puts("CHECKSUM: 1");\n')
    assert (test.env, test.checks) == ((), ())


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("#pragma omp requires unified_shared_memory\n", True),
        ("#pragma omp requires unified_address \\\n  self_maps\n", True),
        ('_Pragma("omp requires unified_shared_memory")\n', True),
        ("// #pragma omp requires unified_shared_memory\n", False),
        ("#pragma omp requires unified_address\n", False),
    ],
)
def test_the_need_for_unified_memory_is_read_from_the_directive(read, text, needs):
    assert read(text).needs_unified_memory is needs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("// x\n// LAUNCH: 1", "2: unknown keyword 'LAUNCH' (did you mean 'LAUNCHES'?); valid"),
        ("// requires: gpu", "1: unknown keyword 'requires' (did you mean 'REQUIRES'?)"),
        ("// XFAIL: *", "1: unknown keyword 'XFAIL'"),
        ("// REQUIRES : gpu", "1: unknown keyword 'REQUIRES '"),
        ("// REQUIRES: gpus", "1: unknown feature 'gpus' (did you mean 'gpu'?)"),
        ("// REQUIRES: gpu &&", "1: expected"),
        ("// REQUIRES:", "1: REQUIRES needs a value"),
        ("// OPENMP: 5.3", "valid choices: 4.5, 5.0, 5.1, 5.2, 6.0"),
        ("// OPENMP: 5.0\n// OPENMP: 5.1", "2: OPENMP is given twice"),
        ("// LAUNCHES: some", "1: 'some' is not a number"),
        ("// RANKS: 0", "1: '0' is not a number of ranks from 1 to 64"),
        ("// RANKS: 65", "1: '65' is not a number of ranks"),
        ("// MPI-BUFFERS: device", "1: MPI-BUFFERS needs RANKS"),
        ("// STDERR: quiet", "valid choices: empty"),
        ("// STDERR-NOT: (", "1: '(' is not a regular expression"),
        ("// STDERR: empty\n// STDERR-HAS: x", "2: STDERR-HAS contradicts STDERR: empty"),
        ("// TOLERANCE: 4", "1: '4' is not a tolerance, such as '2 double ULPs'"),
        ("// TOLERANCE: 4 float ULPs\n// CHECK: 1", "1: TOLERANCE does not apply to CHECK"),
        ("// ENV: A", "1: 'A' is not of the form NAME=VALUE"),
        ("// FLAGS: 'open", "1: No closing quotation"),
        ("// EXIT: failure", "1: EXIT needs CHECK lines"),
        ("// LINE-ORDER: any\n// CHECK: x", "1: LINE-ORDER does not apply"),
        ("int x;\nf(); // CHECK-NXT: 1", "2: unknown FileCheck directive 'CHECK-NXT'"),
        ("int x;\n// CHECK_NEXT: 1", "2: unknown FileCheck directive"),
        ("int x;\n// CHEK: 1", "2: unknown FileCheck directive 'CHEK' (did you mean 'CHECK'?)"),
        ("int x;\nf(); // CHEK: 1", "2: unknown FileCheck directive 'CHEK'"),
        ("// CHECK-NEXT: 1", "1: CHECK-NEXT needs a CHECK before it"),
        ("/* CHECK: 1 */", "1: the */ would be part of the pattern"),
        ("int x;\n// check: 1", "2: unknown keyword 'check'"),
        ("// LAUNCHES 0", "1: LAUNCHES needs a colon"),
        ("// CHECK:", "1: CHECK has no pattern"),
        ("int x;".encode("utf-16"), "is binary or UTF-16"),
        pytest.param(" " * (5 << 20), "larger than the limit of 4 MiB", id="huge"),
    ],
)
def test_mistakes(read, text, message):
    with pytest.raises(UsageError, match=r"t\.c:") as error:
        read(text)
    assert message in str(error.value)
