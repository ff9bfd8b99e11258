// The board: the sequence, the clock, and the answer that the person is putting together.

const HURRY_MILLISECONDS = 10000;

/** @param {string} selector of a button or a fieldset */
function control(selector) {
  return /** @type {HTMLButtonElement} */ (part(selector));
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

    part("#add").onclick = () => this.addLetter();
    part("#challenge").onclick = () => this.answer("!");
    part("#give-up").onclick = () => this.answer("");
    part("#hint").onclick = () => this.send(`hint ${this.question}`);
    part("#reverse").onclick = () => this.change({ isReversed: !this.draft.isReversed });
    part("#word").onsubmit = (event) => {
      event.preventDefault();
      this.answer(this.word.value);
    };
    addEventListener("keydown", (event) => this.onKey(event));
    setInterval(() => this.drawClock(), 200);
  }

  /** @param {string} alphabet */
  setAlphabet(alphabet) {
    if (alphabet === this.alphabet) return;
    this.alphabet = alphabet;
    part("#letters").replaceChildren(...[...alphabet].map((letter) => {
      const button = element("button", letter);
      button.onclick = () => this.change({ letter });
      return button;
    }));
  }

  /** @param {Table} table */
  show({ match, variant, has_hints: hasHints }) {
    const turn = match && match.turn;
    part("#board").hidden = !(match && match.is_live);
    part("#hint").hidden = !hasHints;
    const question = (turn && turn.question) || "";
    const isNew = question !== "" && question !== this.question;
    this.question = question;
    control("#letters").disabled = control("#actions").disabled = !this.question;
    this.shown = match && turn && { match, turn, variant };
    if (!turn) return;
    const position = JSON.stringify([turn.round, turn.tiles, turn.challenger, turn.question]);
    if (position !== this.draft.position) {
      this.draft = { position, letter: "", place: turn.tiles.length, isReversed: false };
      this.word.value = variant.allows_prefix ? "" : turn.tiles.map((tile) => tile.letter).join("");
      this.clock.whole = turn.time_ms;
    }
    this.clock.ends = performance.now() + turn.time_ms;
    this.draw();
    if (isNew && turn.challenger !== undefined) this.word.focus();
  }

  /** Until the link is back, nothing can be answered. */
  suspend() {
    this.question = "";
    this.draw();
  }

  /** @param {string} text */
  answer(text) {
    if (this.question) this.send(`answer ${this.question} ${text}`);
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
    if (!this.question || !part("#word").hidden || event.metaKey) return;
    // Many keyboards type some letters with AltGr, which Windows reports as Ctrl and Alt.
    if ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph")) return;
    const key = event.key.toLowerCase();
    const places = this.places();
    const step = new Map([["arrowleft", -1], ["arrowright", 1]]).get(key);
    const isOnAction = event.target instanceof Element && event.target.matches(
      "a, #leave, #actions button:enabled, #letters button:not([aria-pressed=true]), .gap");
    if ([...this.alphabet].includes(key)) {
      this.change({ letter: key });
      part("#add").focus({ preventScroll: true });
    } else if (key === "enter" && !isOnAction) {
      this.addLetter();
    } else if (key === "backspace") {
      this.change({ letter: "" });
    } else if (key === "!") {
      part("#challenge").click();
    } else if (step) {
      this.change({ place: places[places.indexOf(this.draft.place) + step] ?? this.draft.place });
    } else {
      return;
    }
    event.preventDefault();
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
    if (!this.shown) return;
    const { match, turn, variant } = this.shown;
    const wantsWord = turn.challenger !== undefined && turn.asked === match.seat;
    for (const id of ["#word", "#name-word", "#give-up"]) part(id).hidden = !wantsWord;
    for (const id of ["#letters", "#add", "#challenge"]) part(id).hidden = wantsWord;
    part("#reverse").hidden = wantsWord || !variant.may_reverse;
    part("#reverse").setAttribute("aria-pressed", String(this.draft.isReversed));
    control("#letters").disabled = control("#actions").disabled = !this.question;
    control("#challenge").disabled = !turn.can_challenge;
    control("#add").disabled = !this.draft.letter;
    part("#add").textContent = `Add ${this.draft.letter.toUpperCase() || "a letter"}`;
    for (const key of Array.from(part("#letters").children)) {
      key.setAttribute("aria-pressed", String(key.textContent === this.draft.letter));
    }
    announce("#prompt", promptParts(match, turn, variant));
    announce("#remark", [turn.remark]);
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
      const gap = element("button.gap", "+");
      gap.setAttribute("aria-label", `Put the letter at place ${place + 1}`);
      gap.onclick = () => this.change({ place });
      parts.splice(place, 0,
        place === this.draft.place ? element("span.tile.draft", this.draft.letter) : gap);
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
    const letters = turn.tiles.map((tile) => tile.letter).join("").toUpperCase();
    return [element("b", seatName(match, turn.challenger), " challenges you."),
      ` Name a word that ${letters} ${variant.verb}.`];
  }
  const who = isOwn ? ["Your turn."] : [seatName(match, turn.asked), " is thinking."];
  const latest = latestTile(turn.tiles);
  const last = latest && latest.seat !== undefined
    ? [" ", seatName(match, latest.seat), ` added ${latest.letter.toUpperCase()}.`]
    : [` Round ${turn.round + 1} begins.`];
  const missed = turn.tiles.filter((tile) => tile.by_substitute);
  const letters = missed.map((tile) => tile.letter.toUpperCase()).join(", ");
  return [element("b", ...who), ...last, letters ? ` A bot added ${letters} for you.` : ""];
}
