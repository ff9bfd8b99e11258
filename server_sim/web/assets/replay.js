// Steps through a finished match, by hand or at a pace that people can follow.

/**
 * @typedef {{seat: number, action: string, letter?: string, position?: number, reversed?: true,
 *   by_substitute?: true,
 *   bluff?: true, blunder?: true, unjudged?: true, us?: number}} Step
 * @typedef {{opening: string, sequence: string, steps: Step[], loser: number, word: string,
 *   reason: string, ending: string, sent?: string}} Round
 * @typedef {{number: number, seats: (Seat & {place: number})[], rounds: Round[]}} Match
 */

const STEP_MILLISECONDS = 800;
const VERDICT_MILLISECONDS = 3000;
/** How often it asks for a match that is not finished. */
const ASK_MILLISECONDS = 400;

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
  if (step.by_substitute) deed += " (by a substitute)";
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

/** @param {Round} round */
function isForfeited({ reason }) {
  return !["completed_word", "failed_challenge", "no_word"].includes(reason);
}

/**
 * The loser's first blunder, or else its last move. A forfeit has no move, so it is the verdict.
 * @param {Round} round
 */
function losingStep(round) {
  const own = round.steps.filter(({ seat, action }) => seat === round.loser && action !== "word");
  if (isForfeited(round) || own.length === 0) return round.steps.length;
  return round.steps.indexOf(own.find((step) => step.blunder) || own[own.length - 1]);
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
  const avoidable =
    lost.find((round) => isForfeited(round) || round.steps[losingStep(round)]?.blunder);
  return rounds.indexOf(avoidable || lost[lost.length - 1] || rounds[rounds.length - 1]);
}

class Replay {
  /**
   * @param {Source} source
   * @param {(match: number, step: number) => void} onStep told where the viewer has gone
   * @param {() => void} onOpen told when another match is shown
   */
  constructor(source, onStep, onOpen) {
    this.source = source;
    this.onStep = onStep;
    this.onOpen = onOpen;
    /** @type {View} without a match, it plays one after the other */
    this.view = {};
    /** @type {Match | undefined} */
    this.match = undefined;
    /** @type {{round: number, step: number}[]} a round's last frame is its verdict */
    this.frames = [];
    this.position = 0;
    this.playing = false;
    this.requests = 0;
    this.timer = 0;
    this.input = /** @type {HTMLInputElement} */ (part("#number"));

    part("#back").onclick = () => this.stopAt(this.position - 1);
    part("#forward").onclick = () => this.stopAt(this.position + 1);
    part("#play").onclick = () => this.togglePlaying();
    part("#controls").onsubmit = (event) => {
      event.preventDefault();
      goTo({ ...filterOf(this.view), match: this.input.valueAsNumber });
      part("#forward").focus();
    };
    document.onkeydown = ({ key, target, altKey, ctrlKey, metaKey }) => {
      const usesArrows = target instanceof Element && target.matches("input, select, .scrolls");
      if (usesArrows || altKey || ctrlKey || metaKey) return;
      if (key === "ArrowLeft") this.stopAt(this.position - 1);
      if (key === "ArrowRight") this.stopAt(this.position + 1);
    };
  }

  /** Stops, and drops the answers that are still to come. */
  pause() {
    ++this.requests;
    clearTimeout(this.timer);
    this.setPlaying(false);
  }

  /** @param {View} view */
  async show(view) {
    this.pause();
    this.view = view;
    if (view.match !== undefined) return this.openWanted(view.match);
    this.load(undefined);
    part("#replay").hidden = true;
    if (view.bot !== undefined) return;
    this.setPlaying(true);
    this.tick();
  }

  /**
   * Asks again for as long as the match may still come.
   * @param {number} number
   */
  async openWanted(number, wasAwaited = false) {
    const request = this.requests;
    const match = this.match?.number === number ? this.match : await this.source.match(number);
    if (request !== this.requests) return;
    this.load(match);
    if (!wasAwaited) this.input.valueAsNumber = number;
    if (match) return this.moveTo(this.positionOf(match, wasAwaited ? Infinity : 0));
    const { text, mayCome, preview = [] } = this.source.missing(number);
    patch(part("#replay h2"), [`Match ${number}`]);
    patch(part("#stage"), [...preview, element("p.caption", text)]);
    if (mayCome) this.timer = setTimeout(() => this.openWanted(number, true), ASK_MILLISECONDS);
  }

