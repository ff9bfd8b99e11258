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

/**
 * Ticks at round times of the viewer's own clock, so that each label is exact.
 * @param {number[]} times in seconds since 1970
 */
function dateTicks(times) {
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const [minute, hour, day] = [60, 3600, 86400];
  const step = [1, 2, 5, 15, 30, minute, 2 * minute, 5 * minute, 15 * minute, 30 * minute, hour,
    3 * hour, 6 * hour, 12 * hour].find((seconds) => last - first <= 5 * seconds) ||
    day * Math.ceil((last - first) / 5 / day);
  const format = new Intl.DateTimeFormat("en-GB", step >= day ? { day: "numeric", month: "short" }
    : { hour: "2-digit", minute: "2-digit", second: step < minute ? "2-digit" : undefined });
  const start = new Date(1000 * first);
  const sinceMidnight = start.getHours() * hour + start.getMinutes() * minute + start.getSeconds();
  const ticks = [];
  for (let seconds = sinceMidnight - (sinceMidnight % step);
    ticks.length < 2 || ticks[ticks.length - 1].at < last; seconds += step) {
    const tick = new Date(start.getFullYear(), start.getMonth(), start.getDate(), 0, 0, seconds);
    ticks.push({ at: tick.getTime() / 1000, label: format.format(tick) });
  }
  return ticks;
}

/**
 * @param {Standing} bot
 * @param {"elo" | "low" | "high"} key
 * @returns {Series}
 */
function historyLine(bot, key) {
  const points = (bot.history || []).map((point) => [point.time, point[key]]);
  return key === "elo"
    ? { name: bot.name, colour: colourOf(bot), points }
    : { name: `95% ${key}`, colour: "var(--quiet)", points };
}

/**
 * @param {string} id
 * @param {Series[]} lines
 */
function drawRatings(id, lines) {
  const times = lines.flatMap(({ points }) => points.map(([at]) => at));
  if (times.length === 0) return fill(id, [], "");
  drawChart(id, lines,
    { name: "Time", ticks: dateTicks(times), text: (at) => MOMENT_FORMAT.format(1000 * at) },
    "A bot gets a new point whenever its number of matches has grown by a fifth.", ELO);
}

/** @param {Results} results */
function drawHistory({ bots }) {
  drawRatings("history", bots.slice(0, LEADERS_CHARTED).map((bot) => historyLine(bot, "elo")));
}

/** @param {Standing} bot */
function drawOwnHistory(bot) {
  drawRatings("own-history",
    [historyLine(bot, "elo"), historyLine(bot, "low"), historyLine(bot, "high")]);
}
