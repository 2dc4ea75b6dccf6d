// The whole state of the page is its URL's fragment, so that every view can be linked.

const PANEL_KEYS = ["column", "test", "feature", "level"];
const CLOSED_PANEL = Object.fromEntries(PANEL_KEYS.map((key) => [key, ""]));
const FOLDING = { expand: "", open: [], closed: [], page: "" };
// These choose tests, whose rows are then shown whole.
const TEST_FILTERS = ["q", "show", "only", "verdict"];
const FILTERS = [...TEST_FILTERS, "language", "openmp", "device", "opt", "hide"];

const currentState = () => new URLSearchParams(location.hash.slice(1));

// A value may be a list. An empty one removes its key.
function fragment(state, changes) {
  const next = new URLSearchParams(state);
  for (const [key, value] of Object.entries(changes)) {
    next.delete(key);
    for (const each of [value].flat()) if (each) next.append(key, each);
  }
  return "#" + next.toString().replaceAll("%2F", "/").replaceAll("%3A", ":");
}

function go(changes, { replace = false } = {}) {
  const target = new URL(fragment(currentState(), changes), location.href);
  if (replace) location.replace(target);
  else location.assign(target);
}

// `key` names the link across redraws, so that it keeps the focus.
function stateLink(state, changes, attributes, ...children) {
  const { key, ...rest } = attributes;
  return element("a", { href: fragment(state, changes), "data-key": key, ...rest }, children);
}

function toggled(list, value) {
  return list.includes(value) ? list.filter((each) => each !== value) : [...list, value];
}
