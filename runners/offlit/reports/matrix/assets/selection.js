// Which columns and tests the filters leave.

const NO_VERSION = "none";

const hasFault = (cell) => cell.some((job) => job.verdict.isFault);
const passes = (cell) => cell.length > 0 && cell.every((job) => job.verdict.name === "pass");
const worstJob = (cell) => cell.reduce((a, b) => (b.verdict.rank < a.verdict.rank ? b : a));

// Each takes a test's cells; a cell is the jobs of one column.
const SHOW = new Map([
  ["unexpected", ["unexpected", (cells) => cells.some((c) => c.some((job) => job.isUnexpected))]],
  ["failing", ["fails somewhere", (cells) => cells.some(hasFault)]],
  ["differing", ["toolchains differ", judgedDifferently]],
  ["passing", ["passes everywhere", (cells) => cells.every(passes)]],
]);

function judgedDifferently(cells) {
  const judged = cells.filter((cell) => passes(cell) || hasFault(cell));
  return new Set(judged.map((cell) => worstJob(cell).verdict)).size > 1;
}

// `name` is a toolchain or one column. Without a pass elsewhere, the test itself is in doubt.
function failsAlone(cells, columns, name) {
  const isNamed = (index) => columns[index].toolchain === name || columns[index].id === name;
  const others = cells.filter((_, index) => !isNamed(index));
  return cells.some((cell, index) => isNamed(index) && hasFault(cell)) &&
    !others.some(hasFault) && others.some(passes);
}

// Every word must occur somewhere in the row.
function searcher(report, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return () => true;
  report.lowerTexts ??= report.texts.map((text) => text.toLowerCase());
  const matchers = words.map((word) => {
    const found = report.lowerTexts.map((text) => text.includes(word));
    const inJob = (job) => found[job.message] || found[job.reason] || job.verdict.name === word;
    return (own, cells) => own.includes(word) || cells.some((cell) => cell.some(inJob));
  });
  return (row, cells) => {
    const own = `${row.test} ${row.purpose}`.toLowerCase();
    return matchers.every((matches) => matches(own, cells));
  };
}

function select(report, state) {
  const allows = (key) => {
    const wanted = state.get(key);
    return (value) => !wanted || wanted === value;
  };
  const [device, language, openmp, opt] = ["device", "language", "openmp", "opt"].map(allows);
  const hidden = state.getAll("hide");
  const columns = report.columns.filter((c) => device(c.device) && !hidden.includes(c.toolchain));
  const places = new Map(columns.map((column, index) => [column, index]));
  const [only, verdict] = [state.get("only"), state.get("verdict")];
  const isShown = SHOW.get(state.get("show"))?.[1] ?? (() => true);
  const matchesSearch = searcher(report, state.get("q") ?? "");

  const tests = [];
  for (const row of report.rows) {
    if (!language(row.language) || !openmp(row.openmp || NO_VERSION)) continue;
    const jobs = row.jobs.filter((job) => places.has(job.column) && opt(job.opt));
    if (!jobs.length || (verdict && !jobs.some((job) => job.verdict.name === verdict))) continue;
    const cells = columns.map(() => []);
    for (const job of jobs) cells[places.get(job.column)].push(job);
    if (isShown(cells) && (!only || failsAlone(cells, columns, only)) && matchesSearch(row, cells)) {
      tests.push({ row, cells });
    }
  }
  return { columns, tests };
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
