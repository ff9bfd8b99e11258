// The board: the sequence, the clock, and the answer that the person is putting together.

const HURRY_MILLISECONDS = 10000;

/** Within this time, the same answer again is taken for a double click or a double key. */
const DOUBLE_MILLISECONDS = 700;

/**
 * A button that is really disabled would lose the keyboard's focus.
 * @param {Element} button
 * @param {boolean} isUsable
 */
function offer(button, isUsable) {
  withAttributes(button, { "aria-disabled": String(!isUsable) });
}

/**
 * @param {HTMLElement} button
 * @param {() => void} act
 */
function onPress(button, act) {
  button.onclick = () => button.getAttribute("aria-disabled") !== "true" && act();
  return button;
}

class Board {
  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {{match: Match, turn: Turn, variant: Variant} | undefined} */
    this.shown = undefined;
    /** The question that can be answered now, or "". */
    this.question = "";
    /** The move so far: its letter goes in front of the tile at `place`. */
    this.draft = { position: "", letter: "", place: 0, isReversed: false };
    this.clock = { ends: 0, whole: 0 };
    this.alphabet = "";
    this.word = /** @type {HTMLInputElement} */ (part("#word input"));
    this.lastAnswer = { text: "", time: -Infinity };

    onPress(part("#add"), () => this.addLetter());
    onPress(part("#challenge"), () => this.answer("!"));
    onPress(part("#give-up"), () => this.answer(""));
    onPress(part("#hint"), () => this.send(`hint ${this.question}`));
    onPress(part("#reverse"), () => this.change({ isReversed: !this.draft.isReversed }));
    part("#word").onsubmit = (event) => {
      event.preventDefault();
      if (this.word.value.trim()) this.answer(this.word.value);
    };
    addEventListener("keydown", (event) => this.onKey(event));
    setInterval(() => this.drawClock(), 200);
  }

  /** @param {string} alphabet */
  setAlphabet(alphabet) {
    if (alphabet === this.alphabet) return;
    this.alphabet = alphabet;
    part("#letters").replaceChildren(...[...alphabet].map((letter) => onPress(
      withAttributes(element("button", capitals(letter)), { tabindex: -1 }),
      () => this.change({ letter }))));
  }

  /** @param {Table} table */
  show({ match, variant, has_hints: hasHints }) {
    const turn = match && match.turn;
    part("#board").hidden = !(match && match.is_live);
    part("#hint").hidden = !hasHints;
    const question = (turn && turn.question) || "";
    const isNew = question !== "" && question !== this.question;
    this.question = question;
    this.shown = match && turn && { match, turn, variant };
    if (!turn) return this.draw();
    const position = JSON.stringify([turn.round, turn.tiles, turn.challenger, turn.question]);
    if (position !== this.draft.position) {
      this.draft = { position, letter: "", place: turn.tiles.length, isReversed: false };
      this.word.value = "";
      this.clock.whole = turn.time_ms;
    }
    this.clock.ends = performance.now() + turn.time_ms;
    this.draw();
    if (isNew && turn.challenger !== undefined) this.word.focus({ preventScroll: true });
    keepFocus(part("#add"));
  }

  /** Until the link is back, nothing can be answered. */
  suspend() {
    this.question = "";
    this.draw();
  }

  /** @param {string} text */
  answer(text) {
    // Challenging and giving up take one press each, and their buttons are in one place.
    const answer = { text: text || "!", time: performance.now() };
    const last = this.lastAnswer;
    const isDouble = answer.text === last.text && answer.time < last.time + DOUBLE_MILLISECONDS;
    if (!this.question || isDouble) return;
    if (answer.text === "!" || !part("#word").hidden) this.lastAnswer = answer;
    this.send(`answer ${this.question} ${text}`);
  }

  addLetter() {
    if (!this.draft.letter) return;
    const letters = this.tiles().map((tile) => tile.letter);
    letters.splice(this.draft.place, 0, this.draft.letter);
    this.answer(letters.join(""));
  }

  /** @param {{letter?: string, place?: number, isReversed?: boolean}} change */
  change(change) {
    Object.assign(this.draft, change);
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.repeat && ["Enter", "!"].includes(event.key)) return event.preventDefault();
    if (!this.question || !part("#word").hidden || event.metaKey) return;
    // Many keyboards type some letters with AltGr, which Windows reports as Ctrl and Alt.
    if ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph")) return;
    const isOnAction = event.target instanceof Element &&
      event.target.matches("a, #leave, #actions button:not(#add):focus-visible");
    const letter = event.key.toLocaleLowerCase(spelling.language);
    const letters = [...this.alphabet];
    const places = this.places();
    /** @type {(step: number) => void} */
    const movePlace = (step) =>
      this.change({ place: places[places.indexOf(this.draft.place) + step] ?? this.draft.place });
    /** @type {(step: number) => void} */
    const moveLetter = (step) =>
      this.pick(letters[letters.indexOf(this.draft.letter) + step] ?? letters[0]);
    const left = getComputedStyle(part("#sequence")).direction === "rtl" ? 1 : -1;
    const act = letters.includes(letter) ? () => this.pick(letter) : new Map([
      ["Enter", isOnAction ? undefined : () => this.addLetter()],
      ["Backspace", () => this.change({ letter: "" })],
      ["!", () => part("#challenge").click()],
      ["?", () => part("#hint").click()],
      ["/", () => part("#reverse").click()],
      ["ArrowLeft", () => movePlace(left)],
      ["ArrowRight", () => movePlace(-left)],
      ["ArrowUp", () => moveLetter(-1)],
      ["ArrowDown", () => moveLetter(1)],
    ]).get(event.key);
    if (!act) return;
    act();
    event.preventDefault();
  }

  /** @param {string} letter */
  pick(letter) {
    this.change({ letter });
    part("#add").focus({ preventScroll: true });
  }

  /** The sequence as the person has turned it. */
  tiles() {
    const tiles = this.shown ? [...this.shown.turn.tiles] : [];
    return this.draft.isReversed ? tiles.reverse() : tiles;
  }

  /** Where a letter may go. */
  places() {
    if (!this.shown) return [];
    const { variant, turn } = this.shown;
    const end = turn.tiles.length;
    if (!variant.allows_prefix || variant.ignores_order) return [end];
    return [...Array(end + 1).keys()].filter((at) => variant.allows_gaps || at === 0 || at === end);
  }

  draw() {
    for (const button of part("#board").querySelectorAll("#letters button, #actions button")) {
      offer(button, this.question !== "");
    }
    if (!this.shown) return;
    const { match, turn, variant } = this.shown;
    const wantsWord = turn.challenger !== undefined && turn.asked === match.seat;
    for (const id of ["#word", "#name-word", "#give-up"]) part(id).hidden = !wantsWord;
    for (const id of ["#add", "#challenge"]) part(id).hidden = wantsWord;
    part("#letters").classList.toggle("unused", wantsWord);
    part("#reverse").hidden = !variant.may_reverse;
    part("#reverse").setAttribute("aria-pressed", String(this.draft.isReversed));
    if (wantsWord || !variant.may_reverse) offer(part("#reverse"), false);
    if (!turn.can_challenge) offer(part("#challenge"), false);
    if (!this.draft.letter) offer(part("#add"), false);
    part("#add").textContent = `Add ${capitals(this.draft.letter) || "a letter"}`;
    [...this.alphabet].forEach((letter, at) => withAttributes(part("#letters").children[at],
      { "aria-pressed": String(letter === this.draft.letter) }));
    announce("#prompt", promptParts(match, turn, variant));
    const [unseen] = unseenRounds(match);
    announce("#remark", [turn.remark || (unseen ? verdictParts(match, unseen).slice(0, 2)
      .map(({ textContent }) => textContent).join(" ") : "")]);
    this.drawSequence(match, Boolean(this.question) && !wantsWord);
    this.drawClock();
  }

  /**
   * @param {Match} match
   * @param {boolean} takesLetter
   */
  drawSequence(match, takesLetter) {
    const latest = latestTile(this.tiles());
    const parts = this.tiles().map((tile) => {
      const made = letterTile(match, tile);
      made.classList.toggle("latest", tile === latest);
      return made;
    });
    for (const place of takesLetter ? this.places().reverse() : []) {
      const gap = withAttributes(element("button.gap", "+"),
        { "aria-label": `Put the letter at place ${place + 1}`, tabindex: -1 });
      parts.splice(place, 0, place === this.draft.place
        ? element("span.tile.draft", capitals(this.draft.letter))
        : onPress(gap, () => this.change({ place })));
    }
    styled(part("#sequence"), { "--count": String(parts.length) }).replaceChildren(...parts);
  }

  drawClock() {
    const left = Math.max(0, this.clock.ends - performance.now());
    const seconds = Math.ceil(left / 1000);
    part("#clock").textContent =
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const isShort = left < Math.min(HURRY_MILLISECONDS, this.clock.whole / 3);
    part("#board").classList.toggle("hurry", Boolean(this.question) && isShort);
    part("#board progress").setAttribute("value", String(left / Math.max(1, this.clock.whole)));
  }
}

