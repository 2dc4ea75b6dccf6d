// Unpacks what page.py stored.

const FAULT_TONES = ["silent", "run", "build"];

async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

async function storedItem(report, series, position) {
  const chunk = await unpack(`${series}-${Math.floor(position / report.chunk)}`);
  return chunk[position % report.chunk];
}

const wholeResult = (report, job) =>
  storedItem(report, `results-${job.column.number}`, job.position);

// The test as the job's own file has it, since sources change between runs; null if it has none.
async function storedTest(report, job) {
  const test = job.column.file.tests.get(job.row.test);
  return test ? { ...test, source: await storedItem(report, "sources", test.source) } : null;
}

async function loadReport() {
  if (!byId("end")) throw new Error("the file is cut short; copy it again");
  const report = await unpack("index");
  report.verdicts.forEach((verdict, rank) => {
    Object.assign(verdict, { rank, isFault: FAULT_TONES.includes(verdict.tone) });
  });
  for (const file of report.files) file.tests = new Map(file.tests);
  for (const row of report.rows) row.jobs = [];
  report.rowNamed = new Map(report.rows.map((row) => [row.test, row]));
  report.features = groupBy(report.rows, (row) => row.feature);
  report.levels = new Set();
  report.verdictsSeen = new Set();
  report.columns.forEach((column, number) => {
    column.number = number;
    column.file = report.files[column.file];
    column.id = [column.toolchain, column.device, column.run].filter(Boolean).join("/");
    column.label = `${column.toolchain} on ${column.device}${column.run && `, ${column.run}`}`;
    addJobs(report, column);
  });
  return report;
}

function addJobs(report, column) {
  const stored = column.results;
  stored.row.forEach((row, position) => {
    const outcome = report.outcomes[stored.outcome[position]];
    const job = {
      row: report.rows[row],
      column,
      position,
      opt: report.texts[stored.opt[position]],
      verdict: report.verdicts[stored.verdict[position]],
      isUnexpected: outcome.startsWith("unexpected"),
      message: stored.message[position],
      reason: stored.reason[position],
    };
    job.row.jobs.push(job);
    report.levels.add(job.opt);
    report.verdictsSeen.add(job.verdict);
  });
}
