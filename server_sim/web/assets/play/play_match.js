// Draws what stands around the board: the players, the verdicts and the rules.

/**
 * @typedef {{letter: string, turn?: number, seat?: number, by_substitute?: boolean}} Tile
 * @typedef {{round: number, asked: number, tiles: Tile[], can_challenge: boolean, time_ms: number,
 *   remark: string, challenger?: number, question?: string}} Turn
 * @typedef {{round: number, loser: number, loss: string, tiles: Tile[], review: string,
 *   hinted: boolean, substitute_moves: number}} PastRound
 * @typedef {{seat: number, seats: {name: string, lives: number, place: number}[],
 *   allowed: string[], banned: string[], rounds: PastRound[], substitute_moves: number,
 *   is_live: boolean, is_finished: boolean, turn?: Turn}} Match
 * @typedef {{move_phrase: string, verb: string, allows_prefix: boolean, allows_gaps: boolean,
 *   ignores_order: boolean, may_reverse: boolean}} Variant
 * @typedef {{rules: Record<string, string>, variant: Variant, has_hints: boolean,
 *   is_waiting: boolean, match?: Match}} Table
 */

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
function amount(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * @param {Match} match
 * @param {number} seat
 */
function seatName(match, seat) {
  return element("bdi", seat === match.seat ? "You" : match.seats[seat].name);
}

/**
 * The class that gives a seat its colour. The person's own is always the same.
 * @param {Match} match
 * @param {number} seat
 */
function seatColour(match, seat) {
  const after = (seat - match.seat + match.seats.length) % match.seats.length;
  return `colour-${after === 0 ? 0 : 1 + (after - 1) % 4}`;
}

/**
 * @param {Match} match
 * @param {Tile} tile
 */
function letterTile(match, tile) {
  const colour = tile.seat === undefined ? "" : seatColour(match, tile.seat);
  return element(`span.tile.${colour}.${tile.by_substitute ? "substitute" : ""}`, tile.letter);
}

/**
 * @param {Match} match
 * @param {number} lives that each seat starts with
 */
function drawSeats(match, lives) {
  part("#seats").replaceChildren(...match.seats.map((player, seat) => {
    const isAsked = match.turn && match.turn.asked === seat;
    const look = `${seatColour(match, seat)}.${isAsked ? "asked" : ""}`;
    const left = `${player.lives} of ${amount(lives, "life", "lives")}`;
    return element(`li.${look}`, seatName(match, seat),
      element("span.quiet", player.lives === 0 ? "out" : left));
  }));
}

/**
 * @param {Match} match
 * @param {PastRound} past
 */
function verdictParts(match, past) {
  const isOwn = past.loser === match.seat;
  const notes = [];
  if (past.hinted) notes.push("You took a hint.");
  if (past.substitute_moves > 0) {
    notes.push(`A bot made ${amount(past.substitute_moves, "move")} for you.`);
  }
  return [
    element("p", element("b", seatName(match, past.loser), ` lost round ${past.round + 1}`),
      `: ${isOwn ? "you" : "they"} ${past.loss}.`),
    element("p.review", past.review),
    element("p.quiet", notes.join(" ")),
  ];
}

/**
 * Bots answer at once, so a verdict stays until the person has moved in a later round.
 * @param {Match} match
 */
function drawVerdict(match) {
  const past = match.rounds[match.rounds.length - 1];
  const hasMovedOn = match.turn && match.turn.tiles.some((tile) => tile.seat === match.seat);
  part("#verdict").hidden = !past || Boolean(hasMovedOn);
  if (!past) return;
  part("#verdict").className = past.loser === match.seat ? "lost" : "won";
  announce("#verdict", verdictParts(match, past));
}

/** @param {Match} match */
function drawRounds(match) {
  part("#rounds").hidden = match.rounds.length === 0;
  part("#rounds h2").textContent = match.is_live ? "Rounds so far" : "Review";
  const rounds = match.is_live ? [...match.rounds].reverse() : match.rounds;
  part("#rounds ol").replaceChildren(...rounds.map((past) => element("li",
    element("div.tiles", ...past.tiles.map((tile) => letterTile(match, tile))),
    ...verdictParts(match, past))));
}

/**
 * The heading and the text for a match that is over.
 * @param {Match} match
 */
function resultTexts(match) {
  if (!match.is_finished) return ["The match was cut short", ""];
  const { place } = match.seats[match.seat];
  const winners = match.seats.filter((player) => player.place === 1);
  const count = match.substitute_moves;
  const help = count > 0 ? `A bot made ${amount(count, "move")} for you.` : "";
  if (place === 1) return [winners.length === 1 ? "You won the match" : "You tied for first", help];
  return [`${winners.map((player) => player.name).join(" and ")} won the match`,
    match.seats.length > 2 ? `Your place is ${place} of ${match.seats.length}. ${help}` : help];
}

/** @param {Table} table */
function drawRules({ rules, variant, match }) {
  const lines = [
    `On your turn you ${variant.move_phrase}, or challenge the last move.`,
    `You lose the round if you finish a word of ${rules["min-length"]} letters or more` +
      (rules.completion === "called" ? " and the next player challenges it." : "."),
    `If you are challenged, name a word that the sequence ${variant.verb}. If you can, the ` +
      "challenger loses the round. If not, you do.",
    `A lost round costs a life, and each player has ${rules.lives}.` +
      (rules.rounds === "0" ? "" : ` A match ends after ${amount(Number(rules.rounds), "round")}.`),
    "If your time runs out, a bot moves for you, and the results say so.",
  ];
  if (rules.opening !== "0") {
    lines.push(`Each round starts with ${amount(Number(rules.opening), "random letter")}.`);
  }
  if (rules["no-repeats"] === "true") lines.push("A word that ended a round does not count again.");
  if (match && match.allowed.length > 0) lines.push(`Also words: ${match.allowed.join(", ")}.`);
  if (match && match.banned.length > 0) lines.push(`Not words: ${match.banned.join(", ")}.`);
  part("#rules h2").textContent = `How to play ${rules.variant}`;
  part("#rules ul").replaceChildren(...lines.map((line) => element("li", line)));
}

/**
 * Fills an element that a screen reader reads out, unless its text would stay the same.
 * @param {string} selector
 * @param {Content[]} content
 */
function announce(selector, content) {
  const made = element("div", ...content);
  if (made.textContent === part(selector).textContent) return;
  part(selector).replaceChildren(...Array.from(made.childNodes));
}
