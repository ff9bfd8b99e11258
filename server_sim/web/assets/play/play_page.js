// Starts the page, and passes each line from the seat to the part that shows it.

/**
 * @type {{seat: {name: string, opponents: {login: string, name: string, level: string}[]},
 *   awaited: string[], table?: Table}}
 */
const known = { seat: { name: "", opponents: [] }, awaited: [] };
const seatLink = new SeatLink(takeLine, showTrouble);
const board = new Board((line) => seatLink.send(line));
const opponentChoice = /** @type {HTMLSelectElement} */ (part("#lobby select"));

/**
 * @param {string} kind
 * @param {string} rest
 */
function takeLine(kind, rest) {
  if (kind === "seat") {
    const seat = known.seat = JSON.parse(rest);
    seatLink.keepSecret(seat.secret);
    opponentChoice.replaceChildren(...known.seat.opponents.map(({ login, name, level }) =>
      new Option(level ? `${name} (${level})` : name, login, false,
        login === sessionStorage.opponent)));
  } else if (kind === "table") {
    drawTable(known.table = JSON.parse(rest));
  } else if (kind === "awaited") {
    known.awaited = JSON.parse(rest);
    if (known.table) drawLobby(known.table);
  }
  drawTitle();
}

/** @param {string} trouble */
function showTrouble(trouble) {
  announce("#notice", [trouble]);
  document.body.classList.toggle("offline", trouble !== "");
  if (trouble) board.suspend();
  drawTitle();
}

function drawTitle() {
  document.title = `${board.question ? "Your turn" : "Play"} · GHOST`;
}

/** @param {Table} table */
function drawTable(table) {
  const { match, rules } = table;
  spelling.language = rules.language;
  part("main").hidden = false;
  for (const id of ["#seats", "#verdict", "#rounds"]) part(id).hidden = !match;
  const isPlaying = Boolean(match && match.is_live);
  // A match's board and its result are both at the top, which a phone may have scrolled past.
  if (isPlaying === part("#leave").hidden) scrollTo(0, 0);
  part("#leave").hidden = !isPlaying;
  if (match) {
    drawSeats(match, Number(rules.lives));
    drawVerdict(match);
    drawRounds(match);
  }
  drawLobby(table);
  drawRules(table);
  drawShortcuts(table);
  board.setAlphabet(rules.letters);
  board.show(table);
  // Not the button, or a key that was meant for the last turn would start the next match.
  if (!isPlaying) keepFocus(part("#lobby h2"));
}

/** @param {Table} table */
function drawLobby({ match, is_waiting: isWaiting }) {
  const isVisitor = seatLink.hasVisitors;
  let texts = isVisitor ? ["Play a house bot", "Your matches are not rated."]
    : ["Ready to play?", `Your name here is ${known.seat.name}. No clock runs until you start.`];
  if (match) texts = resultTexts(match);
  const awaited = known.awaited.join(" and ") || "the other players";
  if (isWaiting) texts = [`Waiting for ${awaited}…`, "It starts when all have pressed Play."];
  part("#lobby").hidden = Boolean(match && match.is_live);
  part("#lobby h2").textContent = texts[0];
  part("#lobby p").textContent = texts[1];
  part("#lobby form").hidden = isWaiting;
  part("#lobby label").hidden = !isVisitor;
  part("#lobby button").textContent = match ? "Play again" : "Play";
}

part("#lobby form").onsubmit = (event) => {
  event.preventDefault();
  seatLink.send(`play ${opponentChoice.value}`);
};
opponentChoice.onchange = () => sessionStorage.setItem("opponent", opponentChoice.value);
addEventListener("beforeunload", (event) => {
  if (!part("#leave").hidden && !seatLink.isOver) event.preventDefault();
});
part("#leave").onclick = () => {
  if (confirm("A bot will finish this match for you. Leave it?")) seatLink.send("leave");
};
seatLink.start();
