"""`offlit report`: the command and its Markdown. The page is tested in test_report_page.py."""

import re

import pytest

from offlit.engine.project import names_below
from offlit.reports.matrix.clauses import clause_tables
from offlit.reports.matrix.markdown import markdown_page
from offlit.reports.matrix.matrix import arrange
from offlit.reports.matrix.vocabulary import VERDICTS, Tone
from offlit.results.read import read_results
from offlit.verdicts.kinds import BUILD_FAULTS, RUN_FAULTS, Verdict
from report_samples import (
    HOSTILE,
    markdown_tables,
    result,
    run_report,
    small_matrix,
    write_results,
)
from support import CHECKOUT

pytestmark = pytest.mark.pure


def markdown_of(*paths):
    return markdown_page(arrange([read_results(path) for path in paths]), "Title")


def counted(table, feature):
    (row,) = [row for row in table if row[0] == feature]
    return {name: int(n) for name, n in zip(table[0][1:], row[1:], strict=True) if n != "-"}


def test_every_verdict_has_a_colour_and_only_faults_have_a_faults():
    assert set(VERDICTS) == set(Verdict)
    accusing = (Tone.SILENT, Tone.RUN, Tone.BUILD)
    assert {v for v, (tone, _) in VERDICTS.items() if tone in accusing} == BUILD_FAULTS | RUN_FAULTS


def test_markdown_counts_features_and_answers_for_each_clause(tmp_path):
    text = markdown_of(small_matrix(tmp_path))
    toolchains, passes, clang, gcc_9, gcc_12, address, failures, allreduce = markdown_tables(text)
    assert "**No result here is from a real GPU.**" in text
    assert [row[:2] for row in toolchains[1:]] == [
        ["1", "clang-22 on cpu (CPU offload)"],
        ["2", "gcc-9 on sim (simulated)"],
        ["3", "gcc-12 on sim (simulated)"],
    ]
    assert toolchains[1][-1] == "5/9"
    assert (passes[0], passes[2]) == (["feature", "1", "2", "3"], ["loops", "3/4", "2/4", "2/5"])
    assert counted(clang, "(all)") == {"pass": 5, "error": 1, "skipped": 3}
    assert counted(gcc_9, "loops") == {"pass": 2, "rejected": 1, "skipped": 1, "unexpected": 1}
    assert counted(gcc_12, "loops") == {"pass": 2, "wrong-result": 1, "crash": 2, "unexpected": 1}
    assert address[1:] == [
        ["Fortran", "assumed shape", "use_device_ptr", "where judged: 2 of 3", "2, 3"],
        ["Fortran", "assumed shape", "use_device_addr", "no: fails on 1 of 3", "3"],
        ["Fortran", "c_ptr", "is_device_ptr", "not judged", "-"],
    ]
    assert failures[1:] == [["Fortran", "assumed shape", "use_device_addr", "rejected", "2"]]
    assert "### mpi: allreduce" in text
    assert allreduce[1] == ["C++", "array", "use_device_addr", "yes", "1, 2, 3"]


def test_a_clause_that_fails_at_one_level_does_not_work(tmp_path):
    test = "a/use_device_ptr_pointer.c"
    results = [result(test, "gcc", "crash", opt="O2"), result(test, "gcc", "pass")]
    *_, table, failures = markdown_tables(markdown_of(write_results(tmp_path / "r.json", results)))
    assert table[1][3:] == ["no: fails on 1 of 1", "-"]
    assert failures[1][3:] == ["O0 pass, O2 crash", "1"]


def test_the_clause_tables_hold_every_test_of_device_address(tmp_path):
    names = [
        name for name in names_below(CHECKOUT / "suites") if name.startswith("device_address/")
    ]
    path = write_results(tmp_path / "r.json", [result(name, "gcc", "built") for name in names])
    rows = clause_tables(arrange([read_results(path)]).rows)["device_address"]
    of_no_clause = [name for name in names if "/unmatched_pointer." in name]
    assert sorted([*(row.test for row in rows), *of_no_clause]) == sorted(names)
    assert len({(row.language, row.kind, row.clause) for row in rows}) == len(rows)


def test_devices_and_files_keep_their_own_columns(tmp_path):
    before = write_results(
        tmp_path / "old" / "r.json",
        [result("a/t.c", "gcc", "pass", "cuda"), result("a/t.c", "gcc", "built", "none:sm_80")],
    )
    after = write_results(
        tmp_path / "new" / "r.json", [result("a/t.c", "gcc", "crash", "cuda")], complete=False
    )
    text = markdown_of(before, after)
    assert [(row[1], row[-1]) for row in markdown_tables(text)[0][1:]] == [
        ("gcc on cuda (real GPU), old/r.json", "1/1"),
        ("gcc on cuda (real GPU), new/r.json", "0/1"),
        ("gcc on none:sm_80 (build only)", "0/1"),
    ]
    assert "**new/r.json is of a run that did not finish.**" in text
    assert "No result here" not in text


def test_names_stay_text_in_markdown(tmp_path):
    name = f"{HOSTILE}\n# \x1b[2J https://example.org"
    results = [result(f"{name}/use_device_ptr_{name.replace('/', '')}.c", name, "pass")]
    text = markdown_of(write_results(tmp_path / "r.json", results))
    unescaped = re.sub(r"\\.", "", text.replace("**No result here is from a real GPU.**", ""))
    assert not re.search(r"[<>\[\]`*&$\x1b]|://|\b_", unescaped)
    assert [{len(row) for row in table} for table in markdown_tables(text)] == [{5}, {2}, {5}]
    assert "window.hacked=1" in text


def test_a_report_in_the_earlier_layout_is_replaced(tmp_path):
    earlier = tmp_path / "report.md"
    earlier.write_text("# Old\n\n## Toolchains\n\n| column | version | device | run on |\n")
    for _ in range(2):
        assert run_report(small_matrix(tmp_path), "--markdown", earlier).returncode == 0
    assert "## Passes by feature" in earlier.read_text()


def test_both_forms_at_once_with_status_0_despite_faults(tmp_path):
    page = tmp_path / "new folder" / "my page.HTML"
    done = run_report(
        small_matrix(tmp_path), "--html", page, "--markdown", "-", "--title", "Nightly"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("# Nightly\n")
    assert "<title>Nightly</title>" in page.read_text()
    assert list(page.parent.iterdir()) == [page]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("small.json", "say what to write"),
        ("small.json cut.json --html kept.html", "cut.json: is truncated"),
        ("small.json ./small.json --html kept.html", "small.json: is named twice"),
        ("small.json --html kept.html --markdown kept.html", "kept.html is named for two outputs"),
        ("--html small.json cut.json", "small.json is not an HTML report"),
        ("small.json --html .", "is a folder"),
        ("small.json --html kept.html/page.html", "cannot write kept.html/page.html"),
    ],
)
def test_wrong_use_is_named_and_loses_nothing(tmp_path, arguments, message):
    (tmp_path / "cut.json").write_text(small_matrix(tmp_path).read_text()[:900])
    (tmp_path / "kept.html").write_text('<!DOCTYPE html><meta name="generator" content="offlit 0">')
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = run_report(*arguments.split(), cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
