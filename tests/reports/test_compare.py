import json
import sys

import pytest

from made_up_runs import FORMAT_1, job, write_run
from offlit.base import document
from offlit.base.errors import UsageError
from offlit.reports.compare.account import conclusion_first, conclusion_last
from offlit.reports.compare.as_json import as_json
from offlit.reports.compare.comparison import compare
from offlit.results.read import read_results
from offlit.verdicts.causes import cause, steady_quote
from offlit.verdicts.kinds import Verdict
from offlit_command import run_in, run_offlit
from support import CHECKOUT, GCC

pytestmark = pytest.mark.pure
STEADY = job("pass", "area/steady.c")


@pytest.fixture
def compared(tmp_path):
    def compare_runs(old, new, *choices, old_top=(), new_top=(), **options):
        old_file = read_results(write_run(tmp_path / "old.json", *old, **dict(old_top)))
        new_file = read_results(write_run(tmp_path / "new.json", *new, **dict(new_top)))
        return compare(old_file, new_file, *choices, **options)

    return compare_runs


def as_text(comparison, in_full):
    return document.as_text(conclusion_last(comparison, in_full))


def as_markdown(comparison, in_full):
    return document.as_markdown(conclusion_first(comparison, in_full))


def kinds(comparison):
    return [change.kind for change in comparison.changes()]


def passing(targets):
    return [job("pass", on=target) for target in targets.split()]


@pytest.mark.parametrize(
    ("old", "new", "kind", "fails_when_strict"),
    [
        ("pass", "pass", None, False),
        ("crash", "crash", None, False),
        ("pass", "wrong-result", "regression", True),
        ("built", "rejected", "regression", True),
        ("unproven", "crash", "regression", True),
        ("wrong-result", "pass", "fix", False),
        ("rejected", "built", "fix", False),
        ("crash", "unproven", "fix", False),
        ("rejected", "wrong-result", "changed-failure", True),
        ("flaky", "rejected", "changed-failure", True),
        ("pass", "flaky", "flake", True),
        ("flaky", "pass", "flake", False),
        ("flaky", "flaky", "flake", False),
        ("wrong-result", "built", "changed-evidence", True),
        ("host-fallback", "unproven", "changed-evidence", True),
        ("unproven", "host-fallback", "changed-evidence", True),
        ("crash", "error", "changed-evidence", True),
        ("skipped", "crash", "changed-evidence", True),
        ("built", "skipped", "changed-evidence", True),
        ("skipped", "pass", "changed-evidence", False),
        (None, "pass", "new", False),
        (None, "crash", "new", True),
        ("pass", None, "vanished", True),
    ],
)
def test_what_a_change_means(compared, old, new, kind, fails_when_strict):
    sides = [[STEADY, *([job(verdict)] if verdict else [])] for verdict in (old, new)]
    comparison = compared(*sides)
    assert kinds(comparison) == ([kind] if kind else [])
    bad_news = [("rejected", "wrong-result"), ("pass", "flaky"), ("pass", None)]
    assert bool(comparison.failures()) == (kind == "regression" or (old, new) in bad_news)
    assert bool(compared(*sides, is_strict=True).failures()) == fails_when_strict


@pytest.mark.parametrize("verdict", sorted(set(Verdict) - {"pass", "flaky"}))
def test_a_pass_that_is_lost_fails_even_if_it_was_expected(compared, verdict):
    comparison = compared([job("pass")], [job(verdict, outcome="expected-failure")])
    is_lost = verdict in ("built", "unproven", "skipped", "error")
    assert comparison.failures() == {"lost-evidence" if is_lost else "regression": 1}


