"""The page of `offlit report`, used in headless Chromium as a person would use it."""

import json
import sys
from urllib.parse import urlencode

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from offlit.reports.matrix.matrix import arrange
from offlit.reports.matrix.page import html_page
from offlit.results.read import read_results
from report_samples import (
    HOSTILE,
    markdown_tables,
    result,
    run_report,
    small_matrix,
    write_results,
)
from support import CHECKOUT, SIM, TIME_LIMIT

sys.path.append(str(CHECKOUT / "tools"))

from chromium import chromium, open_report, set_screen, wait_until_drawn

# The lowest ratio of text to its background, as WCAG 2 defines it.
LOWEST_CONTRAST = """
const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
  .map((v) => (v / 255 <= 0.04045 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4))
  .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0) + 0.05;
const background = (node) => {
  const colour = getComputedStyle(node).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? background(node.parentElement) : colour;
};
return Math.min(...[...document.querySelectorAll("#page *, #panel *")].map((node) => {
  const ratio = luminance(getComputedStyle(node).color) / luminance(background(node));
  return node.textContent ? Math.max(ratio, 1 / ratio) : Infinity;
}));
"""


class Page:
    def __init__(self, browser, folder):
        self.browser = browser
        self.path = folder / "the report #1.html"

    def write(self, *results, title="Title"):
        self.path.write_text(html_page(arrange([read_results(path) for path in results]), title))
        return self

    def open(self, **state):
        open_report(self.browser, self.path, urlencode(state))
        return self

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        """As they are shown, with their white space folded."""
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.innerText)"
        return [" ".join(text.split()) for text in self.browser.execute_script(script, selector)]

    def tests(self):
        return self.texts("tr.test th")

    def panel(self):
        return self.find("#panel").get_attribute("textContent")

    def click(self, selector):
        self.find(selector).click()
        wait_until_drawn(self.browser)

    def click_cell(self, column, kind, name):
        key = json.dumps([column, kind, name], separators=(",", ":"))
        self.click(f"[data-key='{key}']")

    def choose(self, menu, text):
        Select(self.find(f"[name={menu}]")).select_by_visible_text(text)
        wait_until_drawn(self.browser)

    def press(self, *keys):
        """Returns what then has the focus."""
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)
            wait_until_drawn(self.browser)
        return self.browser.switch_to.active_element

    def wait(self, condition):
        WebDriverWait(self.browser, TIME_LIMIT, poll_frequency=0.02).until(lambda _: condition())

    def complaints(self):
        return [entry["message"] for entry in self.browser.get_log("browser")]

    def requests(self):
        events = [json.loads(e["message"])["message"] for e in self.browser.get_log("performance")]
        sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        ours = [each for each in sent if each["documentURL"].startswith("file:")]
        return {each["request"]["url"] for each in ours} - {"data:,"}


@pytest.fixture(scope="module")
def browser():
    with chromium() as session:
        yield session


@pytest.fixture
def page(browser, tmp_path):
    """No test may leave an error or a broken policy on the console, or ask for a second file."""
    set_screen(browser, 1500, 900)
    page = Page(browser, tmp_path)
    yield page
    complaints, requests = page.complaints(), page.requests()
    assert complaints == []
    assert requests == {page.path.as_uri()}


@pytest.fixture
def small(page, tmp_path):
    return page.write(small_matrix(tmp_path))


def test_a_real_run_shows_source_commands_diagnostics_and_values(page, project):
    project.add("maps/lost_copy.c", "lost_copy.c")
    refusal = "#ifdef _OPENMP\n#error <img src=x onerror=alert(1)></script>\n#endif\n"
    project.add("maps/refused.c", "right.c", refusal)
    project.expect("gcc", "maps/refused.c", "rejected")
    project.lit(*SIM)
    assert run_report(project.root / "results.json", "--html", page.path).returncode == 0

    page.open()
    assert page.texts("tr.test td") == ["wrong-result unexpected", "rejected"]
    page.click_cell("gcc-12/sim", "test", "maps/lost_copy.c")
    assert page.texts(".differences mark") == ["20", "2", "30", "40", "3", "4"]
    assert page.texts(".listing .directive") == ["#pragma omp target map(to : values)"]
    for words in ("Simulated, not a GPU's", "-foffload=nvptx-none", "diff expected.txt", "_omp_fn"):
        assert words in page.panel()

    page.click_cell("gcc-12/sim", "test", "maps/refused.c")
    assert "error: #error <img src=x onerror=alert(1)></script>" in page.texts("#panel pre")[0]
    assert page.texts(".listing mark") == [refusal.splitlines()[1]]
    assert "Known faultPlanted." in page.panel()
    assert "Simulated, not" not in page.panel()

    page.click("#views a:last-child")
    assert page.texts(".run-file td")[:4] == ["gcc-12", "12.2.0", "12.2.0", "sim simulated"]
    page.click("summary")
    page.wait(lambda: "Free Software Foundation" in page.find("details").text)


