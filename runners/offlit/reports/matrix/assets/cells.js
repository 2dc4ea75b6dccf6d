// What one cell says. Every colour has its word beside it.

const verdictBadge = (verdict) => span(`badge ${verdict.tone}`, verdict.name);
const unexpectedBadge = (...count) => span("badge unexpected", count, "unexpected");
const emptyCell = () => element("td", { class: "empty" }, "not run");
const byLevel = (jobs) => [...jobs].sort((a, b) => naturalOrder(a.opt, b.opt));
const cellKey = (column, kind, name) => JSON.stringify([column, kind, name]);

function evidenceBadge(column) {
  return span(column.evidence === "real GPU" ? "evidence real" : "evidence", column.evidence);
}

function columnHeading(column) {
  const title = column.file.header.devices[column.device].description;
  return element("th", { scope: "col", class: "column", title },
    span("line", element("strong", {}, column.toolchain), " ", span("minor", column.version)),
    span("line", span("minor", column.device), " ", evidenceBadge(column)),
    column.run ? span("line minor", column.run) : null,
    column.run && column.driver ? span("line minor", `driver ${column.driver}`) : null);
}

// `kind` is "test" or "feature".
function cellLink(state, column, kind, name, attributes, ...children) {
  const changes = { ...CLOSED_PANEL, column: column.id, [kind]: name };
  const key = cellKey(column.id, kind, name);
  return element("td", {}, stateLink(state, changes, { key, ...attributes }, children));
}

function testCell(report, state, jobs) {
  if (!jobs.length) return emptyCell();
  const worst = worstJob(jobs);
  const words = jobs.every((job) => job.verdict === worst.verdict)
    ? span("line", worst.verdict.name)
    : byLevel(jobs).map((job) =>
      span(`line split ${job.verdict.tone}`, span("level", job.opt), " ", job.verdict.name));
  const attributes = { class: `cell ${worst.verdict.tone}`, title: report.texts[worst.message] };
  return cellLink(state, worst.column, "test", worst.row.test, attributes,
    words, jobs.some((job) => job.isUnexpected) && unexpectedBadge());
}

function countsOf(report, jobs) {
  const counts = report.verdicts.map(() => 0);
  for (const job of jobs) counts[job.verdict.rank]++;
  const present = report.verdicts.filter((verdict) => counts[verdict.rank]);
  const others = present.filter((verdict) => verdict.name !== "pass");
  const passing = jobs.length - others.reduce((sum, verdict) => sum + counts[verdict.rank], 0);
  const segment = (verdict) => {
    const node = span(verdict.tone);
    node.style.flexGrow = counts[verdict.rank];
    return node;
  };
  const surprises = jobs.filter((job) => job.isUnexpected).length;
  return [
    span("line", element("strong", {}, number(passing)), `/${number(jobs.length)} pass`),
    element("span", { class: "bar", "aria-hidden": "true" }, present.map(segment).reverse()),
    others.map((v) => span(`line count ${v.tone}`, `${number(counts[v.rank])} ${v.name}`)),
    surprises > 0 && unexpectedBadge(`${number(surprises)} `),
  ];
}

function featureCell(report, state, feature, jobs) {
  if (!jobs.length) return emptyCell();
  const attributes = { class: `cell counts${passes(jobs) ? " pass" : ""}` };
  return cellLink(state, jobs[0].column, "feature", feature, attributes, countsOf(report, jobs));
}

// markdown.py gives the same answers.
function portability(cells) {
  const failing = cells.filter(hasFault).length;
  if (failing) return span("count silent", `no: fails on ${failing} of ${cells.length}`);
  const passing = cells.filter(passes).length;
  if (passing === cells.length) return span("badge pass", "yes");
  if (!passing) return span("count unjudged", "not judged");
  return span("count pass", `where judged: ${passing} of ${cells.length}`);
}
