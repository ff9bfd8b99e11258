// Shows one bot: its record, and its matches by opponent, result and reason.

/**
 * @typedef {{number: number, seats: (Named & {place: number})[],
 *   rounds: {loser: number, reason: string}[]}} MatchOutline
 * @typedef {{matches: MatchOutline[], before: number | null, note: string,
 *   isFailure?: boolean}} MatchList newest first; it goes on below the number `before`
 * @typedef {Standing & {versions: Standing[],
 *   opponents: (Ranked & {meetings: number[]})[]}} Profile
 */

const MATCHES_PER_PAGE = 30;
/** The most of the server's time that searching again may take. */
const SEARCH_SHARE = 0.2;

/** @param {string[]} reasons */
function reasonsText(reasons) {
  return [...new Set(reasons)].map((reason) => {
    const count = reasons.filter((other) => other === reason).length;
    return REASON_NAMES[reason] + (count > 1 ? ` ×${count}` : "");
  }).join(", ") || "none";
}

/**
 * @param {MatchOutline[]} matches
 * @param {View} view
 */
function matchTable(matches, view) {
  const filter = filterOf(view);
  /** @type {(match: MatchOutline) => Content[]} */
  const opponents = ({ seats }) => seats.filter(({ bot }) => bot !== filter.bot)
    .flatMap((seat) => [", ", botLink(seat)]).slice(1);
  const made = table(matches, [
    ["Match", ({ number }) => link({ ...filter, match: number }, `Match ${number}`)],
    ["Result", (match) =>
      element(`b.${resultIn(match, filter)}`, RESULT_NAMES[resultIn(match, filter)])],
    ["Against", (match) => element("span", ...opponents(match)), "text"],
    ["Rounds lost", (match) => reasonsText(reasonsIn(match, filter.bot)), "text.long"],
    ["", (match) => (reasonsIn(match, filter.bot).length === 0 ? ""
      : link({ ...filter, match: match.number, step: "loss" }, "Losing move"))],
  ]);
  const shown = matches.findIndex(({ number }) => number === view.match);
  made.querySelectorAll("tbody tr")[shown]?.setAttribute("aria-current", "true");
  return made;
}

/** @param {Profile} bot */
function opponentsTable({ bot, opponents }) {
  /** @type {Column<Profile["opponents"][0]>[]} */
  const columns = Object.entries(RESULT_NAMES).map(([result, name], at) =>
    [name, (other) => countLink(other.meetings[at], { bot, opponent: other.bot, result })]);
  return table(opponents, [BOT_COLUMN, ...columns]);
}

/** @param {Profile | undefined} bot */
function drawProfile(bot) {
  patch(part("#bot .figures"), bot ? recordFigures(bot) : []);
  fill("opponents", bot?.opponents.length ? [opponentsTable(bot)] : []);
  fill("versions", bot?.versions.length ? [standingsTable(bot.versions)] : []);
  if (bot) drawOwnHistory(bot);
  else fill("own-history", [], "");
}

/** @param {Standing} bot */
function recordFigures(bot) {
  return [
    figure(bot.remark ? `rank (${bot.remark})` : "rank", bot.rank_text),
    figure("Elo", ratingText(bot)),
    intervalText(bot) && figure("95% interval", intervalText(bot)),
    figure("won", countLink(bot.wins, { bot: bot.bot, result: "won" })),
    figure("drawn", countLink(bot.draws, { bot: bot.bot, result: "drawn" })),
    figure("lost", countLink(bot.losses, { bot: bot.bot, result: "lost" })),
    figure("rounds forfeited", countText(bot.forfeits), bot.forfeits > 0),
  ];
}

class BotView {
  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    /** @type {View} */
    this.view = {};
    /** @type {string[]} of all entrants */
    this.names = [];
    /** @type {Results | undefined} */
    this.results = undefined;
    /** @type {Profile | undefined} */
    this.profile = undefined;
    this.profilesAsked = 0;
    /** @type {MatchList} */
    this.list = { matches: [], before: null, note: "" };
    this.searches = 0;
    this.playedAtSearch = 0;
    // Only an empty list is searched again by itself, as rows must not move under a click.
    this.followsPlay = false;
    this.isPausing = false;

