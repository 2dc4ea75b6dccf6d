// The view of the runs themselves: machines, compilers, runtimes and devices.

function foldedData(summary, value) {
  const details = element("details", {}, element("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(describe(value)), { once: true });
  return details;
}

function targetRow(column) {
  const { targets, devices } = column.file.header;
  const target = targets.find((t) => t.toolchain === column.toolchain && t.device === column.device);
  return [
    element("strong", {}, column.toolchain),
    column.version,
    target?.runtime?.version,
    [column.device, " ", evidenceBadge(column)],
    devices[column.device].description,
    column.driver,
    number(column.results.row.length),
  ];
}

function runSection(report, file) {
  const { toolchains, devices, targets, format, repro, ...run } = file.header;
  const columns = report.columns.filter((column) => column.file === file);
  const headings = ["Toolchain", "Version", "Runtime", "Device", "Description", "Driver", "Results"];
  return element("section", { class: "run-file" },
    element("h2", {}, file.name),
    plainTable("", headings, columns.map(targetRow)),
    describe(run),
    repro && foldedData("Conclusions and launches", repro),
    Object.entries(toolchains).map(([name, toolchain]) => foldedData(`Toolchain ${name}`,
      { ...toolchain, targets: targets.filter((target) => target.toolchain === name) })),
    Object.entries(devices).map(([name, device]) => foldedData(`Device ${name}`, device)));
}

const runsView = (report) => ({ content: report.files.map((file) => runSection(report, file)) });
