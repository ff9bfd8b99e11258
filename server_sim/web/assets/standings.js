// Draws a tournament's results: standings, failures, cross-table, reply times and cipher jobs.

/**
 * @typedef {{count: number, p50: number, p90: number, p99: number, max: number}} Times
 * @typedef {{bot: number, name: string}} Named
 * @typedef {Named & {
 *   rank: number, wins: number, draws: number, losses: number, rounds: number,
 *   rounds_lost: number, forfeits: number, rating: {elo: number, low: number, high: number},
 *   restarts: number, given_up: string | null, provisional?: boolean,
 *   history?: {time: number, elo: number, low: number, high: number}[],
 *   reply_us: Times, cipher_jobs: Record<string, number>}} Bot
 * @typedef {{bot: string, opponent: string, ahead: number, level: number, behind: number}} Meetings
 * @typedef {{
 *   matches: number, planned_matches: number, distinct_matches: number, complete: boolean,
 *   entrants: number, rating_model: string, rules: Record<string, string>, bots: Bot[],
 *   cross_table: Meetings[], cipher_jobs: Record<string, number>,
 *   cross_table_omitted_bots: number, decided_by_forfeits: number,
 *   absent: {name: string, reason: string}[], openings?: {count: number, ran_out: boolean},
 *   shard?: {number: number, count: number},
 *   sprt?: {elo0: number, elo1: number, llr: number, decision: string,
 *     stopped_by_forfeits: boolean, forfeited_pairs: number}}} Results
 */

/** The rating that stands for "without bound". */
const ELO_LIMIT = 2000;

/** @param {Named} bot steps of the golden angle keep the colours apart */
function colourOf(bot) {
  return `hsl(${(195 + bot.bot * 137.5) % 360} 80% 74%)`;
}

/**
 * @param {HTMLElement} made
 * @param {Named} bot
 */
function coloured(made, bot) {
  return styled(made, { "--bot": colourOf(bot) });
}

/** @param {Named} bot */
function nameTag(bot) {
  const tag = coloured(element("span.name", bot.name), bot);
  tag.title = bot.name;
  return tag;
}

/** @param {Bot} bot */
function rankedName(bot) {
  return element("span", element("span.rank", String(bot.rank)), nameTag(bot));
}

/**
 * A bar with a mark on it.
 * @param {Bot} bot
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

/** @param {Bot} bot nothing for the one that the others are measured from */
function intervalText({ rating: { low, high } }) {
  return low === high ? "" : `${eloText(low)} to ${eloText(high)}`;
}

/** @param {Bot[]} bots both of them */
function gapNote(bots) {
  const [first, second] = [...bots].sort((one, other) => one.bot - other.bot);
  const { elo } = first.rating;
  const size = Math.abs(elo) >= ELO_LIMIT ? "immeasurably far" : `${Math.round(Math.abs(elo))} Elo`;
  const lead = eloText(elo) === "0" ? "level with" : `${size} ${elo > 0 ? "ahead of" : "behind"}`;
  return `${first.name} is ${lead} ${second.name} ` +
    `(logistic Elo; 95% interval ${intervalText(first)}).`;
}

/** @param {Results} results */
function standingsNote({ rating_model: model, sprt, bots, entrants, openings, ...counts }) {
  /** @type {Record<string, string>} */
  const texts = {
    elo: "Ratings are logistic Elo, measured from a bot's opponents.",
    gauntlet_elo: "Ratings are logistic Elo, measured from the bot that runs the gauntlet.",
    plackett_luce:
      "Ratings are Plackett-Luce on the logistic Elo scale, measured from the average bot.",
    anchored: "Ratings are logistic Elo, measured from the bot that has no interval.",
    undecided: "undecided",
    h0: "H0 accepted",
    h1: "H1 accepted",
    repeating: "stopped, as the bots only repeat their matches",
    forfeits: "stopped with no decision, as forfeits decided the result",
  };
  const notes = [entrants === 2 && model === "elo" ? gapNote(bots) : texts[model]];
  if (bots.some((bot) => bot.provisional)) notes.push("A ? marks a newcomer's provisional rating.");
  if (counts.decided_by_forfeits > 0) {
    notes.push(`Forfeits decided ${countText(counts.decided_by_forfeits)} of`,
      `${countText(counts.matches)} matches, so the ratings measure failures as well as play.`);
  }
  if (counts.distinct_matches < counts.matches) {
    notes.push(`${countText(counts.distinct_matches)} matches are distinct;`,
      "repeats do not narrow the intervals.");
  }
  if (openings && openings.ran_out) {
    notes.push(`The ${countText(openings.count)} openings ran out.`);
  }
  if (sprt) {
    const finding = texts[sprt.stopped_by_forfeits ? "forfeits" : sprt.decision];
    notes.push(`SPRT [${sprt.elo0}, ${sprt.elo1}]: ${finding} (LLR ${sprt.llr}).`);
    if (sprt.forfeited_pairs > 0) {
      notes.push(`Pairs not scored because of a forfeit: ${countText(sprt.forfeited_pairs)}.`);
    }
  }
  if (bots.length < entrants) notes.push(`The best ${bots.length} of ${countText(entrants)} bots.`);
  return notes.join(" ");
}