def test_the_matrix_says_in_words_what_it_shows_in_colour(small):
    small.open()
    assert small.texts("#caveats") == ["No result here is from a real GPU."]
    assert small.texts("th.column .evidence") == ["CPU offload", "simulated", "simulated"]
    assert small.tests() == []
    assert small.texts("tbody:nth-of-type(2) td")[2] == (
        "2/5 pass 1 wrong-result 2 crash 1 unexpected"
    )
    small.click("[data-key='fold loops']")
    assert small.texts("tr.test")[2] == "gcc_12_alone.cpp pass pass O0 wrong-result O2 pass"
    small.click_cell("gcc-12/sim", "feature", "loops")
    assert small.texts("#panel li a")[:2] == ["loops/both_gccs.cpp", "loops/gcc_12_alone.cpp"]
    small.click("#panel li a")
    assert "an Illegal address" in small.panel()


def test_each_filter_leaves_its_tests(small):
    small.open()
    for menu, choice, tests in [
        ("only", "gcc-12", ["gcc_12_alone.cpp"]),
        ("only", "clang-22", []),
        ("show", "unexpected", ["both_gccs.cpp", "everywhere.c"]),
        ("verdict", "crash", ["both_gccs.cpp", "nobody_confirms.f90"]),
        ("openmp", "4.5", ["everywhere.c"]),
        ("opt", "O2", ["gcc_12_alone.cpp"]),
    ]:
        small.choose(menu, choice)
        assert small.tests() == tests, choice
        small.click("#actions a:last-child")
        assert small.texts("#status") == ["9 tests"]
    for state, count in [
        ({"language": "Fortran"}, 4),
        ({"show": "failing"}, 4),
        ({"show": "differing"}, 3),
        ({"show": "passing"}, 3),
        ({"show": "passing", "device": "sim"}, 4),
        ({"show": "failing", "language": "C++"}, 2),
    ]:
        assert small.open(**state).texts("#status") == [f"{count} of 9 tests"], state

    small.open(only="gcc-12").click("[value=gcc-9][type=checkbox]")
    assert small.texts("th.column strong") == ["clang-22", "gcc-12"]
    assert small.tests() == ["both_gccs.cpp", "gcc_12_alone.cpp"]
    assert small.texts("tr.feature th") == ["loops 2 of 4 tests"]


def test_search_reads_names_purposes_and_messages(small):
    assert small.open(q="rule3").tests() == ["nobody_confirms.f90"]
    assert small.open(q="keyword").tests() == []
    small.open().press("/").send_keys("illegal LOOPS")
    small.wait(lambda: small.browser.current_url.endswith("#q=illegal+LOOPS"))
    wait_until_drawn(small.browser)
    assert small.tests() == ["both_gccs.cpp"]


def test_a_view_survives_reloading_and_going_back(small):
    small.open().choose("show", "fails somewhere")
    small.click_cell("gcc-12/sim", "test", "loops/gcc_12_alone.cpp")
    assert small.texts(".outcome strong") == ["wrong-result"]
    small.click("[data-key='level O2']")
    small.browser.refresh()
    wait_until_drawn(small.browser)
    assert small.texts(".outcome strong") == ["pass"]
    assert small.find("[name=show]").get_attribute("value") == "failing"
    small.browser.back()
    wait_until_drawn(small.browser)
    assert small.texts(".outcome strong") == ["wrong-result"]


def test_a_link_made_for_another_report_says_what_is_missing(small):
    small.open(view="constructor", page="x", language="Ada", test="gone.c", column="icx/intel")
    assert small.find("[name=language]").get_attribute("value") == "Ada"
    assert small.texts("#content") == ["No test matches."]
    assert "no such result" in small.panel()


