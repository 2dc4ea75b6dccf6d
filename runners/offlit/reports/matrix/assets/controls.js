// The search box and the filters. They are built once, and follow the state.

const TYPING_PAUSE_MS = 120;
let pendingSearch = null;

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;
const distinct = (values) => [...new Set(values)].filter(Boolean).sort(naturalOrder);
const selfLabelled = (values) => values.map((value) => [value, value]);
const filterBy = (changes, options) => go({ ...changes, ...FOLDING, ...CLOSED_PANEL }, options);
const field = (label, input) => element("label", {}, span("label", label), input);

function menu(key, label, anything, choices) {
  const options = [["", anything], ...choices].map(([value, text]) =>
    element("option", { value }, text));
  const change = (event) => filterBy({ [key]: event.target.value });
  return field(label, element("select", { name: key, change }, options));
}

function searchBox() {
  const input = ({ target }) => {
    clearTimeout(pendingSearch);
    pendingSearch = setTimeout(() => {
      pendingSearch = null;
      filterBy({ q: target.value }, { replace: true });
    }, TYPING_PAUSE_MS);
  };
  const placeholder = "test, message or reason";
  return field("Search", element("input", { name: "q", type: "search", placeholder, input }));
}

function toolchainSwitches(toolchains) {
  const box = (value) => element("input", {
    type: "checkbox",
    value,
    change: () => filterBy({ hide: toggled(currentState().getAll("hide"), value) }),
  });
  return element("div", { class: "switches", role: "group", "aria-label": "Toolchains shown" },
    toolchains.map((name) => element("label", {}, box(name), name)));
}

function buildControls(report) {
  const byToolchain = groupBy(report.columns, (column) => column.toolchain);
  const suspects = [...byToolchain].flatMap(([name, columns]) => [
    [name, name],
    ...(columns.length > 1 ? columns.map((column) => [column.id, column.label]) : []),
  ]);
  const verdicts = report.verdicts.filter((verdict) => report.verdictsSeen.has(verdict));
  const versions = selfLabelled(distinct(report.rows.map((row) => row.openmp)));
  if (report.rows.some((row) => !row.openmp)) versions.push([NO_VERSION, "not recorded"]);
  fill(byId("controls"),
    searchBox(),
    menu("show", "Show", "all tests", [...SHOW].map(([value, [text]]) => [value, text])),
    menu("only", "Only this toolchain fails", "any", suspects),
    menu("verdict", "Verdict", "any", selfLabelled(verdicts.map((verdict) => verdict.name))),
    menu("language", "Language", "all", selfLabelled(distinct(report.rows.map((r) => r.language)))),
    menu("openmp", "OpenMP", "all", versions),
    menu("device", "Device", "all", selfLabelled(distinct(report.columns.map((c) => c.device)))),
    menu("opt", "Level", "all", selfLabelled(distinct(report.levels))),
    byToolchain.size > 1 && toolchainSwitches([...byToolchain.keys()]));
}

function updateControls(state) {
  const controls = byId("controls");
  for (const input of controls.querySelectorAll("[name]")) {
    const value = state.get(input.name) ?? "";
    input.classList.toggle("active", value !== "");
    if (input.value === value || (input.name === "q" && pendingSearch !== null)) continue;
    input.value = value;
    // A link from another report may name what this one lacks; the filter must still be seen.
    if (input.selectedIndex === -1) input.append(element("option", { value, selected: "" }, value));
  }
  for (const box of controls.querySelectorAll("[type=checkbox]")) {
    box.checked = !state.getAll("hide").includes(box.value);
  }
}