    part("#filters").onchange = () => {
      const [opponent, result, reason] = [...part("#filters").querySelectorAll("select")]
        .map(({ value }) => value || undefined);
      const { bot } = this.view;
      goTo({ bot, opponent: opponent ? Number(opponent) : undefined, result, reason });
    };
    part("#newer").onclick = () => this.search();
  }

  /** Drops the answers that are still to come. */
  close() {
    this.view = {};
    ++this.searches;
  }

  /**
   * @param {View} view
   * @param {string[]} names
   * @param {Results} results
   */
  show(view, names, results) {
    const isNew = queryOf(filterOf(view)) !== queryOf(filterOf(this.view));
    if (view.bot !== undefined && (isNew || results !== this.results)) this.readProfile(view.bot);
    Object.assign(this, { view, names, results });
    if (view.bot === undefined) this.close();
    else if (isNew || (this.isStale() && this.followsPlay && !this.isPausing)) this.search(isNew);
    else this.draw();
  }

  /** @param {number} bot */
  async readProfile(bot) {
    const request = ++this.profilesAsked;
    const profile = await this.source.profile(bot);
    const isOutdated = request !== this.profilesAsked && this.record();
    if (!profile || isOutdated || this.view.bot !== bot) return;
    this.profile = profile;
    this.draw();
  }

  record() {
    return this.profile?.bot === this.view.bot ? this.profile : undefined;
  }

  played() {
    const listed = this.results?.bots.find(({ bot }) => bot === this.view.bot);
    return (listed || this.results)?.matches || 0;
  }

  isStale() {
    return this.view.before === undefined && this.played() > this.playedAtSearch;
  }

  async search(showsProgress = true) {
    const search = ++this.searches;
    const filter = filterOf(this.view);
    /** @type {MatchList} */
    let list = { matches: [], before: filter.before ?? null, note: "Searching…" };
    this.playedAtSearch = this.played();
    this.followsPlay = false;
    const started = performance.now();
    let requests = 0;
    do {
      if (showsProgress) this.list = { ...list, before: null, note: "Searching…" };
      this.draw();
      const more = await this.source.matches({ ...filter, before: list.before ?? undefined });
      if (search !== this.searches) return;
      ++requests;
      const matches = [...list.matches, ...more.matches];
      const none = matches.length === 0 ? "No such match was found. " : "";
      list = { ...more, matches, note: more.isFailure ? more.note : none + more.note };
    } while (list.before !== null && list.matches.length < MATCHES_PER_PAGE);
    this.list = list;
    this.followsPlay = list.matches.length === 0 && requests === 1 && !list.isFailure;
    this.isPausing = true;
    this.draw();
    await new Promise((wake) => setTimeout(wake, (performance.now() - started) / SEARCH_SHARE));
    if (search !== this.searches) return;
    this.isPausing = false;
    if (this.followsPlay && this.isStale()) this.search(false);
  }

  title() {
    const { bot = 0, opponent, result, reason, before } = this.view;
    return [
      `${this.names[bot]}:`, result, "matches",
      opponent !== undefined && `against ${this.names[opponent]}`,
      reason && `in which it ${REASON_NAMES[reason]}`,
      before !== undefined && `before match ${before}`,
    ].filter((phrase) => phrase).join(" ");
  }

  draw() {
    const { view, results, list } = this;
    if (view.bot === undefined || !results) return;
    patch(part("#bot h2"), [nameTag({ bot: view.bot, name: this.names[view.bot] })]);
    part("#bot").hidden = false;
    this.drawFilters([...results.bots, ...this.record()?.opponents || []].map(({ bot }) => bot));
    part("#newer").hidden = !this.isStale() || this.followsPlay;
    const older = list.before === null ? []
      : [element("p.more", link({ ...filterOf(view), before: list.before }, "Older matches →"))];
    fill("matches", list.matches.length === 0 ? [] : [matchTable(list.matches, view), ...older],
      list.note);
    drawProfile(this.record());
  }

  /** @param {number[]} listed the bots to offer as opponents */
  drawFilters(listed) {
    const { bot, opponent, result, reason } = this.view;
    const opponents = [...new Set([...listed, opponent ?? listed[0]])]
      .filter((other) => other !== bot && other < this.names.length)
      .map((other) => [String(other), this.names[other]])
      .sort(([, one], [, other]) => one.localeCompare(other, "en", { numeric: true }));
    const choices = [opponents, Object.entries(RESULT_NAMES), Object.entries(REASON_NAMES)];
    part("#filters").querySelectorAll("select").forEach((select, at) => {
      patch(select, [["", "any"], ...choices[at]].map(([value, text]) => new Option(text, value)));
      const value = String([opponent, result, reason][at] ?? "");
      if (select.value !== value) select.value = value;
    });
  }
}