def test_every_pair_of_verdicts_is_shown_in_every_format(compared):
    pairs = [(old, new) for old in Verdict for new in Verdict if old != new]
    sides = [[job(pair[side], "/".join(pair)) for pair in pairs] for side in (0, 1)]
    comparison = compared(*sides)
    text, markdown = as_text(comparison, True), as_markdown(comparison, True)
    assert {"/".join(pair) for pair in pairs} <= set(text.split()) & set(markdown.split())
    assert len(json.loads(as_json(comparison))["changes"]) == len(pairs)
    assert "more; --all lists them" in as_text(comparison, False)


@pytest.mark.parametrize(
    ("runs", "forwards", "backwards", "is_silent"),
    [
        (["crash", "wrong-result", "crash"], "regression", "fix", True),
        (["crash", "hang"], "regression", "fix", False),
        (["pass", "wrong-result"], "flake", "flake", True),
    ],
)
def test_runs_that_all_fail_are_no_flake(compared, runs, forwards, backwards, is_silent):
    right, flaky = [job("pass")], [job("flaky", runs=runs)]
    (change,) = compared(right, flaky).changes()
    assert (change.kind, change.is_silent) == (forwards, is_silent)
    assert kinds(compared(flaky, right)) == [backwards]


@pytest.mark.parametrize("old", sorted(set(Verdict) - {"wrong-result"}))
def test_a_new_silent_wrong_result_fails_even_if_it_was_expected(compared, old):
    for new in (job("wrong-result"), job("flaky", runs=["crash", "wrong-result"])):
        assert compared([job(old)], [new | {"outcome": "expected-failure"}]).failures()


@pytest.mark.parametrize(
    ("old", "new", "recorded", "fails"),
    [
        ("pass", "flaky", ["flaky"], False),
        ("pass", "wrong-result", ["pass", "wrong-result"], False),
        ("crash", "wrong-result", ["crash", "wrong-result"], False),
        ("rejected", "wrong-result", ["flaky", "wrong-result"], True),
        ("unproven", "flaky", ["flaky"], True),
    ],
)
def test_only_what_is_recorded_to_vary_is_excused(compared, old, new, recorded, fails):
    entry = {"origin": "", "reason": "", "link": "", "evidence": "", "verdicts": recorded}
    varying = job(new, outcome="expected-failure", expectation=entry)
    assert bool(compared([job(old)], [varying]).failures()) == fails


@pytest.mark.parametrize(
    ("top", "is_part", "kind", "fails"),
    [
        ({"suite": ["area/steady.c"]}, False, "removed", False),
        ({"suite": ["area/steady.c"], "complete": False}, False, "removed", False),
        ({"suite": ["area/steady.c", "area/a.c"]}, False, "vanished", True),
        ({}, False, "vanished", True),
        ({}, True, "vanished", False),
        ({"shard": {"number": 1, "count": 2}}, True, "vanished", False),
        ({"complete": False}, True, "lost-evidence", True),
    ],
)
def test_a_missing_job(compared, top, is_part, kind, fails):
    comparison = compared([STEADY, job("pass")], [STEADY], new_top=top, is_part=is_part)
    assert (kinds(comparison), bool(comparison.failures())) == ([kind], fails)
    assert [each["fails"] for each in json.loads(as_json(comparison))["changes"]] == [fails]


@pytest.mark.parametrize(
    ("old_choice", "new_choice", "vanished"),
    [
        (None, None, ["clang-22 on sim", "gcc-14 on sim"]),
        ("gcc-14", "gcc-15", ["gcc-14 on sim"]),
        (None, "gcc-15", ["gcc-14 on sim"]),
        ("gcc-14", "gcc-15@cuda", []),
        ("@cuda", "@cuda", []),
        ("@sim", "@cuda", ["clang-22 on sim"]),
    ],
)
def test_a_toolchain_or_device_that_vanished_fails(compared, old_choice, new_choice, vanished):
    sides = passing("gcc-14@cuda gcc-14@sim clang-22@sim"), passing("gcc-15@cuda")
    comparison = compared(*sides, old_choice, new_choice)
    assert [pair.old.name for pair in comparison.pairs if not pair.new] == vanished
    assert comparison.failures().total() == len(vanished)
    assert not compared(*sides, old_choice, new_choice, is_part=True).failures()


