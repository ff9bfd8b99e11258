// Shows the view of a tournament that the address asks for, on the live page and in a report.

/**
 * @typedef {object} Source where a page gets what is not in the results
 * @property {() => Promise<string[] | undefined>} names of all entrants
 * @property {(bot: number) => Promise<Profile | undefined>} profile
 * @property {() => HTMLElement | undefined} runningCard of a match in progress
 * @property {(filter: Filter) => Promise<MatchList>} matches
 * @property {(number: number) => Promise<Match | undefined>} match
 * @property {(number: number) => {text: string, mayCome: boolean, preview?: Content[]}} missing
 *   what to show in place of a match that was not found
 * @property {(shown: number | undefined) => number | undefined} next the match to replay after it
 * @property {() => number} lives at the start of a match
 */

/** @type {Record<string, string>} */
const FORMAT_NAMES = {
  "round-robin": "Round robin", gauntlet: "Gauntlet", ladder: "Ladder", record: "One bot's record",
  paired: "Against a baseline",
};

/** @param {Record<string, string>} rules */
function rulesText(rules) {
  return [
    rules.variant !== "ghost" && rules.variant[0].toUpperCase() + rules.variant.slice(1),
    rules.alphabet !== "a-z" && `alphabet ${rules.alphabet}`,
    FORMAT_NAMES[rules.format],
    `${rules.players} seats`,
    rules.lives === "1" ? "1 life" : `${rules.lives} lives`,
    rules.rounds !== "0" && (rules.rounds === "1" ? "1 round" : `up to ${rules.rounds} rounds`),
    `words of ${rules["min-length"]}+ letters`,
    rules.opening !== "0" && `${rules.opening}-letter openings`,
    rules.completion === "automatic" && "a word ends the round at once",
    rules["no-repeats"] === "true" && "no repeats",
    `${rules.dictionary} dictionary`,
    `${rules["move-time"]} a move`,
    rules["cipher-jobs"] !== "0" && `${rules["cipher-jobs"]} cipher jobs for each bot, with ` +
      `${rules["cipher-key"] === "any" ? "any key" : "pair swaps"} and ${rules["cipher-time"]}`,
  ].filter((phrase) => phrase).join(" · ");
}

/** @param {Record<string, string>} rules */
function drawGame(rules) {
  spelling.language = rules.language;
  patch(part("#title"), rules.title ? [rules.title] : []);
  drawHouseWords(rules);
}

/** @param {Results} results */
function drawProgress(results) {
  const { matches, planned_matches: planned, shard } = results;
  const outOf = results.rating_model === "anchored" ? "" : ` of ${countText(planned)}`;
  const share = shard ? ` in shard ${shard.number}/${shard.count}` : "";
  patch(part("#headline"), [`${countText(matches)}${outOf} matches played${share}`]);
  patch(part("#byline"), [rulesText(results.rules)]);
  drawGame(results.rules);
  part("#progress").setAttribute("value", String(results.complete ? 1 : matches / (planned || 1)));
}

/** @param {Results} results all but the cross-table, which is drawn on its own */
function drawOverview(results) {
  drawConclusion(results);
  drawStandings(results);
  drawHistory(results);
  drawFailures(results);
  drawReplyTimes(results);
  drawCipherJobs(results);
  part("#everyone").hidden = results.bots.length === results.entrants;
}

class TournamentPage {
  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    /** @type {Results | undefined} there are none before the start */
    this.results = undefined;
    /** @type {string[]} */
    this.names = [];
    /** @type {View} */
    this.view = {};
    this.addressProblem = "";
    this.isClosed = false;
    this.hasNavigated = false;
    this.botView = new BotView(source);
    this.replay =
      new Replay(source, (match, step) => this.noteStep(match, step), () => this.drawTitle());

