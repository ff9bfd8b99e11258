// Draws a ladder's ratings over time: those of the leaders, or one bot's with its interval.

const LEADERS_CHARTED = 8;
const MOMENT_FORMAT =
  new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** @type {Scale} */
const ELO = {
  height: (elo) => elo,
  text: eloText,
  ticks: (heights) => evenTicks(Math.max(...heights), eloText, Math.min(...heights)),
};

/** @param {number[]} times in seconds since 1970 */
function dateTicks(times) {
  const first = Math.min(...times);
  const span = Math.max(...times) - first;
  const [minute, day] = [60, 86400];
  const unit = [day, 60 * minute, minute].find((seconds) => span > 2 * seconds) || 1;
  const format = new Intl.DateTimeFormat("en-GB", unit === day
    ? { day: "numeric", month: "short" }
    : { hour: "2-digit", minute: "2-digit", second: unit === 1 ? "2-digit" : undefined });
  return evenTicks(span / unit, (units) => format.format(1000 * (first + units * unit)))
    .map(({ at, label }) => ({ at: first + at * unit, label }));
}

/**
 * @param {Bot} bot
 * @param {"elo" | "low" | "high"} key
 * @returns {Series}
 */
function historyLine(bot, key) {
  const points = (bot.history || []).map((point) => [point.time, point[key]]);
  return key === "elo"
    ? { name: bot.name, colour: colourOf(bot), points }
    : { name: `${key} end of the 95% interval`, colour: "var(--quiet)", points };
}

/** @param {Results} results */
function drawHistory(results) {
  const rated = results.bots.filter(({ history }) => history && history.length > 0);
  if (rated.length === 0) return;
  const choice = /** @type {HTMLSelectElement} */ (part("#charted"));
  // Only adding to the list keeps it open under the viewer's finger.
  const listed = new Set([...choice.options].map(({ value }) => value));
  for (const { bot, name } of rated) {
    if (!listed.has(String(bot))) choice.add(new Option(name, String(bot)));
  }
  choice.onchange = () => drawHistory(results);
  const chosen = rated.find(({ bot }) => String(bot) === choice.value);
  const lines = chosen
    ? [historyLine(chosen, "elo"), historyLine(chosen, "low"), historyLine(chosen, "high")]
    : rated.slice(0, LEADERS_CHARTED).map((bot) => historyLine(bot, "elo"));
  const ticks = dateTicks(lines.flatMap(({ points }) => points.map(([at]) => at)));
  drawChart("history", lines,
    { name: "Time", ticks, text: (at) => MOMENT_FORMAT.format(1000 * at) },
    "A bot gets a new point whenever its number of matches has grown by a fifth.", ELO);
}