@pytest.mark.compiles
def test_a_real_run_tells_a_removed_test_from_one_that_was_not_selected(project):
    def status(*options):
        done = run_offlit(project.root, "compare", "old.json", "results.json", *options)
        return done.returncode, "add --part" in done.stdout

    project.add("kept.c", "right.c")
    gone = project.add("gone.c", "right.c")
    project.finish(project.start(*GCC, results="old.json"))
    project.lit(*GCC, "--filter=kept")
    assert (status(), status("--part")) == ((1, True), (0, False))
    gone.unlink()
    project.lit(*GCC)
    assert status("--strict") == (0, False)


def test_a_long_setting_shows_where_it_differs(compared):
    def top(last):
        return {"toolchains": {"gcc-14": {"settings": {"flags": ["-Wall"] * 60 + [last]}}}}

    comparison = compared([STEADY], [STEADY], old_top=top("-O1"), new_top=top("-ffast-math"))
    assert "-Wall -O1 -> ..." in as_text(comparison, False)
    assert "-Wall -ffast-math\n" in as_text(comparison, False)


def test_a_known_race_is_a_flake_only_on_the_same_platform(compared):
    race = {"origin": "", "reason": "", "link": "", "evidence": "", "verdicts": ["hang", "flaky"]}
    lost = [job("hang", outcome="expected-failure", expectation=race)]
    assert kinds(compared([job("pass")], lost)) == kinds(compared(lost, [job("pass")])) == ["flake"]
    assert kinds(compared(passing("gcc-13@sim"), lost)) == ["regression"]
    assert kinds(compared(lost, passing("gcc-15@sim"))) == ["fix"]
    runtime = {"toolchain": "gcc-14", "device": "sim", "runtime": {"version": "16.1"}}
    for upgrade in ({"devices": {"sim": {"driver": "13.0"}}}, {"targets": [runtime]}):
        assert kinds(compared([job("pass")], lost, new_top=upgrade)) == ["regression"]


@pytest.mark.parametrize(
    ("message", "same"),
    [
        ("/a b/x.c:1:2: error: no loop here", "/c/x.c:8:9: error: no loop here [-Wtemplate-body]"),
        ("invalid read of 4 bytes at 0x7ffc1", "invalid read of 8 bytes at 0x55a0"),
        ("Undefined 'printf' in './x-22ff68.cubin'", "Undefined 'printf' in './x-a1b2c3.cubin'"),
        ("a deadlock in __omp_offloading_fe_51_f_l25", "a deadlock in __omp_offloading_1_a9_f_l25"),
    ],
)
def test_a_cause_does_not_depend_on_the_machine(message, same):
    assert cause(message) == cause(same) != cause("error: something else")
    assert steady_quote(message)
    assert steady_quote(message) in same or "bytes" in message


def test_the_same_verdict_for_a_new_cause_is_a_changed_failure(compared):
    old = [job("rejected", message="error: one thing")]
    assert kinds(compared(old, [job("rejected", message="error: other")])) == ["changed-failure"]
    assert kinds(compared(old, [job("rejected", on="clang-22@sim", message="error: other")])) == []


