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
 * It runs from the right in an alphabet such as Hebrew.
 * @param {Content[]} tiles
 */
function letterRow(tiles) {
  return Object.assign(element("div.tiles", ...tiles), { dir: "auto" });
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

/** The viewer or `markOverflow` sets these attributes, so drawing again leaves them alone. */
const KEPT_ATTRIBUTES = ["open", "data-overflows", "tabindex"];

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 */
function withAttributes(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (made.getAttribute(name) !== String(value)) made.setAttribute(name, String(value));
  }
  return made;
}

/**
 * Gives `parent` this content by changing only what differs. A page that is drawn several times a
 * second would otherwise lose clicks, the keyboard's focus and selected text.
 * @param {Element} parent
 * @param {Content[]} content
 */
function patch(parent, content) {
  const present = [...parent.childNodes];
  for (const extra of present.slice(content.length)) extra.remove();
  content.forEach((item, index) => {
    const [old, made] = [present[index], typeof item === "string" ? new Text(item) : item];
    if (!old) parent.append(made);
    else if (!(old instanceof Element && made instanceof Element)) {
      if (!old.isEqualNode(made)) old.replaceWith(made);
    } else if (old.tagName !== made.tagName || made.matches("button, input, form")) {
      old.replaceWith(made); // a control's handlers cannot be copied
    } else if (!old.isEqualNode(made)) {
      for (const name of old.getAttributeNames()) {
        if (!made.hasAttribute(name) && !KEPT_ATTRIBUTES.includes(name)) old.removeAttribute(name);
      }
      for (const { name, value } of made.attributes) withAttributes(old, { [name]: value });
      patch(old, [...made.childNodes]);
    }
  });
}

/**
 * The style sheet stacks the cells of a table that is marked as too wide, or says that it scrolls.
 * @param {ParentNode} within
 */
function markOverflow(within) {
  for (const box of within.querySelectorAll(".scrolls")) {
    if (box.scrollWidth > box.clientWidth) box.toggleAttribute("data-overflows", true);
    if (box.scrollWidth > box.clientWidth) withAttributes(box, { tabindex: 0 });
  }
}

window.addEventListener("resize", () => {
  for (const box of document.querySelectorAll(".scrolls")) box.removeAttribute("data-overflows");
  markOverflow(document);
});
// Opening a <details> shows a table that had no width before.
document.addEventListener("toggle", () => markOverflow(document), true);

/**
 * Shows a section with this content, or hides it if there is none.
 * @param {string} id
 * @param {Content[]} content
 * @param {string} [note]
 */
function fill(id, content, note) {
  part(`#${id}`).hidden = content.length === 0 && !note;
  patch(part(`#${id} > div`), content);
  if (note !== undefined) patch(part(`#${id} > .note`), note ? [note] : []);
  markOverflow(part(`#${id}`));
}

/**
 * @template Row
 * @typedef {[heading: Content, cell: (row: Row) => Content, classes?: string]} Column
 */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
function table(rows, columns) {
  const headings = columns.map(([heading, , classes = ""]) => element(`th.${classes}`, heading));
  const lines = rows.map((row) => element("tr", ...columns.map(([heading, cell, classes = ""]) => {
    const made = element(`td.${classes}`, cell(row));
    return typeof heading === "string" ? withAttributes(made, { "data-heading": heading }) : made;
  })));
  return element("table", element("thead", element("tr", ...headings)), element("tbody", ...lines));
}

/**
 * A large value above its label.
 * @param {string} label
 * @param {Content} value
 */
function figure(label, value, isBad = false) {
  return element("p", element(isBad ? "b.bad" : "b", value), element("span.quiet", label));
}

/** In Turkish, i and ı have capitals of their own. */
const spelling = { language: "en" };

/** @param {string} text */
function capitals(text) {
  return text.toLocaleUpperCase(spelling.language);
}

/**
 * A browser drops the keyboard's focus when its element goes away. This gives it to another.
 * @param {HTMLElement} heir
 */
function keepFocus(heir) {
  const focused = document.activeElement;
  if (focused && focused !== document.body && focused.getClientRects().length > 0) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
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
