// Draws how each bot did against each other one.

/** As many as fit across a sheet of paper. */
const PRINTED_COLUMNS = 10;

/**
 * Bots that share a rank get letters, as in 1a and 1b, so that their columns differ.
 * @param {Bot[]} bots
 */
function columnLabels(bots) {
  /** @type {(index: number) => string} */
  const letters = (index) => (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) +
    String.fromCharCode(97 + (index % 26));
  return bots.map((bot) => {
    const level = bots.filter((other) => other.rank === bot.rank);
    return (bot.rank ?? "-") + (level.length > 1 ? letters(level.indexOf(bot)) : "");
  });
}

/**
 * @param {Named} bot
 * @param {Named} opponent
 * @param {number[]} meetings
 */
function shareCell(bot, opponent, [ahead, level, behind]) {
  if (ahead + level + behind === 0) return element("span.quiet", "·");
  const share = (ahead + level / 2) / (ahead + level + behind);
  // Only a clean sweep is 100% or 0%.
  const rounded = Math.round(100 * share);
  const percent = `${Number.isInteger(share) ? rounded : Math.min(99, Math.max(1, rounded))}%`;
  const cell = link({ bot: bot.bot, opponent: opponent.bot },
    percent, element("small", `${ahead}–${level}–${behind}`));
  const strength = 0.1 + 0.8 * Math.abs(share - 0.5);
  const tint = `hsl(${ahead > behind ? 155 : 352} 60% 45% / ${strength.toFixed(2)})`;
  const label = `${bot.name} against ${opponent.name}: ${percent}, ` +
    `${ahead} won, ${level} drawn, ${behind} lost`;
  return styled(withAttributes(cell, { class: "share", "aria-label": label }),
    { background: ahead === behind ? "var(--night)" : tint });
}

/**
 * @param {Results} results
 * @param {number} mostColumns more go into further tables
 */
function drawCrossTable({ bots, meetings, entrants }, mostColumns = Infinity) {
  if (!meetings.some((row) => row.some((counts) => counts.some((count) => count > 0)))) {
    return fill("cross", [], "");
  }
  const labels = columnLabels(bots);
  /** @type {Column<number>[]} */
  const columns = bots.map((other, column) => [
    coloured(element("b.name", labels[column]), other),
    (row) => shareCell(bots[row], other, meetings[row][column]),
  ]);
  const tables = [];
  while (columns.length > 0) {
    const made = table([...bots.keys()],
      [["Bot", (row) => rankedName(labels[row], bots[row])], ...columns.splice(0, mostColumns)]);
    tables.push(withAttributes(made, { class: "grid" }));
  }
  fill("cross", tables,
    "The row's score against the column, with the matches that it won, drew and lost. A draw " +
    "counts half. Green is above 50%, and red below. Each cell leads to its matches." +
    (bots.length < entrants ? ` These are the best ${bots.length} bots.` : ""));
}
