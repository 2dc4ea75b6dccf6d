"""A site's baseline: how `offlit accept` writes it, and how lit reads it."""

import os
import pty
import select
import subprocess
import tomllib

import pytest

from made_up_runs import job, write_run
from offlit.base.errors import UsageError
from offlit.baseline.command import accept
from offlit.bugs.editor import ExpectationsFile
from offlit.bugs.expectations import hold_against, read_expectations
from offlit.verdicts.kinds import Finding, Verdict
from offlit_command import OFFLIT, run_offlit
from support import CLANG, TIME_LIMIT, make_target

pytestmark = pytest.mark.pure
TESTS = ["area/a.c", "area/b.c", "area/odd[1].c"]


def entry(verdict, tests="area/a.c", **keys):
    values = {"tests": tests, "verdict": verdict, "reason": "Why.", "evidence": "observed"} | keys
    return "[[expect]]\n" + "".join(f"{key} = {value!r}\n" for key, value in values.items())


class Site:
    def __init__(self, project, capsys):
        self.project, self.capsys = project, capsys
        self.baseline = project.root / "baseline.toml"
        self.output = ""
        for test in TESTS:
            project.write(f"suites/{test}", "")

    def ships(self, *entries):
        self.project.write("expected/gcc.toml", "".join(entries))

    def accept(self, *results, **top):
        run = write_run(self.project.root / "run.json", *results, **top)
        settled = accept(run, self.baseline, self.project.root, agreed=True, dry_run=False)
        self.output = "".join(self.capsys.readouterr())
        return settled

    def edit(self, old, new):
        assert old.encode() in self.baseline.read_bytes()
        self.baseline.write_bytes(self.baseline.read_bytes().replace(old.encode(), new.encode()))

    def entries(self, *keys):
        stored = tomllib.loads(self.baseline.read_text("utf-8-sig")).get("expect", [])
        return [tuple(each.get(key) for key in keys) for each in stored]

    def outcome(self, verdict, *entries):
        self.baseline.write_text("".join(entries))
        expectations = read_expectations(self.project.root / "expected", TESTS, self.baseline)
        applicable = [e for e in expectations if e.applies("area/a.c", make_target(), "O0")]
        return hold_against(Finding(Verdict(verdict), ""), applicable)[0]


@pytest.fixture
def site(project, capsys):
    return Site(project, capsys)


@pytest.mark.parametrize(
    ("baseline", "verdict", "outcome"),
    [
        (["pass"], "pass", "ok"),
        (["pass"], "crash", "unexpected-failure"),
        (["pass"], "error", "unexpected-failure"),
        (["pass"], "unproven", "unexpected-pass"),
        (["hang"], "hang", "expected-failure"),
        (["hang"], "crash", "unexpected-failure"),
        (["hang"], "pass", "unexpected-pass"),
        (["hang", "pass"], "pass", "ok"),
        (["pass", "hang"], "hang", "expected-failure"),
        ([], "crash", "expected-failure"),
    ],
)
def test_the_baselines_last_entry_replaces_a_shipped_crash(site, baseline, verdict, outcome):
    site.ships(entry("crash"))
    assert site.outcome(verdict, *(entry(each, family="gcc") for each in baseline)) == outcome


@pytest.mark.parametrize(
    ("matching", "other"),
    [
        ({"toolchain": "tool*"}, {"toolchain": "gcc-14"}),
        ({"family": "gcc"}, {"family": "llvm"}),
        ({"family": "gcc", "device": "cuda"}, {"family": "gcc", "device": "cuda:1"}),
        ({"family": "gcc"}, {"family": "gcc", "tests": "renamed.c"}),
    ],
)
def test_selectors_of_a_baseline(site, matching, other):
    assert site.outcome("crash", entry("crash", **matching)) == "expected-failure"
    assert site.outcome("crash", entry("crash", **other)) == "unexpected-failure"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((entry(v, family="gcc"), "3: unknown verdict") for v in ("error", "unproven", "skipped")),
        (entry("built", family="gcc"), "3: 'built' can be expected only with device"),
        (entry("crash"), "1: an entry of a baseline needs the key 'toolchain' or 'family'"),
        (entry("crash", family="gnu"), "6: unknown family 'gnu'"),
        ("format = 2\n[later]\n", "1: the baseline has format 2"),
    ],
)
def test_mistakes_in_a_baseline(site, text, message):
    with pytest.raises(UsageError, match=f"baseline.toml:{message}"):
        site.outcome("pass", text)
    with pytest.raises(UsageError, match=f"baseline.toml:{message}"):
        site.accept(job("crash"))
    assert site.baseline.read_text() == text


@pytest.mark.parametrize("shipped", ["", entry("rejected"), entry("crash")])
def test_any_verdict_can_follow_any_other(site, shipped):
    site.ships(shipped)
    verdicts = ["pass", "crash", "hang", "flaky", "rejected", "ignored"]
    for first in verdicts:
        for verdict in (each for second in verdicts for each in (first, second)):
            assert site.accept(job(verdict), job(first, opt="O2"))
        assert site.accept(job(verdict), job(first, opt="O2"))
        assert "Nothing to change" in site.output
    assert len(site.entries()) <= 2


