import pytest

from offlit.base.errors import UsageError
from offlit.base.versions import VersionRange
from offlit.bugs.expectations import hold_against, read_expectations
from offlit.toolchains.devices import Device, Kind
from offlit.toolchains.families.base import Runtime
from offlit.verdicts.kinds import Finding, Verdict
from support import make_target

pytestmark = pytest.mark.pure
TESTS = ["area/one.c", "area/two.cpp"]
ENTRY = {"tests": "'area/*.c'", "verdict": "'crash'", "reason": "'Why.'", "evidence": "'observed'"}


@pytest.fixture
def read(tmp_path):
    def read_entry(name="gcc.toml", before="", **keys):
        lines = [f"{key} = {value}" for key, value in (ENTRY | keys).items() if value]
        (tmp_path / name).write_text("\r\n".join([f"\ufeff{before}[[expect]]", *lines]))
        return read_expectations(tmp_path, TESTS)

    return read_entry


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("14", (14, 9, 1), (15, 0, 0)),
        ("14.2", (14, 2, 1), (14, 20)),
        (">=13, <14.3", (14, 2, 0), (14, 3, 0)),
        ("<=14", (14, 4), (15,)),
        (">25.9", (25, 11), (25, 9, 1)),
        ("!=12", (13,), None),
    ],
)
def test_version_ranges(text, inside, outside):
    assert VersionRange.parse(text).contains(inside)
    assert not VersionRange.parse(text).contains(outside)


@pytest.mark.parametrize(
    ("key", "matching", "other"),
    [
        ("tests", "['area/one.c']", "'area/two.cpp'"),
        ("compiler", "['12', '>=14, <14.4']", "'>=14.4'"),
        ("runtime", "'>=15'", "'<15'"),
        ("driver", "'>=13'", "'12.6'"),
        ("device", "['cuda', 'sim']", "'cpu'"),
        ("arch", "'sm_*'", "['sm_90', 'gfx*']"),
        ("features", "'gpu && !pageable-memory'", "'pageable-memory'"),
        ("opt", "'O0'", "['O2']"),
    ],
)
def test_selectors(read, key, matching, other):
    device = Device("cuda:1", Kind.CUDA, "", driver=(13, 0))
    target = make_target(device=device, runtime=Runtime("", (16, 2)), features=frozenset({"gpu"}))
    assert read(**{key: matching})[0].applies("area/one.c", target, "O0")
    assert not read(**{key: other})[0].applies("area/one.c", target, "O0")


def test_a_file_speaks_only_of_its_family(read):
    assert not read("llvm.toml")[0].applies("area/one.c", make_target("gcc"), "O0")


@pytest.mark.parametrize(
    ("expected", "verdict", "outcome"),
    [
        ("'rejected'", "rejected", "expected-failure"),
        ("'rejected'", "wrong-result", "unexpected-failure"),
        ("'rejected'", "error", "unexpected-failure"),
        ("'rejected'", "built", "unexpected-pass"),
        ("'rejected'", "skipped", "ok"),
        ("'wrong-result'", "built", "ok"),
        ("'wrong-result'", "unproven", "unexpected-pass"),
        ("'wrong-result'", "pass", "unexpected-pass"),
        ("'wrong-result'", "flaky", "unexpected-failure"),
        ("'host-fallback'", "unproven", "ok"),
        ("['wrong-result', 'flaky']", "pass", "ok"),
        ("['wrong-result', 'pass']", "pass", "ok"),
    ],
)
def test_outcomes(read, expected, verdict, outcome):
    assert hold_against(Finding(Verdict(verdict), ""), read(verdict=expected))[0] == outcome


def test_the_same_verdict_for_another_cause_is_unexpected(read):
    entries = read(verdict="'rejected'", message="'not supported'")
    known = Finding(Verdict.REJECTED, "first line", "it is not supported")
    assert hold_against(known, entries)[0] == "expected-failure"
    assert hold_against(Finding(Verdict.REJECTED, "other"), entries)[0] == "unexpected-failure"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"verdict": "'wrong'"}, "3: unknown verdict 'wrong'; valid choices: pass, wrong-result"),
        ({"verdict": "'error'"}, "3: unknown verdict 'error'"),
        ({"verdict": "'pass'"}, "3: 'pass' needs no expectation"),
        (
            {"tests": "'area/on.c'"},
            "2: 'area/on.c' matches no test below suites/; nearest: area/one",
        ),
        ({"reason": None}, "1: the key 'reason' is missing"),
        ({"reason": "' '"}, "4: the reason is empty"),
        ({"evidence": "'seen'"}, "5: unknown evidence 'seen'"),
        ({"compilers": "'12'"}, "6: unknown key 'compilers' (did you mean 'compiler'?)"),
        ({"compiler": "14.2"}, "6: 'compiler' must be a string"),
        ({"compiler": "'12-14'"}, "6: '12-14' is not a version range"),
        ({"device": "'gpu'"}, "6: unknown device 'gpu'"),
        ({"device": "[]"}, "6: 'device' must be a string in quotes, or a list"),
        ({"arch": "'sm80'"}, "6: unknown architecture 'sm80'"),
        ({"features": "'usm'"}, "6: unknown feature 'usm'"),
        ({"message": "''"}, "6: 'message' is empty"),
        ({"opt": "'02'"}, "6: unknown level '02'"),
        ({"name": "clang.toml"}, "1: the file is named for an unknown family 'clang'"),
    ],
)
def test_mistakes(read, keys, message):
    with pytest.raises(UsageError) as error:
        read(**keys)
    assert f".toml:{message}" in str(error.value)


def test_a_mistake_in_a_later_entry_gets_its_own_line(read):
    first = "\n".join(["[[expect]]", *(f"{key} = {value}" for key, value in ENTRY.items()), ""])
    with pytest.raises(UsageError, match=r"gcc\.toml:8: unknown verdict"):
        read(before=first, verdict="'bad'")