/** @param {Tile[]} tiles */
function latestTile(tiles) {
  const played = tiles.filter((tile) => tile.turn !== undefined);
  return played.find((tile) => tile.turn === played.length - 1);
}

/**
 * @param {Match} match
 * @param {Turn} turn
 * @param {Variant} variant
 * @returns {Content[]}
 */
function promptParts(match, turn, variant) {
  const isOwn = turn.asked === match.seat;
  if (turn.challenger !== undefined) {
    if (!isOwn) return [element("b", seatName(match, turn.asked), " must name a word.")];
    const letters = capitals(turn.tiles.map((tile) => tile.letter).join(""));
    return [element("b", seatName(match, turn.challenger), " challenges you."),
      ` Name a word that ${letters} ${variant.verb}.`];
  }
  const isAway = match.seats[turn.asked].away;
  const who = isOwn ? ["Your turn."]
    : [seatName(match, turn.asked), isAway ? " is away." : " is thinking."];
  const latest = latestTile(turn.tiles);
  if (!latest || latest.seat === undefined) {
    return [element("b", ...who), ` Round ${turn.round + 1} begins.`];
  }
  /** @type {(tile: Tile) => Content[]} */
  const told = ({ seat = 0, letter, by_substitute: isSubstitutes }) => {
    if (!isSubstitutes) return [" ", seatName(match, seat), ` added ${capitals(letter)}.`];
    const whom = seat === match.seat ? "you" : seatName(match, seat);
    return [` A bot added ${capitals(letter)} for `, whom, "."];
  };
  const lap = (latest.turn || 0) - match.seats.length;
  const missed =
    turn.tiles.filter((tile) => tile.by_substitute && tile !== latest && (tile.turn || 0) > lap);
  return [element("b", ...who), ...[...missed, latest].flatMap(told)];
}
