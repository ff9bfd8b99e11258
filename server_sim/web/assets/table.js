// Draws a match at one moment: its seats with their G-H-O-S-T, and the letters on the table.

/**
 * @typedef {Named & {lives: number, away?: boolean}} Seat
 * @typedef {{letter: string, seat?: Seat, mark?: string}} Tile an opening's letters have no seat
 */

/**
 * @param {number} left
 * @param {number} lives at the start
 */
function livesTag(left, lives) {
  const lost = lives - left;
  const signs = lives === 5 ? "GHOST" : "✕".repeat(lost) + "●".repeat(left);
  const tag = lives > 8 ? element("span.quiet", `${left} of ${lives}`)
    : element("span.lives", element("b", signs.slice(0, lost)), signs.slice(lost));
  return withAttributes(tag, { role: "img", "aria-label": `${left} of ${lives} lives left` });
}

/**
 * @param {Seat[]} seats
 * @param {number} lives at the start
 * @param {number} active the seat to light up
 * @param {(seat: Seat) => Content} drawName
 */
function seatsRow(seats, lives, active, drawName = nameTag) {
  return element("div.seats", ...seats.map((seat, index) => element(
    `div.seat.${index === active ? "asked" : ""}.${seat.lives === 0 ? "out" : ""}`,
    drawName(seat), seat.away ? element("b.bad", "away") : "", livesTag(seat.lives, lives))));
}

/** @param {Tile[]} tiles */
function tilesRow(tiles) {
  return letterRow(tiles.map(({ letter, seat, mark = "" }) => {
    const tile = element(`span.tile.${mark}`, capitals(letter));
    return seat ? coloured(tile, seat) : tile;
  }));
}
