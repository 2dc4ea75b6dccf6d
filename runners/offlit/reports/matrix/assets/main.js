// Draws the page whenever the fragment changes.

const VIEWS = new Map([
  ["", ["Features", featureView]],
  ["clauses", ["Clause × kind of variable", clauseView]],
  ["runs", ["Runs", runsView]],
]);

const linkWithKey = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

function drawIntroduction(report) {
  const results = report.columns.reduce((sum, column) => sum + column.results.row.length, 0);
  const toolchains = distinct(report.columns.map((column) => column.toolchain));
  const days = distinct(report.files.map((file) => file.header.started.slice(0, 10)));
  fill(byId("summary"), [
    counted(results, "result"),
    counted(report.rows.length, "test"),
    counted(toolchains.length, "toolchain"),
    distinct([days[0], days.at(-1)]).join(" to "),
  ].filter(Boolean).join(" · "));
  fill(byId("caveats"), report.caveats.map((text) => element("p", { class: "caveat" }, text)));
}

function drawView(report, state, selection) {
  const current = VIEWS.has(state.get("view")) ? state.get("view") : "";
  const offered = [...VIEWS].filter(([view]) => view !== "clauses" || report.clauses.length);
  fill(byId("views"), offered.map(([view, [label]]) =>
    stateLink(state, { view, page: "", ...CLOSED_PANEL },
      { key: `view ${view}`, "aria-current": view === current && "page" }, label)));

  const { count, actions, content } = VIEWS.get(current)[1](report, state, selection);
  const hasFilters = count !== undefined;
  const cleared = Object.fromEntries(FILTERS.map((key) => [key, ""]));
  byId("controls").hidden = byId("status-line").hidden = !hasFilters;
  fill(byId("status"), hasFilters && testCount(count, report.rows.length));
  fill(byId("actions"), count > 0 && actions, FILTERS.some((key) => state.get(key)) &&
    stateLink(state, { ...cleared, ...FOLDING, ...CLOSED_PANEL }, {}, "Clear filters"));
  fill(byId("content"), count === 0 ? note("No test matches.") : content);
  // What is scrolled into view must not end up beneath the headings that stay in place.
  const corner = byId("content").querySelector(".matrix th");
  byId("content").style.scrollPadding =
    `${corner?.offsetHeight ?? 0}px 0 0 ${current ? 0 : corner?.offsetWidth ?? 0}px`;
  updateControls(state);
  resetTabStops();
}

function markOpenCell(state) {
  const previous = byId("content").querySelector("[aria-current]");
  previous?.removeAttribute("aria-current");
  const kind = state.has("test") ? "test" : "feature";
  const cell = linkWithKey(cellKey(state.get("column"), kind, state.get(kind)));
  cell?.setAttribute("aria-current", "true");
  cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  return previous;
}

function makeDrawing(report) {
  let drawn = {};
  let selection;
  return async () => {
    const state = currentState();
    const hash = location.hash;
    const focused = document.activeElement?.dataset.key;
    const wanted = {
      view: fragment(state, CLOSED_PANEL),
      place: fragment(state, { ...CLOSED_PANEL, open: [], closed: [] }),
      cell: JSON.stringify(["column", "test", "feature"].map((key) => state.get(key))),
    };
    if (wanted.view !== drawn.view) {
      selection = select(report, state);
      drawView(report, state, selection);
      if (wanted.place !== drawn.place) byId("content").scrollTop = 0;
      drawn = { ...wanted, cell: drawn.cell };
    }
    const content = await panelContent(report, state, selection);
    // The reader has moved on while this was unpacked.
    if (hash !== location.hash) return;

    const panel = byId("panel");
    const panelHadFocus = panel.contains(document.activeElement);
    fill(panel, content).hidden = !content;
    const previousCell = markOpenCell(state);
    if (content && wanted.cell !== drawn.cell) {
      panel.scrollTop = 0;
      panel.focus();
    } else if (!content && panelHadFocus) {
      (previousCell ?? byId("content")).focus();
    } else if (focused) {
      linkWithKey(focused)?.focus({ preventScroll: true });
    }
    drawn = wanted;
    // Tells scripts that drive the page which fragment it shows.
    document.body.dataset.drawn = hash;
  };
}

try {
  const report = await loadReport();
  const draw = makeDrawing(report);
  drawIntroduction(report);
  buildControls(report);
  listenToKeys();
  addEventListener("hashchange", draw);
  await draw();
} catch (error) {
  const advice = globalThis.DecompressionStream ? error.message : "it needs a newer browser";
  fill(byId("status"), `This report cannot be shown: ${advice}.`);
  throw error;
}
