// Builds and fills the elements of a page. Text only ever becomes a text node, never markup.

/** @typedef {Node | string} Content */

/**
 * @param {string} kind a tag and its classes, as in "span.name.quiet"
 * @param {Content[]} content
 */
function element(kind, ...content) {
  const [tag, ...classes] = kind.split(".").filter((part) => part);
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...content);
  return made;
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} made
 * @param {Record<string, string>} styles
 */
function styled(made, styles) {
  for (const [name, value] of Object.entries(styles)) made.style.setProperty(name, value);
  return made;
}

/** @param {string} selector of an element that the page has */
function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Shows a section with this content, or hides it if there is none.
 * @param {string} id
 * @param {Content[]} content
 * @param {string} [note]
 */
function fill(id, content, note) {
  part(`#${id}`).hidden = content.length === 0 && !note;
  part(`#${id} > div`).replaceChildren(...content);
  if (note !== undefined) part(`#${id} > .note`).textContent = note;
}

/**
 * @template Row
 * @typedef {[heading: Content, cell: (row: Row) => Content, classes?: string]} Column
 */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns those of the class "wide" are left out on a phone
 */
function table(rows, columns) {
  const headings = columns.map(([heading, , classes = ""]) => element(`th.${classes}`, heading));
  const lines = rows.map((row) =>
    element("tr", ...columns.map(([, cell, classes = ""]) => element(`td.${classes}`, cell(row)))));
  return element("table", element("tr", ...headings), ...lines);
}

/** @param {number} count */
function countText(count) {
  return Math.round(count).toLocaleString("en");
}

/** @param {number} microseconds */
function timeText(microseconds) {
  const rounded = Number(microseconds.toPrecision(3));
  if (rounded >= 1e6) return `${rounded / 1e6} s`;
  return rounded >= 1e3 ? `${rounded / 1e3} ms` : `${rounded} µs`;
}

/**
 * @param {string} text
 * @param {string} [look]
 */
function showStatus(text, look = "") {
  if (part("#status").textContent !== text) part("#status").textContent = text;
  part("#status").className = look;
}

/** What the program wrote into the page. */
function pageData() {
  return JSON.parse(part("#data").textContent || "null");
}