    window.onhashchange = () => this.followAddress();
    window.onresize = () => this.draw();
    window.onbeforeprint = () => this.results && drawCrossTable(this.results, PRINTED_COLUMNS);
    window.onafterprint = () => this.results && drawCrossTable(this.results);
    part("#everyone details").ontoggle = () => this.draw();
  }

  close() {
    this.isClosed = true;
    this.botView.close();
    this.replay.pause();
  }

  /** @param {Results} results */
  async update(results) {
    const wasListed = (this.results || results).bots.length;
    this.results = results;
    this.draw();
    const isRenamed = results.bots.some(({ bot, name }) => this.names[bot] !== name);
    if (this.names.length >= results.entrants && !isRenamed && wasListed === results.bots.length) {
      return;
    }
    this.names = (await this.source.names()) || this.names;
    this.draw();
  }

  async followAddress() {
    ({ view: this.view, problem: this.addressProblem } = readAddress());
    // The browser itself restores the scroll position of an address that it goes back to.
    const isFirstVisit = history.state === null;
    history.replaceState("visited", "");
    this.draw();
    await this.replay.show(this.view);
    const list = this.showsBot() ? "#bot" : "#standings";
    const section = this.view.match === undefined ? list : "#replay";
    if (this.hasNavigated) keepFocus(part(`${section} h2`));
    this.hasNavigated = true;
    if (!isFirstVisit) return;
    if (this.view.match === undefined) scrollTo(0, 0);
    else part("#replay").scrollIntoView({ block: "nearest" });
  }

  /**
   * Back leaves a match in one go, however many steps the viewer has taken in it.
   * @param {number} match
   * @param {number} step
   */
  noteStep(match, step) {
    const isSameMatch = this.view.match === match;
    this.view = { ...filterOf(this.view), match, step };
    this.addressProblem = "";
    history[isSameMatch ? "replaceState" : "pushState"]("visited", "", `#${queryOf(this.view)}`);
    this.drawNavigation();
    this.drawTitle();
  }

  /** A bot in the address that is not among the entrants, or not yet. */
  unknownBot() {
    const { bot, opponent } = filterOf(this.view);
    return [bot, opponent].find((number) => number !== undefined && number >= this.names.length);
  }

  showsBot() {
    return this.view.bot !== undefined && this.unknownBot() === undefined;
  }

  draw() {
    if (this.isClosed) return;
    const { results, names } = this;
    part("main").dataset.view = this.showsBot() ? "bot" : "overview";
    document.body.classList.toggle("room", Boolean(this.view.room));
    if (results) {
      drawProgress(results);
      this.botView.show(this.showsBot() ? this.view : {}, names, results);
      if (!this.showsBot()) drawOverview(results);
      markOverflow(part("#cross"));
    }
    if (part("#everyone details").hasAttribute("open")) {
      patch(part("#everyone .chips"), names.map((name, bot) => botLink({ bot, name })));
    }
    this.drawNavigation();
    this.drawTitle();
  }

  drawNavigation() {
    const unknown = this.names.length > 0 ? this.unknownBot() : undefined;
    const problem = this.addressProblem || (unknown === undefined ? ""
      : `There is no bot ${unknown}. Their numbers go from 0 to ${this.names.length - 1}.`);
    patch(part("#problem"), problem ? [problem] : []);
    part("#home").hidden = !problem && queryOf(this.view) === "";
    part("main").dataset.replay = this.view.match === undefined ? "any" : "chosen";
  }

  drawTitle() {
    const { match } = this.view;
    const seats = this.replay.match?.number === match ? this.replay.match?.seats : undefined;
    document.title = [
      match !== undefined &&
        `Match ${match}${seats ? `: ${seats.map(({ name }) => name).join(" v ")}` : ""}`,
      this.showsBot() && this.botView.title(),
      match === undefined && !this.showsBot() && (this.results ? "Standings" : "Waiting to start"),
      this.results?.rules.title || "GHOST",
    ].filter((phrase) => phrase).join(" · ");
  }
}