def test_the_keyboard_reaches_and_leaves_a_cell(small):
    small.open(only="gcc-12").find("#actions a:last-child").send_keys(Keys.TAB)
    assert small.press(Keys.RIGHT, Keys.DOWN, Keys.LEFT, Keys.DOWN).text == "pass"
    cell = small.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT)
    assert small.press(Keys.ENTER) == small.find("#panel")
    assert small.texts(".outcome strong") == ["wrong-result"]
    assert small.press(Keys.ESCAPE) == cell
    assert not small.find("#panel").is_displayed()
    fold = small.press(Keys.UP, Keys.LEFT, Keys.LEFT, Keys.LEFT, Keys.ENTER)
    assert fold.get_attribute("aria-expanded") == "false"


def test_the_clause_table_agrees_with_markdown_and_follows_the_filters(small, tmp_path):
    tables = markdown_tables(run_report(tmp_path / "small.json", "--markdown", "-").stdout)
    rows = [row for table in tables if "works everywhere" in table[0] for row in table[1:]]
    small.open(view="clauses")
    assert small.texts("main h2") == ["address", "mpi: allreduce"]
    assert small.texts("[scope=rowgroup]") == [
        "assumed shape Fortran",
        "c_ptr Fortran",
        "array C++",
    ]
    cells = small.texts("tr.clause > :not([scope=rowgroup])")
    shown = [cells[start : start + 5] for start in range(0, len(cells), 5)]
    assert [row[2:] for row in rows] == [
        [clause, answer, ", ".join(str(n) for n, v in enumerate(verdicts, 1) if v == "pass") or "-"]
        for clause, answer, *verdicts in shown
    ]
    assert shown[1][2:] == ["skipped", "rejected", "pass"]
    small.choose("device", "sim")
    assert small.texts(".answer")[:2] == ["yes", "no: fails on 1 of 2"]


def test_one_toolchain_before_and_after_an_upgrade(page, tmp_path):
    files = [
        write_results(
            tmp_path / f"{name}.json",
            [result("a/t.c", "gcc", verdict, "cuda")],
            driver=driver,
            tests={"a/t.c": {"source": f"the source {name}"}},
        )
        for name, driver, verdict in (("before", "12.6", "pass"), ("after", "13.0", "crash"))
    ]
    page.write(*files).open().choose("only", "gcc on cuda, after.json")
    assert page.texts("th.column") == [
        "gcc unknown cuda real GPU before.json driver 12.6",
        "gcc unknown cuda real GPU after.json driver 13.0",
    ]
    assert page.texts("tr.test td") == ["pass", "crash"]
    for name in ("before", "after"):
        page.click_cell(f"gcc/cuda/{name}.json", "test", "a/t.c")
        assert page.texts(".listing") == [f"the source {name}"]
    assert "Simulated" not in page.panel()
    page.click("#panel button")
    page.wait(lambda: page.texts("#panel button") != ["Copy"])
    assert page.texts("#panel button") == ["Copied"]


def test_a_foreign_program_in_a_file_with_no_sources(page, tmp_path):
    results = [result("mine.F90", "gcc", "crash", opt="Ofast"), result("mine.F90", "old", "pass")]
    jobs = {"jobs": ["gcc sim Ofast"]}
    repro = {
        "conclusions": [jobs | {"place": "program", "statement": "A race.", "evidence": ["Seen."]}],
        "troubles": [jobs | {"id": "known", "title": "A known trouble", "cure": "A flag."}],
    }
    page.write(write_results(tmp_path / "r.json", results, repro=repro))
    page.open(openmp="none", language="Fortran").click_cell("gcc/sim", "test", "mine.F90")
    assert page.texts("tr.feature th") == ["(programs) 1 test"]
    assert page.texts("#views a") == ["Features", "Runs"]
    assert "does not hold the source" in page.panel()
    assert page.texts("#panel section")[1:3] == [
        "Where the fault lies A race. Seen.",
        "A known trouble A flag.",
    ]
    page.click_cell("old/sim", "test", "mine.F90")
    assert "A race." not in page.panel()


def test_no_results_are_not_shown_as_success(page, tmp_path):
    page.write(write_results(tmp_path / "r.json", [], complete=False)).open()
    assert page.texts("#caveats p") == [
        "r.json is of a run that did not finish.",
        "There are no results.",
    ]


