"""Deep nesting and numbers of thousands of digits get a message, wherever a user can put them."""

import gzip

import pytest

from made_up_runs import FORMAT_1
from offlit_command import run_offlit
from support import CHECKOUT, GCC

HUGE = "9" * 5000
DEEP = "[" * 5000 + "]" * 5000
BUNDLE = CHECKOUT / "tests/fixtures/bundles/format-1.pyz"
ENTRY = '[[expect]]\ntests = "right.c"\nverdict = "crash"\nreason = "r"\nevidence = "observed"\n'
RUN = ("run", "suites", *GCC)


def refusal(project, *words):
    project.add("right.c")
    done = run_offlit(project.root, *words, env={"OFFLIT_WORKDIR": str(project.work)})
    assert done.returncode == 2, done.stdout
    assert "set_int_max_str_digits" not in done.stdout
    return done.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"a = {DEEP}", "is nested too deeply"),
        ("a = " + "{a=" * 5000 + "1" + "}" * 5000, "is nested too deeply"),
        ("a." * 500_000 + "a = 1", "is nested too deeply"),
        (f"a = {HUGE}", "has a number with too many digits"),
    ],
    ids=["arrays", "tables", "key", "number"],
)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("offlit.toml", RUN),
        ("expected/gcc.toml", RUN),
        ("site.toml", (*RUN, "--baseline=site.toml")),
        ("suites/area/features.toml", ("coverage", "suites")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_toml(project, name, words, line, cause):
    project.write(name, f"# One\nb = [\n1]\n{line}\nc = 1\n")
    assert f"{name}:4: {cause}" in refusal(project, *words)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"format = 0x{HUGE}", "1: 'format' must be"),
        (f'{ENTRY}family = "gcc"\ncompiler = ">={HUGE}"', "is not a version range"),
        (f'{ENTRY}family = "gcc"\ndevice = "cuda:{HUGE}"', "needs a number"),
        (f'{ENTRY}family = "gcc"\nfeatures = "{"!" * 5000}gpu"', "7: the expression is nested"),
    ],
    ids=["format", "version", "device", "features"],
)
def test_a_value_in_a_baseline(project, text, cause):
    project.write("site.toml", text)
    assert cause in refusal(project, *RUN, "--baseline=site.toml")


@pytest.mark.parametrize("value", [HUGE, DEEP], ids=["number", "arrays"])
def test_a_profile(project, value):
    profile = (CHECKOUT / "tools/sim/profiles/default.toml").read_text()
    project.write("gpu.toml", profile.replace("sm_count = 4", f"sm_count = {value}"))
    assert "gpu.toml:8" in refusal(project, *RUN, "-Ddevice=sim:gpu.toml")


@pytest.mark.parametrize(
    "line",
    [
        "LAUNCHES: N",
        "RANKS: N",
        "TOLERANCE: N float ULPs",
        "CHECK-COUNT-N: a",
        "STDERR-HAS: a{N}",
        "REQUIRES: (gpu)",
    ],
)
def test_a_header(project, line):
    line = line.replace(" N", f" {HUGE}").replace("-N", f"-{HUGE}").replace("{N", f"{{{HUGE[:30]}")
    project.add("big.c", "right.c", f"// {line.replace('(', '(' * 5000)}\n")
    assert "big.c:1: " in refusal(project, *RUN)


@pytest.mark.parametrize(
    "words",
    [
        *(f"run suites -D{name}=N" for name in ("repeat", "seed", "gpu_jobs", "run_timeout")),
        "run suites -Dbuild_timeout=1e308",
        "run suites -Ddevice=cuda:N",
        "run suites -Dopenmp=>=N",
        "bundle suites --arch=sm_80 --max-size=1e308",
        "bundle suites --arch=sm_80 -jN",
        "mutate suites --sample=N",
        "slurm submit array --shards=N",
        "fuzz hunt --kernels=N",
        "fuzz hunt --shard=1/N",
        "fuzz show c N",
        "repro suites/right.c --ranks=N",
        "repro suites/right.c --ignore=a{99999999999999999999}",
    ],
)
def test_an_option(project, words):
    refusal(project, *words.replace("N", HUGE).split())


def test_json(project):
    stored = FORMAT_1.read_text()
    nested = '{"a":' * 600 + "1" + "}" * 600
    project.write("deep.json", stored.replace('"machine": {', f'"machine": {{"a": {nested},'))
    assert "nested too deeply" in refusal(project, "compare", FORMAT_1, "deep.json")
    project.write("array/array.json", DEEP)
    assert "is damaged" in refusal(project, "slurm", "status", "array")
    attempt = (
        f'{{"configuration": "", "verdict": "pass", "message": "", "run_seconds": {HUGE[:400]}}}'
    )
    tests = f'{{"a.c": {{"code": "", "faults": [], "attempts": [{attempt}]}}}}'
    project.write("m.json", f'{{"format": 1, "content": "mutation", "tests": {tests}}}')
    assert "is not a results file" in refusal(project, "mutate", "suites", "--resume=m.json")


@pytest.mark.parametrize("value", [HUGE[:19], HUGE[:400], "1e999", DEEP], ids=len)
def test_a_record(project, value):
    text = gzip.decompress(BUNDLE.with_suffix(".record").read_bytes()).decode()
    project.write(
        "r", gzip.compress(text.replace('"started":', f'"started":{value},"a":').encode())
    )
    assert "is damaged" in refusal(project, "judge-bundle", BUNDLE, "r")
