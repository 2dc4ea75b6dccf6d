// Keys. The matrix is one stop for Tab; the arrows move within it.

const MOVES = new Map([
  ["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]],
]);

function makeTabStop(link) {
  for (const other of byId("content").querySelectorAll(".matrix a[tabindex='0']")) {
    other.tabIndex = -1;
  }
  link.tabIndex = 0;
}

function resetTabStops() {
  byId("content").querySelectorAll(".matrix a").forEach((link, index) => {
    link.tabIndex = index === 0 ? 0 : -1;
  });
}

// Columns are counted from the right, since rows differ in how many headings they have.
function neighbour(link, [down, right]) {
  const rows = [...byId("content").querySelectorAll(".matrix tbody tr")];
  const cell = link.closest("td, th");
  let row = rows.indexOf(cell.parentNode);
  let column = cell.cellIndex - cell.parentNode.cells.length;
  for (;;) {
    row += down;
    column += right;
    const next = column < 0 && [...(rows[row]?.cells ?? [])].at(column);
    if (!next) return null;
    if (next.querySelector("a")) return next.querySelector("a");
  }
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { key, target } = event;
  if (key === "Escape" && !byId("panel").hidden) {
    go(CLOSED_PANEL);
  } else if (key === "/" && !target.matches("input, select")) {
    byId("controls").querySelector("[name=q]").focus();
  } else if (MOVES.has(key) && target.matches(".matrix a")) {
    neighbour(target, MOVES.get(key))?.focus();
  } else {
    return;
  }
  event.preventDefault();
}

function listenToKeys() {
  document.addEventListener("keydown", onKey);
  byId("content").addEventListener("focusin", ({ target }) => {
    if (target.matches(".matrix a")) makeTabStop(target);
  });
}