  /**
   * @param {Match} match
   * @param {number} otherwise for an address without a step
   */
  positionOf(match, otherwise) {
    const { step = otherwise } = this.view;
    if (step !== "loss") return step;
    const round = losingRound(match, this.view);
    return this.startOf(round) + losingStep(match.rounds[round]);
  }

  /** @param {number} round */
  startOf(round) {
    return this.frames.findIndex((frame) => frame.round === round);
  }

  /** @param {Match | undefined} match */
  load(match) {
    const rounds = match ? match.rounds : [];
    this.match = match;
    this.frames = rounds.flatMap(({ steps }, round) =>
      Array.from({ length: steps.length + 1 }, (_, step) => ({ round, step })));
    part("#replay").hidden = false;
    part("#rounds").replaceChildren(...rounds.map((round, index) => this.roundItem(round, index)));
    this.onOpen();
  }

  /**
   * @param {Round} round
   * @param {number} index
   */
  roundItem(round, index) {
    const marks = [round.steps.some((step) => step.bluff) && "bluff",
      round.steps.some((step) => step.blunder) && "??"].filter((mark) => mark).join(" ");
    const button = element("button", element("b", `${index + 1} ${round.sequence.toUpperCase()}`),
      ` ${round.ending} `, element(`em.${markClasses(...round.steps)}`, marks));
    button.onclick = () => this.stopAt(this.startOf(index) + losingStep(round));
    return button;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    part("#play").textContent = playing ? "Pause" : "Play";
  }

  togglePlaying() {
    if (this.playing || !this.match) return this.stopAt(this.position);
    this.stopAt((this.position + 1) % this.frames.length);
    this.setPlaying(true);
    this.awaitTick();
  }

  /** @param {number} position */
  stopAt(position) {
    if (!this.match) return;
    this.pause();
    this.view = { ...this.view, match: this.match.number };
    this.moveTo(position);
    this.onStep(this.match.number, this.position);
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.frames.length - 1));
    this.draw();
  }

  async tick() {
    const request = this.requests;
    const isWanted = this.view.match !== undefined;
    if (this.match && this.position + 1 < this.frames.length) {
      this.moveTo(this.position + 1);
      if (isWanted) this.onStep(this.match.number, this.position);
    } else if (isWanted) {
      return this.pause();
    } else {
      const next = this.source.next(this.match?.number);
      const match = next === undefined ? undefined : await this.source.match(next);
      if (request !== this.requests) return;
      if (match) {
        this.load(match);
        if (document.activeElement !== this.input) this.input.valueAsNumber = match.number;
        this.moveTo(0);
      }
    }
    this.awaitTick();
  }

  awaitTick() {
    const atVerdict = this.match && (this.frames[this.position + 1]?.step ?? 0) === 0;
    const wait = atVerdict ? VERDICT_MILLISECONDS : STEP_MILLISECONDS;
    this.timer = setTimeout(() => this.tick(), wait);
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
    const caption = step ? stepCaption(step, round, seats[step.seat]) : [round.ending];
    const isLosing = step && frame.step === losingStep(round);
    if (isLosing) caption.push(element("b.loss", "The losing move"));
    if (!step && round.sent !== undefined) caption.push(" It sent: ", element("code", round.sent));
    if (this.position === this.frames.length - 1) caption.push(outcomeCaption(match));

    patch(part("#replay h2"), [`Replay · match ${match.number} · round ${frame.round + 1}`]);
    patch(part("#stage"), [
      seatsRow(seats, lives, step ? step.seat : round.loser, botLink),
      tilesRow(tilesAfter(round, frame.step + 1, seats)),
      element("p.caption", ...caption)]);
    [...part("#rounds").children].forEach((button, index) => {
      if (index === frame.round) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
  }
}
