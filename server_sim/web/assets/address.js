// Reads and writes the part of a page's address after the #, which says what the page shows.

/**
 * @typedef {{bot?: number, opponent?: number, result?: string, reason?: string, before?: number}}
 *   Filter which matches are listed
 * @typedef {Filter & {match?: number, step?: number | "loss", room?: number}} View
 */

/** @type {Record<string, string>} */
const RESULT_NAMES = { won: "Won", drawn: "Drawn", lost: "Lost" };
/** @type {Record<string, string>} */
const REASON_NAMES = {
  completed_word: "completed a word",
  failed_challenge: "challenged wrongly",
  no_word: "had no word",
  late: "ran out of time",
  illegal: "made an illegal reply",
  disconnected: "was not connected",
  broken_frame: "sent a broken frame",
};

/** The view, without the parts that make no sense, and a sentence on the first of those. */
function readAddress() {
  /** @type {Record<string, string[]>} */
  const words = { result: Object.keys(RESULT_NAMES), reason: Object.keys(REASON_NAMES) };
  const numbers = ["bot", "opponent", "before", "match", "step"];
  /** @type {Record<string, string | number>} */
  const view = {};
  let problem = "";
  for (const [key, text] of new URLSearchParams(location.hash.slice(1))) {
    const asked = `This address asks for ${key} “${text.slice(0, 40)}”`;
    if (key === "room") view.room = 1;
    else if (key === "step" && text === "loss") view.step = text;
    else if (numbers.includes(key)) {
      if (/^\d{1,9}$/.test(text)) view[key] = Number(text);
      else problem = problem || `${asked}, but that must be a whole number from 0 to 999999999.`;
    } else if (Object.keys(words).includes(key)) {
      if (words[key].includes(text)) view[key] = text;
      else problem = problem || `${asked}, but that must be one of: ${words[key].join(", ")}.`;
    }
  }
  return { view: /** @type {View} */ (view), problem };
}

/** @param {View} view */
function queryOf(view) {
  return Object.entries(view).filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${value}`).join("&");
}

/**
 * @param {View} view
 * @returns {Filter}
 */
function filterOf({ bot, opponent, result, reason, before }) {
  return bot === undefined ? {} : { bot, opponent, result, reason, before };
}

/** @param {View} view */
function goTo(view) {
  location.hash = queryOf(view);
}

/**
 * @param {View} view
 * @param {Content[]} content
 */
function link(view, ...content) {
  return withAttributes(element("a", ...content), { href: `#${queryOf(view)}` });
}

/** @param {Named} bot */
function botLink(bot) {
  const made = link({ bot: bot.bot }, bot.name);
  made.className = "name";
  return coloured(made, bot);
}
