// Draws a tournament's results: its conclusion, standings, failures, reply times and cipher jobs.

/**
 * @typedef {{count: number, p50: number, p90: number, p99: number, max: number}} Times
 * @typedef {Named & {rank_text: string, remark?: string}} Ranked
 * @typedef {Ranked & {
 *   rank: number | null, matches: number, wins: number, draws: number, losses: number,
 *   forfeits: number, rating: {elo: number, low: number, high: number}, provisional?: boolean,
 *   history?: {time: number, elo: number, low: number, high: number}[]}} Standing
 * @typedef {Standing & {restarts: number, given_up: string | null, reply_us: Times,
 *   cipher_jobs: Record<string, number>}} Bot
 * @typedef {Named & {job: number, ciphertext: string, reading: string, outcome: string,
 *   us: number}} Job
 * @typedef {{
 *   matches: number, planned_matches: number, distinct_matches: number, complete: boolean,
 *   entrants: number, rating_model: string, rules: Record<string, string>, bots: Bot[],
 *   meetings: number[][][], conclusion: string[], cipher_jobs: Record<string, number>,
 *   absent: {name: string, reason: string}[], openings?: {count: number, ran_out: boolean},
 *   shard?: {number: number, count: number}}} Results
 */

/** The rating that stands for "without bound". */
const ELO_LIMIT = 2000;
const LEADERS_IN_A_ROOM = 10;

/**
 * @param {string} rank
 * @param {Ranked} bot
 */
function rankedName(rank, bot) {
  const remark = bot.remark ? element("small.quiet", `\u00a0(${bot.remark})`) : "";
  return element("span.ranked", element("span.rank", rank), botLink(bot), remark);
}

/** @type {Column<Ranked>} */
const BOT_COLUMN = ["Bot", (bot) => rankedName(bot.rank_text, bot)];

/**
 * A bar with a mark on it.
 * @param {Named} bot
 * @param {number[]} values the bar's start, the mark and the bar's end
 * @param {number[]} scale values that the whole width must cover
 */
function range(bot, values, scale) {
  const least = Math.min(...scale);
  const width = Math.max(...scale) - least || 1;
  const [from, mark, to] = values.map((value) =>
    Math.min(100, Math.max(0, 3 + (94 * (value - least)) / width)));
  const bar = styled(element("i"), { left: `${from}%`, right: `${100 - to}%` });
  return coloured(element("span.range", bar, styled(element("b"), { left: `${mark}%` })), bot);
}

/** @param {number} elo */
function eloText(elo) {
  const size = Math.abs(elo) === ELO_LIMIT ? "∞" : String(Math.round(Math.abs(elo)));
  return size === "0" ? size : (elo > 0 ? "+" : "−") + size;
}

/** @param {Standing} bot nothing for the one that the others are measured from */
function intervalText({ rating: { low, high } }) {
  return low === high ? "" : `${eloText(low)} to ${eloText(high)}`;
}

/** @param {Standing} bot */
function ratingText(bot) {
  return eloText(bot.rating.elo) + (bot.provisional ? "?" : "");
}

/**
 * A count that leads to the matches that it counts.
 * @param {number} count
 * @param {Filter} filter
 */
function countLink(count, filter) {
  return count === 0 ? element("span.quiet", "0") : link(filter, countText(count));
}

/** @param {Results} results */
function drawConclusion({ conclusion, matches }) {
  fill("conclusion", matches === 0 ? [] : conclusion.map((line) => element("p", line)));
}

/** @param {Results} results */
function standingsNote({ bots, entrants, openings, matches, distinct_matches: distinct }) {
  return [
    "A name or a count leads to those matches.",
    "Where there is room, a bar spans the interval, with a mark at the rating.",
    bots.some((bot) => bot.rank_text.startsWith("=")) && "An = marks a shared rank.",
    distinct < matches &&
      `${countText(distinct)} matches are distinct; repeats do not narrow the intervals.`,
    openings && openings.ran_out && `The ${countText(openings.count)} openings ran out.`,
    bots.length < entrants && `These are the best ${bots.length} of ${countText(entrants)} bots.`,
  ].filter((sentence) => sentence).join(" ");
}

