// Starts the page, and passes each line from the seat to the part that shows it.

/** @type {{seat: {name: string, opponents: string[]}}} */
const known = { seat: { name: "", opponents: [] } };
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
    if (opponentChoice.length === 0) {
      opponentChoice.append(...known.seat.opponents.map((name) => new Option(name, name)));
    }
  } else if (kind === "table") {
    drawTable(JSON.parse(rest));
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
  board.setAlphabet(rules.letters);
  board.show(table);
}

/** @param {Table} table */
function drawLobby({ match, is_waiting: isWaiting }) {
  const isVisitor = known.seat.opponents.length > 0;
  let texts = isVisitor ? ["Play a house bot", "Your matches are not rated."]
    : ["Ready to play?", `Your name here is ${known.seat.name}. No clock runs until you start.`];
  if (match) texts = resultTexts(match);
  if (isWaiting) texts = ["Waiting for the other players…", "The match starts when all are ready."];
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
part("#leave").onclick = () => {
  if (confirm("A bot will finish this match for you. Leave it?")) seatLink.send("leave");
};
seatLink.start();