def test_hostile_text_stays_text(page, tmp_path):
    test = f"__proto__/{HOSTILE}/use_device_ptr_{HOSTILE.replace('/', '')}.c"
    link = "javascript:window.hacked=1"
    step = {"name": HOSTILE, "command": HOSTILE, "directory": HOSTILE, "status": 1, "seconds": 1}
    row = {"line": 1, "expected": HOSTILE, "actual": None}
    counts = dict.fromkeys(("values", "lines", "expected_lines", "actual_lines"), 1)
    words = dict.fromkeys(("origin", "reason", "evidence"), HOSTILE)
    hostile = result(
        *(test, HOSTILE, "wrong-result", HOSTILE, HOSTILE),
        message=HOSTILE,
        details=f"{HOSTILE}\x1b[2J\0\u202e\udc80\u2028",
        differences=counts | {"first": [row]},
        expectation=words | {"verdicts": [HOSTILE], "link": link},
        kernels=[HOSTILE],
        steps=[step],
        reproduce=HOSTILE,
    )
    tests = {test: {"source": HOSTILE, "rule": HOSTILE, "reports": [link], "openmp": HOSTILE}}
    file = write_results(tmp_path / "<b>.json", [hostile], tests=tests, notices=[HOSTILE])
    page.write(file, title=HOSTILE)

    def assert_harmless():
        assert page.browser.execute_script("return window.hacked") is None
        assert page.texts("#page :is(img, script, b), #panel :is(img, script)") == []
        assert page.texts("a:not([href^='#'])") == []

    for view in ("clauses", "runs", ""):
        assert HOSTILE in page.open(view=view).texts("main")[0]
        assert_harmless()
    page.click("tr.test a")
    assert_harmless()
    assert page.browser.title == page.texts("h1")[0] == HOSTILE
    assert page.texts("#panel-title") == [test]
    assert page.texts(".listing") == page.texts(".differences code") == [HOSTILE]
    assert f"{HOSTILE}\\x1b[2J\\x00\\u202e\ufffd" in page.panel()
    assert link in page.panel()
    assert page.open(q=HOSTILE, only=HOSTILE * 2).texts("#content") == ["No test matches."]
    assert_harmless()


def test_the_policy_refuses_markup_and_requests(small, tmp_path):
    neighbour = tmp_path / "neighbour.js"
    neighbour.write_text("window.hacked = 1")
    broken_rules = small.open().browser.execute_async_script(
        """
        const [address, done] = arguments;
        const rules = [];
        addEventListener("securitypolicyviolation", (event) => {
          if (rules.push(event.effectiveDirective) === 2) done(rules.sort());
        });
        fetch(address).catch(() => {});
        try { document.body.innerHTML = "<b>markup</b>"; } catch {}
        """,
        neighbour.as_uri(),
    )
    assert broken_rules == ["connect-src", "require-trusted-types-for"]
    assert small.complaints()


def test_text_has_enough_contrast_in_light_and_dark(small):
    backgrounds = set()
    for scheme in ("light", "dark"):
        set_screen(small.browser, 1500, 900, scheme)
        small.open(expand="all", column="gcc-12/sim", test="loops/both_gccs.cpp")
        assert small.browser.execute_script(LOWEST_CONTRAST) >= 4.5, scheme
        backgrounds.add(small.find("body").value_of_css_property("background-color"))
    assert len(backgrounds) == 2


def test_50_000_results_are_drawn_a_page_at_a_time(page, tmp_path):
    results = [
        result(f"area{t % 5}/t{t:04}.c", f"gcc-{c}", "pass", details=f"job {t} of {c}.")
        for t in range(5000)
        for c in range(10)
    ]
    results[-1] |= {"verdict": "hang", "outcome": "unexpected-failure"}
    page.write(write_results(tmp_path / "r.json", results)).open(expand="all")
    assert page.texts("#summary") == ["50,000 results · 5,000 tests · 10 toolchains"]
    assert len(page.texts("td")) < 2000
    last = int(page.tests()[-1][1:5])
    page.click("[data-key=Next]")
    assert page.tests()[0] == f"t{last + 5:04}.c"
    assert page.texts("tr.feature th") == ["area0 1,000 tests"]
    page.choose("show", "unexpected")
    page.click_cell("gcc-9/sim", "test", "area4/t4999.c")
    assert "job 4999 of 9." in page.panel()


def test_a_page_that_was_cut_short_says_so(small):
    small.path.write_bytes(small.path.read_bytes()[:-200])
    small.browser.get(small.path.as_uri())
    small.wait(lambda: "the file is cut short" in small.texts("#status")[0])
    assert small.complaints()
