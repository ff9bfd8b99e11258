// Draws what is going on at the server now: matches in progress, who is there, and how to join.

/**
 * @typedef {{round: number, sequence: string, ending: string}} Verdict
 * @typedef {{number: number, round: number, seats: Seat[], sequence: string,
 *   owners: (number | null)[], asked: number, challenged: boolean,
 *   verdict: Verdict | null}} Running
 * @typedef {{bots: {name: string, connected: boolean}[], entered: number, connected: number,
 *   awaited: number, first_match: number, running_count: number, running: Running[]}} Scene
 * @typedef {{host: string, port: number, loopback: boolean, token: boolean, tls: boolean}} Joining
 * @typedef {{running: Running, since: number, askedAt?: number, finished?: Match}} Card
 *   `since` is when its verdict appeared, and `askedAt` when the server was asked for its end
 */

const MOST_CARDS = 6;

/**
 * @param {Running} match
 * @param {number} lives at the start
 */
function runningCard(match, lives) {
  const { number, round, seats, sequence, owners, asked, challenged, verdict } = match;
  const letters = [...sequence];
  const tiles = owners.map((owner, at) =>
    ({ letter: letters[at], seat: owner === null ? undefined : seats[owner] }));
  return element("div.card",
    element("small", link({ match: number }, `Match ${number}`), ` · round ${round + 1}`),
    tilesRow([...tiles, { letter: challenged ? "?" : "", seat: seats[asked], mark: "next" }]),
    seatsRow(seats, lives, asked, botLink),
    seats[asked].away ? element("p.bad", `Waiting for ${seats[asked].name} to come back.`) : "",
    element("p.verdict", !verdict ? "" : `Round ${verdict.round + 1}` +
      `${verdict.sequence && `, ${capitals(verdict.sequence)}`}: ${verdict.ending}`));
}

/**
 * @param {Match} match
 * @param {number} lives at the start
 */
function finishedCard(match, lives) {
  const last = match.rounds[match.rounds.length - 1];
  return element("div.card",
    element("small", link({ match: match.number }, `Match ${match.number}`), " · finished"),
    tilesRow(tilesAfter(last, last.steps.length, match.seats)),
    seatsRow(match.seats, lives, last.loser, botLink),
    element("p.verdict", last.ending, outcomeCaption(match)));
}

/** Keeps each verdict, also a match's last one, on its card for long enough to read it. */
class RunningCards {
  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    /** @type {Map<number, Card>} */
    this.cards = new Map();
  }

  /** @param {Scene} scene */
  draw({ running, running_count: count }) {
    const now = performance.now();
    for (const [number, card] of this.cards) {
      const latest = running.find((match) => match.number === number);
      if (latest) this.update(card, latest, now);
      else this.finish(card, now);
    }
    for (const match of running) {
      if (this.cards.size === MOST_CARDS || this.cards.has(match.number)) continue;
      this.cards.set(match.number, { running: match, since: now });
    }
    const lives = this.source.lives();
    const cards = [...this.cards.values()];
    const unseen = count - running.filter(({ number }) => this.cards.has(number)).length;
    fill("running", cards.map((card) =>
      (card.finished ? finishedCard(card.finished, lives) : runningCard(card.running, lives))),
    unseen > 0 ? `And ${countText(unseen)} more.` : "");
  }

  /**
   * @param {Card} card
   * @param {Running} latest
   * @param {number} now
   */
  update(card, latest, now) {
    const shown = card.running.verdict;
    const isHeld = shown !== null && now < card.since + VERDICT_MILLISECONDS;
    if (!isHeld && latest.verdict?.round !== shown?.round) card.since = now;
    card.running = isHeld ? { ...latest, verdict: shown } : latest;
    card.askedAt = undefined;
  }

  /**
   * For a match that the server no longer lists. Usually it has ended.
   * @param {Card} card
   * @param {number} now
   */
  async finish(card, now) {
    if (card.askedAt === undefined) card.since = now;
    if (now > card.since + VERDICT_MILLISECONDS) this.cards.delete(card.running.number);
    if (card.finished || now < (card.askedAt ?? -Infinity) + VERDICT_MILLISECONDS / 3) return;
    card.askedAt = now;
    const finished = await this.source.match(card.running.number);
    if (finished) Object.assign(card, { finished, since: performance.now() });
  }
}

/** @param {Scene} scene */
function drawLobby({ bots, connected: present, entered }) {
  const chips = bots.map(({ name, connected }) =>
    element(connected ? "span.chip" : "span.chip.away", element("span.name", name)));
  fill("lobby", chips, chips.length > 0 && chips.length < entered
    ? `${countText(present)} of ${countText(entered)} are connected.` : "");
}

/** @param {Joining | undefined} joining */
function drawJoining(joining) {
  if (!joining) return fill("joining", [], "");
  const { host, port, loopback, token, tls } = joining;
  // A server that listens on all its addresses is reached by the same name as this page.
  const isWildcard = host === "0.0.0.0" || host === "::";
  const bracketed = host.includes(":") ? `[${host}]` : host;
  const server = `${isWildcard ? location.hostname : bracketed}:${port}`;
  const [setting, value] = token ? ["GHOST_INVITATION", "ghost://…"] : ["GHOST_SERVER", server];
  const name = token ? "" : "export GHOST_NAME=NAME\n";
  const flag = tls && !token ? " --tls" : "";
  const download = withAttributes(element("a", "ghost_connect.py"),
    { href: "ghost_connect.py", download: "" });
  fill("joining", [element("ol",
    element("li", "Write a program that reads a line and prints a line. Download ", download,
      ", which needs only Python 3.9."),
    element("li", token ? "Ask the host for your invitation, and set it:" : "Choose a name:",
      element("pre", `${name}export ${setting}='${value}'`),
      "In PowerShell, write $env: in place of “export ”."),
    element("li", "Start your program with it:",
      element("pre", `python3 ghost_connect.py${flag} python3 my_bot.py`),
      "Or enter one of ours:", element("pre", `ghost-bot play${flag}`)))],
  loopback ? `Only programs on the server's own machine can reach ${server}.`
    : `The server is at ${server}.`);
}