def test_only_news_is_written_and_it_is_narrow(site):
    site.ships(entry("crash"), entry("hang", "area/b.c"))
    refusal = job("rejected", "area/odd[1].c", message="/src/odd[1].c:3:9: error: no such clause")
    assert site.accept(job("crash"), job("pass", "area/b.c"), refusal, refusal | {"opt": "O2"})
    assert site.entries("tests", "verdict", "toolchain", "device", "opt", "message") == [
        (["area/b.c"], "pass", "gcc-14", "sim:default", ["O0"], None),
        (
            ["area/odd[[]1].c"],
            "rejected",
            "gcc-14",
            "sim:default",
            ["O0", "O2"],
            "error: no such clause",
        ),
    ]


def test_devices_that_disagree_get_their_own_entries(site):
    run = [job("crash", on="gcc-14@cuda"), job("pass", on="gcc-14@cuda:1"), job("hang")]
    run.append(job("pass", on="gcc-14@sim:sm90"))
    targets = [{"toolchain": "gcc-14", "device": d, "arch": "sm_80"} for d in ("cuda", "cuda:1")]
    assert site.accept(*run, targets=targets)
    assert site.entries("device", "arch", "verdict") == [
        ("cuda", "sm_80", "crash"),
        ("cuda:1", "sm_80", "pass"),
        ("sim:default", None, "hang"),
    ]
    assert site.accept(*run, targets=targets)
    assert "Nothing to change" in site.output


def test_a_race_gathers_its_verdicts(site):
    site.accept(job("flaky", runs=["pass", "crash", "unproven"]))
    site.accept(job("hang"))
    site.accept(job("pass"))
    assert site.entries("verdict") == [(["pass", "crash", "hang", "flaky"],)]
    assert "Stale" not in site.output


@pytest.mark.parametrize("verdict", ["error", "unproven", "built"])
def test_errors_and_lost_evidence_are_never_accepted(site, verdict):
    site.ships(entry("rejected"))
    site.accept(job("ignored", "area/b.c"))
    before = site.baseline.read_text()
    assert not site.accept(job(verdict), job(verdict, "area/b.c"))
    assert "Cannot be accepted, and will still fail (2)" in site.output
    assert site.baseline.read_text() == before