/** @param {Standing[]} bots */
function standingsTable(bots) {
  const scale = bots.flatMap(({ rating }) => [rating.low, rating.high, 0])
    .filter((elo) => Math.abs(elo) !== ELO_LIMIT);
  return table(bots, [
    BOT_COLUMN,
    ["Elo", (bot) => element("b", ratingText(bot))],
    ["95% interval", (bot) => element("small", intervalText(bot)), "quiet.long"],
    ["", (bot) => range(bot, [bot.rating.low, bot.rating.elo, bot.rating.high], scale), "graphic"],
    ["Won", ({ bot, wins }) => countLink(wins, { bot, result: "won" })],
    ["Drawn", ({ bot, draws }) => countLink(draws, { bot, result: "drawn" })],
    ["Lost", ({ bot, losses }) => countLink(losses, { bot, result: "lost" })],
    ["Forfeits", (bot) => element(bot.forfeits ? "b.bad" : "span.quiet", countText(bot.forfeits))],
  ]);
}

/** @param {Results} results */
function drawStandings(results) {
  fill("standings", [standingsTable(results.bots)], standingsNote(results));
  fill("leaders",
    [table(results.bots.slice(0, LEADERS_IN_A_ROOM), [BOT_COLUMN, ["Elo", ratingText]])]);
}

/** @param {Results} results */
function drawFailures({ absent, bots }) {
  /** @type {(name: string, what: string, reason: string | null) => HTMLElement} */
  const entry = (name, what, reason) => element("div", element("span.name", name), ` ${what}`,
    ...(reason ? [element("pre.reason.quiet", reason)] : []));
  const failed = bots.filter((bot) => bot.restarts > 0 || bot.given_up).map((bot) => {
    const events = [
      bot.restarts > 0 && `restarted ${bot.restarts === 1 ? "once" : `${bot.restarts} times`}`,
      bot.given_up && "given up",
    ];
    return entry(bot.name, `was ${events.filter((event) => event).join(", then ")}.`, bot.given_up);
  });
  const missing = absent.map((bot) => entry(bot.name, "did not start.", bot.reason));
  fill("failures", [...missing, ...failed]);
}

/** @param {Results} results */
function drawReplyTimes({ bots }) {
  const timed = bots.filter((bot) => bot.reply_us.count > 0);
  /** @type {(bot: Bot) => number[]} */
  const span = ({ reply_us: times }) => [times.p50, times.p50, times.p99].map(Math.log1p);
  const scale = timed.flatMap(span);
  fill("times", timed.length === 0 ? [] : [table(timed, [
    BOT_COLUMN,
    ["Median to p99, log scale", (bot) => range(bot, span(bot), scale), "graphic"],
    ["Median", (bot) => timeText(bot.reply_us.p50)],
    ["p90", (bot) => timeText(bot.reply_us.p90)],
    ["p99", (bot) => timeText(bot.reply_us.p99)],
    ["Slowest", (bot) => timeText(bot.reply_us.max)],
  ])]);
}

/** @param {Results} results */
function drawCipherJobs({ bots, cipher_jobs: all }) {
  const outcomes = Object.entries({ correct: "Correct", wrong: "Wrong", late: "Late",
    gave_up: "Gave up", refused: "Refused", unplayed: "Unplayed" });
  /** @type {(jobs: Record<string, number>) => number} */
  const total = (jobs) => jobs.submitted + jobs.unplayed;
  /** @type {Column<Bot>[]} */
  const columns = outcomes.map(([key, name]) => [name, (bot) => countText(bot.cipher_jobs[key])]);
  fill("ciphers", total(all) === 0 ? [] : [table(bots,
    [BOT_COLUMN, ["Jobs", (bot) => countText(total(bot.cipher_jobs))], ...columns])]);
}

/** @param {Job[]} jobs */
function drawJobList(jobs) {
  fill("jobs", jobs.length === 0 ? [] : [table(jobs, [
    ["Bot", (job) => botLink(job)],
    ["Job", ({ job }) => String(job)],
    ["Ciphertext", ({ ciphertext }) => ciphertext, "text.long"],
    ["First reading", ({ reading }) => reading, "text.long"],
    ["Outcome", ({ outcome }) => outcome.replace("_", " "), "text"],
    ["Time", ({ us }) => timeText(us)],
  ])], jobs.length === 0 ? "" : "Those that failed come first. 'ghost-sim report DB --csv " +
    "cipher-jobs' lists any number.");
}

/** @param {Record<string, string>} rules */
function drawHouseWords(rules) {
  fill("house", [["Also words", rules["allowed-words"]], ["Not words", rules["banned-words"]]]
    .filter(([, words]) => words)
    .map(([kind, words]) => element("p", element("b", `${kind}: `), words)));
}
