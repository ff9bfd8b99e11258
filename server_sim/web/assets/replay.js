// Steps through a finished match, by hand or at a pace that people can follow.

/**
 * @typedef {{seat: number, action: string, letter?: string, position?: number, reversed?: true,
 *   bluff?: true, blunder?: true, unjudged?: true, us?: number}} Step
 * @typedef {{opening: string, sequence: string, steps: Step[], loser: number, word: string,
 *   ending: string}} Round
 * @typedef {{number: number, seats: (Seat & {place: number})[], rounds: Round[]}} Match
 * @typedef {{
 *   find: (number: number) => Promise<Match | undefined>,
 *   next: (shown: number) => number | undefined,
 *   lives: () => number,
 *   missing: (number: number) => string}} MatchSource `next` is the match to play after `shown`
 */

const STEP_MILLISECONDS = 800;
const VERDICT_MILLISECONDS = 2600;

/** @param {Step[]} steps */
function markClasses(...steps) {
  return `${steps.some((step) => step.bluff) ? "bluff" : ""}.` +
    (steps.some((step) => step.blunder) ? "blunder" : "");
}

/**
 * @param {Step} step
 * @param {Round} round
 * @param {Seat} seat
 */
function stepCaption(step, round, seat) {
  let deed = round.word ? `names ${round.word.toUpperCase()}` : "has no word";
  if (step.action === "challenge") deed = "challenges";
  if (step.letter) deed = `adds ${step.letter.toUpperCase()}`;
  if (step.reversed) deed = `reverses the letters and ${deed}`;
  const time = step.us === undefined ? "" : element("span.quiet", ` in ${timeText(step.us)}`);
  const remark = [step.bluff && "a bluff", step.blunder && "throws away a safe round",
    step.unjudged && (step.bluff ? "is too hard to judge" : "too hard to judge")]
    .filter((phrase) => phrase).join(" that ");
  return [nameTag(seat), ` ${deed}`, time,
    remark && element(`em.${markClasses(step)}`, ` — ${remark}`)];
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

class Replay {
  /** @param {MatchSource} source */
  constructor(source) {
    this.source = source;
    /** @type {Match | undefined} */
    this.match = undefined;
    /** @type {{round: number, step: number}[]} a round's last frame is its verdict */
    this.frames = [];
    this.position = 0;
    this.playing = true;
    this.requests = 0;
    this.input = /** @type {HTMLInputElement} */ (part("#number"));

    part("#back").onclick = () => this.stopAt(this.position - 1);
    part("#forward").onclick = () => this.stopAt(this.position + 1);
    part("#play").onclick = () => this.setPlaying(!this.playing);
    part("#controls").onsubmit = (event) => {
      event.preventDefault();
      history.replaceState(null, "", `#match=${this.input.valueAsNumber}`);
      this.followLink();
    };
    document.onkeydown = ({ key, target }) => {
      if (target === this.input) return;
      if (key === "ArrowLeft") this.stopAt(this.position - 1);
      if (key === "ArrowRight") this.stopAt(this.position + 1);
    };
    window.onhashchange = () => this.followLink();
    this.followLink().then(() => this.tick());
  }

  /** An address that ends in #match=12&step=3 stops there. */
  async followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!link.has("match")) return;
    this.setPlaying(false);
    if (await this.open(Number(link.get("match")))) this.stopAt(Number(link.get("step")) || 0);
  }

  /** @param {number} number */
  async open(number) {
    const request = ++this.requests;
    const match = await this.source.find(number);
    if (request !== this.requests) return false;
    part("#replay").hidden = false;
    part("#replay .note").textContent = match ? "" : this.source.missing(number);
    if (!match) return false;
    this.match = match;
    this.frames = match.rounds.flatMap(({ steps }, round) =>
      Array.from({ length: steps.length + 1 }, (_, step) => ({ round, step })));
    this.position = 0;
    if (document.activeElement !== this.input) this.input.valueAsNumber = number;
    part("#rounds").replaceChildren(
      ...match.rounds.map((round, index) => this.roundButton(round, index)));
    this.draw();
    return true;
  }

  /**
   * @param {Round} round
   * @param {number} index
   */
  roundButton({ steps, sequence }, index) {
    const button = element(`button.${markClasses(...steps)}`, `${index + 1} ${sequence}`);
    button.onclick = () => this.stopAt(this.frames.findIndex((frame) => frame.round === index));
    return button;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    part("#replay .note").textContent = "";
    part("#play").textContent = playing ? "Pause" : "Play";
  }

  /** @param {number} position */
  stopAt(position) {
    this.setPlaying(false);
    this.position = Math.max(0, Math.min(Math.floor(position), this.frames.length - 1));
    this.draw();
  }

  async tick() {
    if (this.playing && this.position + 1 < this.frames.length) {
      ++this.position;
      this.draw();
    } else if (this.playing) {
      const next = this.source.next(this.match ? this.match.number : -1);
      if (next !== undefined) await this.open(next);
    }
    const following = this.frames[this.position + 1];
    const atVerdict = this.playing && this.match && (!following || following.step === 0);
    setTimeout(() => this.tick(), atVerdict ? VERDICT_MILLISECONDS : STEP_MILLISECONDS);
  }

  draw() {
    const match = this.match;
    if (!match) return;
    const frame = this.frames[this.position];
    const round = match.rounds[frame.round];
    const step = round.steps[frame.step];
    const lives = this.source.lives();
    const seats = match.seats.map((seat) => ({ ...seat, lives }));
    const decided = match.rounds.slice(0, frame.round + (step ? 0 : 1));
    for (const { loser } of decided) --seats[loser].lives;
    const isLast = this.position === this.frames.length - 1;
    const caption = step ? stepCaption(step, round, seats[step.seat])
      : [round.ending, isLast ? outcomeCaption(match) : ""];

    part("#replay h2").textContent = `Replay · match ${match.number} · round ${frame.round + 1}`;
    part("#stage").replaceChildren(
      seatsRow(seats, lives, step ? step.seat : round.loser),
      tilesRow(tilesAfter(round, frame.step + 1, seats)),
      element("p.caption", ...caption));
    Array.from(part("#rounds").children).forEach((button, index) => {
      if (index === frame.round) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
  }
}