/** @param {Results} results */
function drawStandings(results) {
  const scale = results.bots.flatMap(({ rating }) => [rating.low, rating.high, 0])
    .filter((elo) => Math.abs(elo) !== ELO_LIMIT);
  fill("standings", [table(results.bots, [
    ["Bot", rankedName],
    ["Elo", (bot) => element("b", eloText(bot.rating.elo), bot.provisional ? "?" : "")],
    ["95% interval", (bot) => element("small", intervalText(bot)), "quiet"],
    ["", (bot) => range(bot, [bot.rating.low, bot.rating.elo, bot.rating.high], scale), "wide"],
    ["Won", (bot) => countText(bot.wins)],
    ["Drawn", (bot) => countText(bot.draws), "wide"],
    ["Lost", (bot) => countText(bot.losses), "wide"],
    ["Forfeits", (bot) => element(bot.forfeits ? "b.bad" : "span.quiet", countText(bot.forfeits)),
      "wide"],
  ])], standingsNote(results));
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

/** @param {Meetings | undefined} met */
function shareCell(met) {
  if (!met) return element("span.quiet", "·");
  const share = (met.ahead + met.level / 2) / (met.ahead + met.level + met.behind);
  const cell = element("span.share", `${Math.round(100 * share)}%`);
  cell.title = `${met.ahead} ahead, ${met.level} level, ${met.behind} behind`;
  const tint = `hsl(${share > 0.5 ? 155 : 352} 60% 45% / ${0.08 + 1.2 * Math.abs(share - 0.5)})`;
  return styled(cell, { background: tint });
}

/** @param {Results} results */
function drawCrossTable({ bots, cross_table: pairs, cross_table_omitted_bots: omitted, entrants }) {
  const listed = bots.filter((bot) => pairs.some((met) => met.bot === bot.name));
  /** @param {Bot} bot those that share a rank get a letter each, so that their columns differ */
  const label = (bot) => {
    const level = listed.filter((other) => other.rank === bot.rank);
    return `${bot.rank}${level.length > 1 ? String.fromCharCode(97 + level.indexOf(bot)) : ""}`;
  };
  /** @param {Bot} bot */
  const labelled = (bot) => element("span", element("span.rank", label(bot)), nameTag(bot));
  const cut = omitted === 0 ? "" : ` These are the best ${entrants - omitted} of ` +
    `${countText(entrants)} bots. 'ghost-sim report DB --bot NAME' gives every opponent of a bot.`;
  /** @type {Column<Bot>[]} */
  const columns = listed.map((other) => [
    styled(coloured(element("b", label(other)), other), { color: "var(--bot)" }),
    (bot) => shareCell(pairs.find((met) => met.bot === bot.name && met.opponent === other.name)),
  ]);
  if (listed.length === 0) fill("cross", [], "");
  else {
    fill("cross", [table(listed, [["Bot", labelled], ...columns])],
      `How often the row's bot finished ahead of the column's. Level counts half.${cut}`);
  }
}

/** @param {Results} results */
function drawReplyTimes({ bots }) {
  const timed = bots.filter((bot) => bot.reply_us.count > 0);
  /** @type {(bot: Bot) => number[]} */
  const span = ({ reply_us: times }) => [times.p50, times.p50, times.p99].map(Math.log1p);
  const scale = timed.flatMap(span);
  fill("times", timed.length === 0 ? [] : [table(timed, [
    ["Bot", rankedName],
    ["Median to p99, log scale", (bot) => range(bot, span(bot), scale), "wide"],
    ["Median", (bot) => timeText(bot.reply_us.p50)],
    ["p90", (bot) => timeText(bot.reply_us.p90), "wide"],
    ["p99", (bot) => timeText(bot.reply_us.p99)],
    ["Slowest", (bot) => timeText(bot.reply_us.max)],
  ])]);
}

/** @param {Results} results */
function drawCipherJobs({ bots, cipher_jobs: all }) {
  fill("ciphers", all.submitted === 0 ? [] : [table(bots, [
    ["Bot", rankedName],
    ["Jobs", (bot) => countText(bot.cipher_jobs.submitted)],
    ["Correct", (bot) => countText(bot.cipher_jobs.correct)],
    ["Wrong", (bot) => countText(bot.cipher_jobs.wrong)],
    ["Late", (bot) => countText(bot.cipher_jobs.late)],
  ])]);
}
