// Draws one moment of a finished match. The program has judged its moves.

/**
 * @typedef {{seat: number, action: string, letter?: string, position?: number, reversed?: true,
 *   by_substitute?: true, bluff?: true, blunder?: true, hurts_match?: true, remark?: string,
 *   us?: number, chances?: number[]}} Step it has `chances` if it changes them
 * @typedef {{opening: string, sequence: string, steps: Step[], loser: number, word: string,
 *   reason: string, ending: string, sent?: string, losing_step: number, avoidable: boolean,
 *   chances?: number[]}} Round
 * @typedef {{number: number, seats: (Seat & {place: number})[], rounds: Round[]}} Match
 */

/** @param {Step[]} steps */
function markClasses(...steps) {
  return [steps.some((step) => step.bluff) && "bluff",
    steps.some((step) => step.blunder) && "blunder",
    steps.some((step) => step.hurts_match) && "costly"].filter((mark) => mark).join(".");
}

/**
 * @param {Step} step
 * @param {Round} round
 * @param {Seat} seat
 */
function stepCaption(step, round, seat) {
  let deed = round.word ? `names ${capitals(round.word)}` : "gives up";
  if (step.action === "challenge") deed = "challenges";
  if (step.letter) deed = `adds ${capitals(step.letter)}`;
  if (step.reversed) deed = `reverses the letters and ${deed}`;
  if (step.by_substitute) deed += " (by a substitute)";
  const time = step.us === undefined ? "" : element("span.quiet", ` in ${timeText(step.us)}`);
  return [nameTag(seat), ` ${deed}`, time,
    step.remark ? element(`em.${markClasses(step)}`, ` — ${step.remark}`) : ""];
}

/**
 * @param {Round} round
 * @param {number} count of its steps
 * @param {Seat[]} seats
 */
function tilesAfter({ opening, steps }, count, seats) {
  /** @type {Tile[]} */
  const tiles = Array.from(opening, (letter) => ({ letter }));
  for (const step of steps.slice(0, count).filter(({ action }) => action !== "word")) {
    if (step.reversed) tiles.reverse();
    tiles.splice(step.position === undefined ? tiles.length : step.position, 0,
      { letter: step.letter || "?", seat: seats[step.seat], mark: markClasses(step) });
  }
  return tiles;
}

/** @param {Match} match */
function outcomeCaption({ seats }) {
  const firsts = seats.filter((seat) => seat.place === 1);
  return element("b", firsts.length === 1 ? ` ${firsts[0].name} wins.` : " First place is shared.");
}

/**
 * Of the rounds that a bot lost for this reason, the first that it need not have lost, or else the
 * last.
 * @param {Match} match
 * @param {Filter} filter
 */
function losingRound({ seats, rounds }, { bot, reason }) {
  const lost = rounds.filter((round) =>
    seats[round.loser].bot === bot && round.reason === (reason ?? round.reason));
  return rounds.indexOf(
    lost.find((round) => round.avoidable) || lost[lost.length - 1] || rounds[rounds.length - 1]);
}

/**
 * Each seat's chance of winning at each step and verdict, or nothing if the match is not solved.
 * @param {Match} match
 */
function chancesByFrame({ rounds }) {
  let latest = rounds[0].steps[0]?.chances || rounds[0].chances;
  if (!latest) return [];
  return rounds.flatMap((round) => [...round.steps, round])
    .map(({ chances }) => (latest = chances || latest || []));
}

/** @param {number} chance only a certainty is 0% or 100% */
function chanceText(chance) {
  const percent = Math.round(100 * chance);
  return `${Number.isInteger(chance) ? percent : Math.min(99, Math.max(1, percent))}%`;
}

/**
 * The chances lie on top of each other, as they add up to 1.
 * @param {Match} match
 * @param {number} position the frame that is shown
 * @returns {Content[]}
 */
function chancesChart(match, position) {
  const frames = chancesByFrame(match);
  if (frames.length === 0) return [];
  /** @type {(seats: number) => string[]} */
  const edge = (seats) => frames.flatMap((chances, at) => {
    const y = chances.slice(0, seats).reduce((sum, chance) => sum + chance, 0);
    return [`${at},${y}`, `${at + 1},${y}`];
  });
  const bands = match.seats.map((seat, index) => styled(
    shape("polygon", { points: [...edge(index), ...edge(index + 1).reverse()].join(" ") }),
    { fill: colourOf(seat) }));
  const chart = shape("svg", { viewBox: `0 0 ${frames.length} 1`, preserveAspectRatio: "none",
    "aria-hidden": "true" }, ...bands,
  shape("line", { x1: position + 0.5, x2: position + 0.5, y1: 0, y2: 1 }));
  const figures = match.seats.flatMap((seat, index) =>
    [" ", nameTag(seat), `\u00a0${chanceText(frames[position][index])}`]);
  return [chart, element("p.quiet", "Chance of winning, if all play their best:", ...figures)];
}