def test_a_build_only_site_accepts_that_a_test_now_builds(site):
    site.ships(entry("rejected"))
    assert site.accept(job("built", on="gcc-14@none:sm_80"))
    assert site.entries("verdict", "device") == [("built", "none")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_and_reasons_are_kept(site, newline):
    site.accept(job("rejected", message="error: the first cause"), job("crash", "area/b.c"))
    site.edit("[[expect]]", "# See our ticket.\n[[expect]]")
    site.edit('"rejected"', '"rejected"  # since May')
    site.edit('"error: the first cause"', '"error: the first cause"  # from the log')
    site.edit('reason = "Not examined.', 'reason = "Our own words.')
    site.edit("# This site", "\ufeff# This site")
    site.edit("\n", newline)
    site.baseline.chmod(0o664)
    assert site.accept(job("hang"), job("pass", "area/b.c"))
    ((verdict, message, reason),) = site.entries("verdict", "message", "reason")
    assert (verdict, message, reason[:14]) == ("hang", None, "Our own words.")
    text = site.baseline.read_bytes().decode()
    counts = [text.count(words) for words in ("our ticket", "Our own", "since May", "from the log")]
    assert counts == [2, 2, 1, 1]
    assert "# Retired by offlit accept: the verdict is now pass." in text
    assert text[0] == "\ufeff"
    assert text.count("\n") == text.count(newline)
    assert site.baseline.stat().st_mode & 0o777 == 0o664


def test_an_entry_that_nobody_touched_goes_with_its_fault(site):
    site.accept(job("crash"), job("crash", opt="O2"), job("hang", "area/b.c"))
    site.accept(job("pass"), complete=False)
    assert site.entries("verdict", "opt") == [("crash", ["O2"]), ("hang", ["O0"])]
    assert "did not finish" in site.output
    site.accept(job("pass", opt="O2"))
    assert "crash" not in site.baseline.read_text()
    assert "crash for area/a.c gcc-14: now passes" in site.output


def test_stale_entries_are_listed_and_wide_ones_left_alone(site):
    site.ships(entry("hang", "area/b.c"), entry("hang", "gone.c"), entry("hang", compiler="12"))
    wide = entry("crash", "area/*", family="gcc", opt="O2")
    wide += entry("crash", "renamed.c", family="gcc") + entry("crash", toolchain="gcc-9")
    wide += entry("pass", family="gcc", opt="O0")
    site.baseline.write_text(wide)
    run = [job("pass"), job("pass", "area/b.c"), job("pass", opt="O2")]
    assert site.accept(*run, job("crash", "area/b.c", opt="O2"))
    assert site.baseline.read_text().startswith(wide)
    stale = site.output.partition("Stale expectations (6):\n")[2].split("\n\n")[0].split("\n")
    for line, start in zip(
        stale,
        [
            "expected/gcc.toml:1: expects hang, but 1 of its 2 jobs now pass: area/b.c gcc-14",
            "expected/gcc.toml:6: 'gone.c' matches no test",
            "baseline.toml:1: expects crash, but 1 of its 2 jobs now pass",
            "baseline.toml:8: 'renamed.c' matches no test",
            "baseline.toml:14: matches no job of this run",
            "baseline.toml:20: this run does not need it",
        ],
        strict=True,
    ):
        assert line.strip().startswith(start)


def test_results_of_another_suite_are_refused(site):
    with pytest.raises(UsageError, match=r"such as other\.c; --project names another"):
        site.accept(job("crash", "other.c"))
    assert site.accept(job("crash", "other.c"), job("crash"))
    assert "left out 1 of the run's tests" in site.output


@pytest.mark.parametrize(("answer", "status"), [(b"y\n", 0), (b"\n", 1)])
def test_a_terminal_is_asked(site, answer, status):
    run = write_run(site.project.root / "run.json", job("crash"))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    done = subprocess.run(
        [*OFFLIT, "accept", run],
        cwd=site.project.root,
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        timeout=TIME_LIMIT,
    )
    shown = b""
    while b"[y/N]" not in shown and select.select([keyboard], [], [], 10)[0]:
        shown += os.read(keyboard, 4096)
    os.close(keyboard)
    os.close(terminal)
    assert shown.index(b'+verdict = "crash"') < shown.index(b"[y/N]")
    assert (done.returncode, site.baseline.exists()) == (status, status == 0)


@pytest.mark.compiles
def test_from_a_red_run_to_a_green_one(project):
    project.add("right.c")
    project.add("lost_copy.c")
    project.expect("llvm", "right.c", "crash")
    assert project.lit(*CLANG).status == 1
    baseline = project.root / "our site" / "Known.TOML"
    command = ("accept", "results.json", "--baseline", baseline)
    unasked = run_offlit(project.root, *command)
    assert (unasked.returncode, baseline.exists()) == (1, False)
    assert '+verdict = "wrong-result"' in unasked.stdout
    assert run_offlit(project.root, *command, "--yes").returncode == 0
    green = project.lit(*CLANG, f"-Dbaseline={baseline}")
    assert (green.status, green["right.c"]["outcome"]) == (0, "ok")
    assert green["lost_copy.c"]["expectation"]["origin"] == "Known.TOML:5"
    assert project.offlit("run", "suites", *CLANG, "--baseline", baseline).status == 0


def test_appending_keeps_every_byte_and_a_link(tmp_path):
    before = "# Ours.\n[[ expect ]]\nreason = '''\n[[other]]\n# text'''\n\n# no line end"
    (tmp_path / "real.toml").write_text(before)
    (tmp_path / "link.toml").symlink_to("real.toml")
    file = ExpectationsFile(tmp_path / "link.toml")
    file.append({"tests": ["a.c"], "reason": 'a "b"\n\\ \x1b'})
    file.save()
    after = (tmp_path / "real.toml").read_text()
    assert after.startswith(before)
    assert tomllib.loads(after)["expect"][1] == {"tests": ["a.c"], "reason": 'a "b"\n\\ \\x1b'}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.toml", "real.toml"]


def test_a_removed_entry_leaves_the_comments_of_the_next(tmp_path):
    path = tmp_path / "baseline.toml"
    first = "  [[expect]]\n  reason = '''\n# no comment'''\n\n"
    second = "  # Ticket 7.\n  [[expect]]  # Ours.\n  opt = ['O0']\n\n# The end.\n"
    path.write_text(f"format = 1 # Stays.\n{first}{second}")
    file = ExpectationsFile(path)
    assert [file.has_comments(number) for number in (0, 1)] == [False, True]
    file.remove(0)
    assert file.text() == f"format = 1 # Stays.\n{second}"


def test_a_file_that_cannot_be_edited_safely_is_left_alone(tmp_path):
    path = tmp_path / "baseline.toml"
    path.write_text("expect = [{ reason = 'inline' }]\n")
    with pytest.raises(UsageError, match=r"must start with \[\[expect\]\]"):
        ExpectationsFile(path)
    path.write_text("[[expect]]\n[other]\n")
    with pytest.raises(UsageError, match=r"must end with its \[\[expect\]\] entries"):
        ExpectationsFile(path)
    path.write_text("")
    file = ExpectationsFile(path)
    file.append({"reason": "new"})
    path.write_text("# Edited while the question was open.\n")
    with pytest.raises(UsageError, match="has changed meanwhile"):
        file.save()
    assert path.read_text().startswith("# Edited")