@pytest.mark.parametrize(
    ("old", "new", "pairs"),
    [
        ("gcc-14@sim", "gcc-15@sim", ["gcc-14 on sim -> gcc-15 on sim"]),
        ("gcc-14@sim", "clang-22@cpu", ["gcc-14 on sim -> clang-22 on cpu"]),
        (
            "gcc-14@sim clang-19@sim",
            "gcc-15@sim clang-22@cpu",
            ["clang-19 on sim -> clang-22 on cpu", "gcc-14 on sim -> gcc-15 on sim"],
        ),
        ("gcc-14@sim", "gcc-14@sim gcc-15@sim", ["gcc-14 on sim", "nothing -> gcc-15 on sim"]),
        ("gcc-14@sim clang-22@cpu", "gcc-14@sim", ["gcc-14 on sim", "clang-22 on cpu -> nothing"]),
        (
            "gcc-14@sim",
            "gcc-15@sim gcc-16@sim",
            ["gcc-14 on sim -> gcc-15 on sim", "gcc-14 on sim -> gcc-16 on sim"],
        ),
        (
            "gcc-14@cuda gcc-14@sim",
            "gcc-14@none gcc-14@sim:sm90",
            ["gcc-14 on cuda -> gcc-14 on none", "gcc-14 on sim -> gcc-14 on sim:sm90"],
        ),
    ],
)
def test_pairing(compared, old, new, pairs):
    comparison = compared(passing(old), passing(new))
    assert [pair.name for pair in comparison.pairs] == pairs
    is_warned = any("nothing to be compared with" in each for each in comparison.warnings)
    assert is_warned == ("nothing" in pairs[-1])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (passing("gcc-12@sim gcc-13@sim"), passing("gcc-14@sim gcc-15@sim"), "cannot tell which"),
        (passing("gcc-12@sim gcc-13@sim"), passing("clang-22@cpu"), "cannot tell which"),
        ([job("pass")], [job("pass", "other.c")], "no job in common"),
        ([job("pass")], [job("pass", opt="O2")], "no job in common.*at O0.*at O2"),
        ([job("pass")], [], "new.json: holds no results"),
        ([job("pass")], [job("crash"), job("pass")], "two results of the job area/a.c"),
    ],
)
def test_what_cannot_be_compared_is_refused(compared, old, new, message):
    with pytest.raises(UsageError, match=message):
        compared(old, new)


def test_choosing_sides(compared):
    both = passing("gcc-14@sim gcc-14@cuda gcc-15@sim gcc-15@cuda")
    (pair,) = compared(both, both, "gcc-14@cuda", "gcc-15@cuda").pairs
    assert pair.name == "gcc-14 on cuda -> gcc-15 on cuda"
    across = compared(both, both, "@sim", "@cuda")
    assert [pair.is_simulated_against_real for pair in across.pairs] == [True, True]
    for report in (as_text(across, False), as_markdown(across, False)):
        assert "simulated against real" in report
    with pytest.raises(UsageError, match=r"--new: .*did you mean 'gcc-15'"):
        compared(both, both, "gcc-14", "gcc15")


@pytest.mark.parametrize("top", [{"complete": False}, {"shard": {"number": 1, "count": 2}}])
def test_a_pass_that_a_partial_run_did_not_reach_is_lost(compared, top):
    comparison = compared([STEADY, job("pass"), job("crash", "b.c")], [STEADY], new_top=top)
    assert kinds(comparison) == ["lost-evidence", "vanished"]
    assert "new.json is" in comparison.warnings[0]


def test_silent_wrong_results_come_first(compared):
    old = [job("pass", "a.c"), job("rejected", "b.c"), job("pass", "c.c"), job("pass", "d.c")]
    new = [job("crash", "a.c"), job("wrong-result", "b.c"), job("wrong-result", "c.c")]
    comparison = compared(old, [*new, job("host-fallback", "d.c")])
    order = ["c.c", "b.c", "d.c", "a.c"]
    assert [change["test"] for change in json.loads(as_json(comparison))["changes"]] == order
    for report in (as_text(comparison, False), as_markdown(comparison, False)):
        assert sorted(order, key=report.index) == order


