// Draws what stands around the board: the players, the verdicts and the rules.

/**
 * @typedef {{letter: string, turn?: number, seat?: number, by_substitute?: boolean}} Tile
 * @typedef {{round: number, asked: number, tiles: Tile[], can_challenge: boolean, time_ms: number,
 *   remark: string, challenger?: number, question?: string}} Turn
 * @typedef {{round: number, loser: number, loss: string, tiles: Tile[], review: string,
 *   hinted: boolean, substitute_moves: number[]}} PastRound
 * @typedef {{seat: number, seats: {name: string, lives: number, place: number, away: boolean}[],
 *   allowed: string[], banned: string[], rounds: PastRound[], substitute_moves: number[],
 *   is_live: boolean, is_finished: boolean, turn?: Turn}} Match
 * @typedef {{in_words: string[], verb: string, allows_prefix: boolean, allows_gaps: boolean,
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
  return element(`span.tile.${colour}.${tile.by_substitute ? "substitute" : ""}`,
    capitals(tile.letter));
}

/**
 * @param {Match} match
 * @param {number} lives that each seat starts with
 */
function drawSeats(match, lives) {
  part("#seats").replaceChildren(...match.seats.map((player, seat) => {
    const isAsked = match.turn && match.turn.asked === seat;
    const look = `${seatColour(match, seat)}.${isAsked ? "asked" : ""}`;
    const left = player.away ? `${player.lives}, away` : `${player.lives} of ${lives}`;
    return element(`li.${look}`, seatName(match, seat),
      element("span.quiet", player.lives === 0 ? "out" : `♥ ${left}`));
  }));
}

/**
 * @param {Match} match
 * @param {number[]} counts by seat
 */
function substitutesText(match, counts) {
  const names = match.seats.map(({ name }, seat) => (seat === match.seat ? "you" : name));
  return counts.flatMap((count, seat) =>
    (count === 0 ? [] : [`A bot made ${amount(count, "move")} for ${names[seat]}.`])).join(" ");
}

/**
 * @param {Match} match
 * @param {PastRound} past
 */
function verdictParts(match, past) {
  const isOwn = past.loser === match.seat;
  const notes =
    [past.hinted ? "You took a hint." : "", substitutesText(match, past.substitute_moves)];
  return [
    element("p", element("b", seatName(match, past.loser), ` lost round ${past.round + 1}`),
      `: ${isOwn ? "you" : "they"} ${past.loss}.`),
    element("p.review", past.review),
    element("p.quiet", notes.join(" ").trim()),
  ];
}

/**
 * Bots answer at once, and may play whole rounds without the person. So the latest verdict, and
 * before it the person's own loss, stay until the person has moved in a later round.
 * @param {Match} match
 */
function unseenRounds({ seat, turn, rounds }) {
  /** @type {(round: {tiles: Tile[]}) => boolean} */
  const hasOwnMove = ({ tiles }) => tiles.some((tile) => tile.seat === seat && !tile.by_substitute);
  if (rounds.length === 0 || (turn && hasOwnMove(turn))) return [];
  const own = [...rounds].reverse().find((past) => past.loser === seat || hasOwnMove(past));
  const latest = rounds[rounds.length - 1];
  return own && own.loser === seat && own !== latest ? [own, latest] : [latest];
}

/** @param {Match} match */
function drawVerdict(match) {
  const unseen = unseenRounds(match);
  part("#verdict").hidden = unseen.length === 0;
  part("#verdict").className = unseen[0]?.loser === match.seat ? "lost" : "won";
  announce("#verdict", unseen.flatMap((past) => verdictParts(match, past)));
}

/** @param {Match} match */
function drawRounds(match) {
  part("#rounds").hidden = match.rounds.length === 0;
  part("#rounds h2").textContent = match.is_live ? "Rounds so far" : "Review";
  const rounds = match.is_live ? [...match.rounds].reverse() : match.rounds;
  part("#rounds ol").replaceChildren(...rounds.map((past) => element("li",
    letterRow(past.tiles.map((tile) => letterTile(match, tile))),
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
  const help = substitutesText(match, match.substitute_moves);
  if (place === 1) return [winners.length === 1 ? "You won the match" : "You tied for first", help];
  return [`${winners.map(({ name, away }) => (away ? `A bot in ${name}'s place` : name))
    .join(" and ")} won the match`,
    match.seats.length > 2 ? `Your place is ${place} of ${match.seats.length}. ${help}` : help];
}

/** @param {Table} table */
function drawRules({ rules, variant, match }) {
  const lines =
    [...variant.in_words, "If your time runs out, a bot moves for you, and all are told."];
  if (match && match.allowed.length > 0) lines.push(`Also words: ${match.allowed.join(", ")}.`);
  if (match && match.banned.length > 0) lines.push(`Not words: ${match.banned.join(", ")}.`);
  part("#rules h2").textContent = `How to play ${rules.variant}`;
  part("#rules ul").replaceChildren(...lines.map((line) => element("li", line)));
}

/** @param {Table} table */
function drawShortcuts({ variant, has_hints: hasHints }) {
  const keys = [
    ["A letter, or ↑ ↓", "chooses a letter"],
    variant.allows_prefix && !variant.ignores_order && ["← →", "choose its place"],
    variant.may_reverse && ["/", "reverses the others"],
    ["Enter", "adds it"],
    ["!", "challenges"],
    hasHints && ["?", "gives a hint"],
  ];
  patch(part("#shortcuts dl"),
    keys.flatMap((key) => (key ? [element("dt", key[0]), element("dd", key[1])] : [])));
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
