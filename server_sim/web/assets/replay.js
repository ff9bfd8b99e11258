// Steps through a finished match, by hand or at a pace that people can follow.

const STEP_MILLISECONDS = 800;
const VERDICT_MILLISECONDS = 3000;
/** How often it asks for a match that is not finished. */
const ASK_MILLISECONDS = 400;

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
    return this.startOf(round) + match.rounds[round].losing_step;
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
    patch(part("#chances"), []);
    part("#rounds").replaceChildren(...rounds.map((round, index) => this.roundItem(round, index)));
    this.onOpen();
  }

  /**
   * @param {Round} round
   * @param {number} index
   */
  roundItem(round, index) {
    const marks = [round.steps.some((step) => step.bluff) && "bluff",
      round.steps.some((step) => step.blunder) && "??",
      round.steps.some((step) => step.hurts_match) && "?!"].filter((mark) => mark).join(" ");
    const button = element("button", element("b", `${index + 1} ${capitals(round.sequence)}`),
      ` ${round.ending} `, element(`em.${markClasses(...round.steps)}`, marks));
    button.onclick = () => this.stopAt(this.startOf(index) + round.losing_step);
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
      } else if (this.view.room && this.showRunning()) {
        this.timer = setTimeout(() => this.tick(), ASK_MILLISECONDS);
        return;
      }
    }
    this.awaitTick();
  }

  /** Bots that are too slow to supply replays are slow enough to be watched as they play. */
  showRunning() {
    const card = this.source.runningCard();
    if (!card) return false;
    part("#replay").hidden = false;
    patch(part("#replay h2"), ["Now playing"]);
    patch(part("#stage"), [card]);
    patch(part("#chances"), []);
    return true;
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
    const isLosing = step && frame.step === round.losing_step;
    if (isLosing) caption.push(element("b.loss", "The losing move"));
    if (!step && round.sent !== undefined) caption.push(" It sent: ", element("code", round.sent));
    if (this.position === this.frames.length - 1) caption.push(outcomeCaption(match));

    patch(part("#replay h2"), [`Replay · match ${match.number} · round ${frame.round + 1}`]);
    patch(part("#stage"), [
      seatsRow(seats, lives, step ? step.seat : round.loser, botLink),
      tilesRow(tilesAfter(round, frame.step + 1, seats)),
      element("p.caption", ...caption)]);
    patch(part("#chances"), chancesChart(match, this.position));
    [...part("#rounds").children].forEach((button, index) => {
      if (index === frame.round) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
  }
}
