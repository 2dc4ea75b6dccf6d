// Building the document. Strings only ever become text nodes; the page's policy forbids the rest.

// Control characters and changes of direction would hide or reorder what a compiler said.
const INVISIBLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

function visible(text) {
  return String(text).replaceAll("\r\n", "\n").replace(INVISIBLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code.padStart(4, "0")}` : `\\x${code.padStart(2, "0")}`;
  });
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

// Children may be nested arrays. Absent children and attributes are left out.
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity).filter(isPresent)) {
    parent.append(child instanceof Node ? child : visible(child));
  }
  return parent;
}

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (isPresent(value)) node.setAttribute(name, value);
  }
  return fill(node, children);
}

const byId = (id) => document.getElementById(id);
const span = (className, ...children) => element("span", { class: className }, children);
const note = (...children) => element("p", { class: "note" }, children);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function webLink(address) {
  if (!/^https?:\/\/\S+$/.test(address)) return address;
  return element("a", { href: address, rel: "noreferrer", target: "_blank" }, address);
}

function plainTable(className, headings, rows) {
  const heading = (text) => element("th", { scope: "col" }, text);
  const row = (cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell)));
  return element("table", { class: `plain ${className}` },
    element("thead", {}, element("tr", {}, headings.map(heading))),
    element("tbody", {}, rows.map(row)));
}

const isEmpty = (value) =>
  value === null || value === undefined || value === "" ||
  (typeof value === "object" && Object.values(value).every(isEmpty));

// Any JSON value, as nested lists.
function describe(value) {
  if (value === null || typeof value !== "object") return span("verbatim", String(value));
  if (Array.isArray(value)) {
    return element("ul", { class: "values" }, value.map((v) => element("li", {}, describe(v))));
  }
  const entries = Object.entries(value).filter(([, inner]) => !isEmpty(inner));
  return element("dl", {}, entries.map(([key, inner]) =>
    [element("dt", {}, key), element("dd", {}, describe(inner))]));
}
