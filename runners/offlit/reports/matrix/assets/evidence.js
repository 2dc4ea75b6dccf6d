// The evidence of one job: its verdict, values, diagnostics, commands and source.

const MOST_NUMBERED_LINES = 5000;
const DIRECTIVE = /^\s*(#\s*pragma\s+omp|!\$omp)\b/i;
const VALUE = /([^\s=,;]+)/;

const section = (title, ...body) => element("section", {}, element("h3", {}, title), body);
const preformatted = (text) => element("pre", { tabindex: 0 }, text);
const commandText = (text) => element("pre", { class: "verbatim" }, text);

function copyButton(text, what) {
  const click = async ({ target }) => {
    const copying = navigator.clipboard?.writeText(text) ?? Promise.reject();
    fill(target, await copying.then(() => "Copied", () => "Not allowed here"));
  };
  return element("button", { type: "button", "aria-label": `Copy the ${what}`, click }, "Copy");
}

function verdictSection(job, result) {
  const { runs, seed } = result;
  // What happens before the run is the real compiler's doing, on any device.
  const isSimulated = job.column.evidence === "simulated" &&
    job.verdict.tone !== "build" && job.verdict.name !== "skipped";
  return element("section", { class: `outcome ${job.verdict.tone}` },
    element("p", {}, element("strong", {}, job.verdict.name), `: ${job.verdict.meaning} `,
      job.isUnexpected && unexpectedBadge()),
    result.message ? element("p", { class: "verbatim" }, result.message) : null,
    runs.length > 1 && element("p", {}, `${runs.length} runs: `,
      [...groupBy(runs, String)].map(([name, same]) => `${same.length} ${name}`).join(", ")),
    isSimulated && element("p", {}, "Simulated, not a GPU's result.",
      Number.isSafeInteger(seed) && ` Seed ${seed} replays this schedule.`));
}

function expectationSection({ expectation, outcome }) {
  const { origin, verdicts, evidence, reason, link } = expectation;
  const title = outcome === "expected-failure" ? "Known fault" : "Not as expected";
  return section(title,
    element("p", {}, reason, " ", webLink(link)),
    note(`${origin} expects ${verdicts.join(" or ")} (${evidence}).`));
}

// What `offlit repro` concluded about this job, and the cures that it knows.
function adviceSections({ column, opt }) {
  const { conclusions = [], troubles = [] } = column.file.header.repro ?? {};
  const isAboutJob = ({ jobs }) => jobs.includes(`${column.toolchain} ${column.device} ${opt}`);
  return [
    conclusions.filter(isAboutJob).map(({ statement, evidence }) =>
      section("Where the fault lies", element("p", {}, statement), evidence.map((e) => note(e)))),
    troubles.filter(isAboutJob).map(({ title, cure }) => section(title, element("p", {}, cure))),
  ];
}

// Splitting on a group puts the values at the odd places.
function markedLine(line, other) {
  if (line === null) return span("minor", "no line");
  const theirs = (other ?? "").split(VALUE);
  return element("code", {}, line.split(VALUE).map((part, index) =>
    index % 2 && part !== theirs[index] ? element("mark", {}, part) : part));
}

function differencesSection({ first, lines }) {
  const rows = first.map(({ line, expected, actual }) =>
    [line ?? "any", markedLine(expected, actual), markedLine(actual, expected)]);
  return section("Differing values",
    plainTable("differences", ["Line", "Expected", "Actual"], rows),
    lines > first.length && note(`And ${counted(lines - first.length, "more line")}.`));
}

function commandsSection({ steps, reproduce }) {
  const fold = (summary, ...body) =>
    element("details", {}, element("summary", {}, summary), body);
  const firstRun = steps.findIndex(({ name }) => name === "run");
  const step = ({ name, command, directory, status, seconds }, index) => {
    const details = fold(
      [element("strong", {}, name), " ", span("minor", `status ${status}, ${seconds} s`)],
      copyButton(command, `${name} command`), commandText(command), note(`in ${directory}`));
    details.open = name === "build" || index === firstRun;
    return details;
  };
  return section("Commands", steps.map(step), reproduce !== "" && fold(
    element("strong", {}, "script to reproduce"),
    copyButton(reproduce, "script"), commandText(reproduce)));
}

function kernelsSection({ kernels, launched, runs }) {
  const state = (kernel) => {
    if (!runs.length) return "not run";
    return launched.includes(kernel) ? "launched" : "no launch recorded";
  };
  const rows = distinct([...kernels, ...launched]).map((k) => [element("code", {}, k), state(k)]);
  return section("Kernels", plainTable("kernels", ["Kernel", "Launch record"], rows));
}

// The line numbers that follow the file's name in the diagnostics.
function blamedLines(name, result) {
  const fileName = name.slice(name.lastIndexOf("/") + 1);
  const after = `${result.message}\n${result.details}`.split(`${fileName}:`).slice(1);
  return new Set(after.map((text) => parseInt(text)));
}

function listing(source, blamed) {
  const lines = source.replace(/\r?\n$/, "").split(/\r?\n/);
  if (lines.length > MOST_NUMBERED_LINES) return preformatted(source);
  let inDirective = false;
  return element("pre", { class: "listing", tabindex: 0 }, lines.map((line, index) => {
    const isDirective = inDirective || DIRECTIVE.test(line);
    inDirective = isDirective && line.endsWith("\\");
    const tag = blamed.has(index + 1) ? "mark" : "span";
    return element(tag, { class: isDirective ? "directive" : null }, `${line}\n`);
  }));
}

function sourceSection(job, result, test) {
  if (!test?.source) return section("Source", note("This results file does not hold the source."));
  return section("Source",
    test.rule ? note(test.rule) : null,
    test.reports.map((address) => note("Reported in ", webLink(address))),
    copyButton(test.source, "source"),
    listing(test.source, blamedLines(job.row.test, result)));
}

async function jobEvidence(report, job) {
  const [result, test] = await Promise.all([wholeResult(report, job), storedTest(report, job)]);
  const {
    test: name, toolchain, device, opt, verdict, outcome, message, details, differences,
    expectation, runs, seed, kernels, launched, steps, reproduce, ...rest
  } = result;
  return [
    verdictSection(job, result),
    adviceSections(job),
    differences?.first.length > 0 && differencesSection(differences),
    details.trim() !== "" && section("Diagnostics", preformatted(details)),
    expectation && expectationSection(result),
    sourceSection(job, result, test),
    (steps.length > 0 || reproduce !== "") && commandsSection(result),
    kernels.length + launched.length > 0 && kernelsSection(result),
    section("Also recorded", describe(rest)),
  ];
}
