// The panel that a cell opens: one test's jobs, or one feature's tests, in one column.

const MOST_LISTED_TESTS = 300;

function panelHeader(state, title, column, ...facts) {
  return element("header", {},
    element("h2", { id: "panel-title" }, title),
    stateLink(state, CLOSED_PANEL, { key: "close", class: "close" }, "Close"),
    column && element("p", {}, `${column.label} `, evidenceBadge(column), " ",
      span("minor", [`version ${column.version}`, ...facts].filter(Boolean).join(" · "))));
}

async function testPanel(report, state, row, column) {
  const jobs = byLevel(row.jobs.filter((job) => job.column === column));
  const level = state.get("level") ?? state.get("opt");
  const job = jobs.find((each) => each.opt === level) ??
    jobs.find((each) => each.isUnexpected) ?? worstJob(jobs);
  const tab = (each) => stateLink(state, { level: each.opt },
    { key: `level ${each.opt}`, "aria-current": each === job && "true" },
    `${each.opt} `, verdictBadge(each.verdict));
  return [
    panelHeader(state, row.test, column, row.language, row.openmp && `OpenMP ${row.openmp}`),
    element("nav", { "aria-label": "Optimisation levels" }, jobs.map(tab)),
    await jobEvidence(report, job).catch((error) =>
      element("p", { class: "caveat" }, `This result is damaged: ${error.message}`)),
  ];
}

function featurePanel(report, state, { columns, tests }, feature, column) {
  const index = columns.indexOf(column);
  const worstFirst = tests
    .filter((test) => test.row.feature === feature && test.cells[index]?.length)
    .map((test) => [worstJob(test.cells[index]), test.cells[index].some((j) => j.isUnexpected)])
    .sort(([a, aIsNews], [b, bIsNews]) => bIsNews - aIsNews || a.verdict.rank - b.verdict.rank);
  const item = ([job, isNews]) => element("li", {},
    verdictBadge(job.verdict), " ", isNews && [unexpectedBadge(), " "],
    stateLink(state, { feature: "", test: job.row.test }, {}, job.row.test),
    job.verdict.name !== "pass" && note(report.texts[job.reason] || report.texts[job.message]));
  const unlisted = worstFirst.length - MOST_LISTED_TESTS;
  return [
    panelHeader(state, feature, column, counted(worstFirst.length, "test")),
    element("ul", { class: "tests" }, worstFirst.slice(0, MOST_LISTED_TESTS).map(item)),
    unlisted > 0 && note(`And ${counted(unlisted, "more test")}; the matrix has them all.`),
  ];
}

// Null when no panel is asked for.
async function panelContent(report, state, selection) {
  const [test, feature] = [state.get("test"), state.get("feature")];
  if (!test && !feature) return null;
  const column = report.columns.find((each) => each.id === state.get("column"));
  const row = report.rowNamed.get(test);
  if (row?.jobs.some((job) => job.column === column)) return testPanel(report, state, row, column);
  if (column && !test) return featurePanel(report, state, selection, feature, column);
  return [panelHeader(state, test || feature), note("This report has no such result.")];
}
