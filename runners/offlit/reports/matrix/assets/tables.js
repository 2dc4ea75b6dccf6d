// The feature matrix and the clause tables. Long ones are drawn a page at a time.

const CELLS_PER_PAGE = 1600;
const FEWEST_ROWS_PER_PAGE = 10;

function paginate(state, items, columns) {
  const size = Math.max(FEWEST_ROWS_PER_PAGE, Math.floor(CELLS_PER_PAGE / (columns + 1)));
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(pages, Math.max(1, parseInt(state.get("page")) || 1));
  const turn = (to, text) =>
    stateLink(state, { page: String(to), ...CLOSED_PANEL }, { key: text }, text);
  const links = pages > 1 && [
    page > 1 && turn(page - 1, "Previous"),
    element("span", {}, `Page ${page} of ${number(pages)}`),
    page < pages && turn(page + 1, "Next"),
  ];
  return { items: items.slice((page - 1) * size, page * size), links };
}

function matrixTable(label, headings, columns, ...body) {
  const own = headings.map((text) => element("th", { scope: "col" }, text));
  return element("table", { class: "matrix", "aria-label": label },
    element("thead", {}, element("tr", {}, own, columns.map(columnHeading))), body);
}

function legend(report) {
  const entries = report.verdicts.filter((verdict) => report.verdictsSeen.has(verdict));
  const entry = (badge, meaning) => element("li", {}, badge, " ", meaning);
  return element("ul", { class: "legend", "aria-label": "Legend" },
    entries.map((verdict) => entry(verdictBadge(verdict), verdict.meaning)),
    entry(unexpectedBadge(), "not what the run's expectations record"));
}

const jobsIn = (tests, index) => tests.flatMap((test) => test.cells[index]);

// Counts cover only the tests that the filters leave, so say when those are not all.
function testCount(shown, all) {
  return (shown < all ? `${number(shown)} of ` : "") + counted(all, "test");
}

function featureRow(report, state, columns, { name, tests, isOpen, toggle }) {
  const attributes = { key: `fold ${name}`, class: "fold", "aria-expanded": String(isOpen) };
  return element("tr", { class: "feature" },
    element("th", { scope: "row" }, stateLink(state, toggle, attributes,
      element("strong", {}, name), " ",
      span("line minor", testCount(tests.length, report.features.get(name).length)))),
    columns.map((_, index) => featureCell(report, state, name, jobsIn(tests, index))));
}

function testRow(report, state, { row, cells }) {
  const name = row.test.slice(row.test.lastIndexOf("/") + 1) || row.test;
  return element("tr", { class: "test" },
    element("th", { scope: "row", title: row.purpose || null }, name),
    cells.map((jobs) => testCell(report, state, jobs)));
}

function totalRow(report, { columns, tests }) {
  const total = (jobs) => jobs.length
    ? element("td", {}, element("div", { class: "cell counts" }, countsOf(report, jobs)))
    : emptyCell();
  return element("tr", { class: "total" },
    element("th", { scope: "row" }, element("strong", {}, "All features"), " ",
      span("line minor", testCount(tests.length, report.rows.length))),
    columns.map((_, index) => total(jobsIn(tests, index))));
}

function foldedFeatures(state, tests) {
  const groups = groupBy(tests, (test) => test.row.feature);
  const isNarrowed = TEST_FILTERS.some((key) => state.get(key)) || groups.size === 1;
  const openByDefault = state.has("expand") ? state.get("expand") === "all" : isNarrowed;
  const key = openByDefault ? "closed" : "open";
  const exceptions = state.getAll(key);
  return [...groups].map(([name, members]) => ({
    name,
    tests: members,
    isOpen: openByDefault !== exceptions.includes(name),
    toggle: { [key]: toggled(exceptions, name), ...CLOSED_PANEL },
  }));
}

function featureView(report, state, selection) {
  const { columns, tests } = selection;
  const features = foldedFeatures(state, tests);
  const lines = features.flatMap((feature) =>
    [{ feature }, ...(feature.isOpen ? feature.tests.map((test) => ({ feature, test })) : [])]);
  const page = paginate(state, lines, columns.length);
  // A page that begins within a feature repeats its heading.
  const bodies = [...groupBy(page.items, (line) => line.feature)].map(([feature, members]) =>
    element("tbody", {}, featureRow(report, state, columns, feature),
      members.map((line) => line.test && testRow(report, state, line.test))));
  const allOpen = features.every((feature) => feature.isOpen);
  const unfold = { ...FOLDING, ...CLOSED_PANEL, expand: allOpen ? "none" : "all" };
  return {
    count: tests.length,
    actions: [
      page.links,
      stateLink(state, unfold, { key: "expand" }, allOpen ? "Collapse all" : "Expand all"),
    ],
    content: [
      matrixTable("Feature by toolchain", ["Feature"], columns, bodies,
        features.length > 1 && element("tfoot", {}, totalRow(report, selection))),
      note("Counts are of jobs: a test at an optimisation level."),
      legend(report),
    ],
  };
}

function clauseRows(report, state, entries) {
  const { language, kind } = entries[0];
  const kindHeading = element("th", { scope: "rowgroup", rowspan: entries.length },
    element("strong", {}, kind), " ", span("minor", language));
  return element("tbody", {}, entries.map(({ clause, test }, index) =>
    element("tr", { class: "clause" },
      index === 0 && kindHeading,
      element("th", { scope: "row", title: test.row.purpose || null }, element("code", {}, clause)),
      element("td", { class: "answer" }, portability(test.cells)),
      test.cells.map((jobs) => testCell(report, state, jobs)))));
}

function clauseView(report, state, { columns, tests }) {
  const selected = new Map(tests.map((test) => [test.row.test, test]));
  const entries = report.clauses.flatMap(([title, rows]) =>
    rows.map((row) => ({ ...row, title, test: selected.get(row.test) })).filter((e) => e.test));
  const page = paginate(state, entries, columns.length);
  const headings = ["Kind of variable", "Clause", "Works everywhere"];
  const tables = [...groupBy(page.items, (entry) => entry.title)].map(([title, members]) => {
    const kinds = groupBy(members, (entry) => `${entry.language} ${entry.kind}`);
    const bodies = [...kinds.values()].map((group) => clauseRows(report, state, group));
    return [element("h2", {}, title), matrixTable(title, headings, columns, bodies)];
  });
  return {
    count: entries.length,
    actions: page.links,
    content: [
      tables,
      note("A spelling that works may still be deprecated; the test's opening comment says so."),
      legend(report),
    ],
  };
}