def test_the_environment_and_edited_tests_are_listed(compared):
    def top(driver, source, flags):
        return {
            "devices": {"sim": {"driver": driver, "attributes": {"profile": f"same\n{driver}"}}},
            "tests": {"area/a.c": {"source": source}},
            "parameters": {"results": source, "repeat": driver},
            "toolchains": {"gcc-14": {"settings": {"flags": flags}}},
        }

    tops = {"old_top": top("12.6", "old", []), "new_top": top("13.0", "new", ["-g", "a b"])}
    text = " ".join(as_text(compared([job("pass")], [job("crash")], **tops), False).split())
    for line in (
        "device.driver 12.6 -> 13.0",
        "device.attributes.profile 12.6 -> 13.0",
        "parameters.repeat 12.6 -> 13.0",
        "settings.flags (none) -> -g 'a b'",
        "the test's source has changed",
    ):
        assert line in text
    assert "parameters.results" not in text


@pytest.mark.parametrize(
    ("device", "uuid", "slow"), [("cuda", "A", ["slow.c"]), ("cuda", "B", None), ("sim", "A", None)]
)
def test_slowdowns_need_the_same_real_gpu(compared, device, uuid, slow):
    def run(**seconds):
        return [
            job("pass", f"{test}.c", f"gcc-14@{device}", steps=steps(times))
            for test, times in seconds.items()
        ]

    def steps(times):
        build = {"name": "build", "command": "", "directory": "", "status": 0, "seconds": 0}
        return [build, *(build | {"name": "run", "seconds": each} for each in times)]

    comparison = compared(
        run(slow=[1], tiny=[0.01], slightly=[10], once=[1], untimed=[1]),
        run(slow=[2.5], tiny=[0.3], slightly=[15], once=[9, 1], untimed=[]),
        old_top={"devices": {device: {"attributes": {"uuid": "A"}}}},
        new_top={"devices": {device: {"attributes": {"uuid": uuid}}}},
    )
    (pair,) = comparison.pairs
    assert (pair.slowdowns and [each.test for each in pair.slowdowns]) == slow
    assert ("1.00 s -> 2.50 s" in as_text(comparison, False)) == bool(slow)
    assert not comparison.failures()


def test_a_compilers_words_stay_text(compared):
    message = "a | b <img src=x> [c](d) \x1b[2J\nFailed: nothing"
    comparison = compared([job("pass")], [job("rejected", message=message)])
    text, markdown = as_text(comparison, False), as_markdown(comparison, False)
    assert "\x1b" not in text + markdown
    assert "\nFailed: nothing" not in text + markdown
    assert r"a \| b \<img src=x\> \[c\](d)" in markdown
    assert json.loads(as_json(comparison))["changes"][0]["new"]["message"] == message


def test_gcc_14_against_15_in_a_real_run(tmp_path):
    def run(*arguments):
        return run_offlit(tmp_path, "compare", FORMAT_1, *arguments)

    upgrade = run("--old", "gcc-14", "--new", "gcc-15", "--format", "json")
    document = json.loads(upgrade.stdout)
    assert (upgrade.returncode, document["failed"], document["counts"]["fix"]) == (0, False, 3)
    assert document["changes"][0]["test"] == "collapse/template_local.cpp"
    (pair,) = document["pairs"]
    assert {"what": "compiler.version", "old": "14.2.0", "new": "15.3.0"} in pair["environment"]
    assert pair["passing_areas"] == ["collapse", "device_io", "loop_transform"]

    downgrade = run("--old", "gcc-15", "--new", "gcc-14")
    assert downgrade.returncode == 1
    assert downgrade.stdout.endswith("Failed: regressions 3.\n")
    assert run(FORMAT_1, "--format", "markdown").returncode == 0
    for mistake, message in ([], "give a second file"), (["--old=@cpu", "--new=@cpu"], "itself"):
        refused = run(*mistake)
        assert refused.returncode == 2
        assert message in refused.stdout


def test_the_benchmark_runs(tmp_path):
    options = ("--results=200", "--times=1", "--rounds=1", f"--folder={tmp_path}")
    done = run_in(tmp_path, sys.executable, CHECKOUT / "benchmarks" / "large_results.py", *options)
    assert "the page has" in done.stdout
    assert not list(tmp_path.iterdir())
