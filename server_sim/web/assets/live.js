// Feeds a tournament's page from its server, and says when that has stopped or does not answer.

/**
 * @typedef {{id: string, results: Results | null, scene: Scene, over: boolean, stopped: boolean,
 *   rules?: Record<string, string>, joining?: Joining, latest?: number, visitors?: true}} State
 */

const POLL_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 1000;
/** After so long without an answer the page says so, and later it gives the request up. */
const SILENCE_MILLISECONDS = 3000;
const REQUEST_MILLISECONDS = 15000;

/** @type {Scene} */
const EMPTY_SCENE =
  { bots: [], entered: 0, connected: 0, awaited: 0, first_match: 0, running_count: 0, running: [] };

/** A hidden tab's own timers may run only once a minute, and it would miss the final results. */
function makeTimer() {
  const script = "onmessage = ({ data }) => setTimeout(() => postMessage(0), data);";
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  /** @type {(milliseconds: number) => Promise<unknown>} */
  return (milliseconds) => new Promise((wake) => {
    worker.onmessage = wake;
    worker.postMessage(milliseconds);
  });
}

/** @param {string} path */
async function fetchJson(path) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), REQUEST_MILLISECONDS);
  try {
    const response = await fetch(path, { signal: request.signal });
    return response.ok ? await response.json() : undefined;
  } catch (unreachable) {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** @implements {Source} */
class LiveSource {
  /** @param {State} state the latest */
  constructor(state) {
    this.state = state;
    this.isReachable = true;
  }

  names() {
    return fetchJson("names");
  }

  /** @param {number} bot */
  profile(bot) {
    return fetchJson(`bots/${bot}/profile`);
  }

  runningCard() {
    const [match] = this.isReachable ? this.state.scene.running : [];
    return match && runningCard(match, this.lives());
  }

  /** @param {number} number */
  match(number) {
    return this.isReachable ? fetchJson(`matches/${number}`) : Promise.resolve(undefined);
  }

  /** @param {Filter} filter */
  async matches({ bot, ...rest }) {
    const list = await fetchJson(`bots/${bot}/matches?${queryOf(rest)}`);
    if (!list) {
      const note = "The server did not answer. 'ghost-sim report DB --html FILE' writes these " +
        "pages for a stored tournament.";
      return { matches: [], before: null, note, isFailure: true };
    }
    const hasGap = list.before === null && list.first_kept > 0;
    return { ...list,
      note: hasGap ? `Without --db, the matches before ${list.first_kept} are not kept.` : "" };
  }

  /** @param {number | undefined} shown */
  next(shown) {
    return this.state.latest === shown ? undefined : this.state.latest;
  }

  lives() {
    return Number((this.state.results || this.state).rules?.lives);
  }

  /** @param {number} number */
  missing(number) {
    const { results, scene, over, stopped } = this.state;
    const isScheduled = results && results.rating_model !== "anchored" && !results.shard;
    if (isScheduled && number >= results.planned_matches) {
      const last = results.planned_matches - 1;
      return { text: `There is no such match. The numbers go from 0 to ${last}.`, mayCome: false };
    }
    if (!this.isReachable) {
      const text = "The server has gone. 'ghost-sim report' replays stored matches.";
      return { text, mayCome: true };
    }
    if (number < scene.first_match) {
      const text = "It was cut short or never began, as the server was stopped. It does not " +
        "count, and no other match gets its number.";
      return { text, mayCome: true };
    }
    if (over || stopped) {
      return { text: "It was not played, or is too old to be kept without --db.", mayCome: true };
    }
    const running = scene.running.find((match) => match.number === number);
    if (running) {
      const preview = [runningCard(running, this.lives())];
      return { text: "It is being played now.", mayCome: true, preview };
    }
    const mayBeOld = number < (this.state.latest ?? 0);
    return { mayCome: true, text: "It is not finished, and will appear here when it ends." +
      (mayBeOld && isScheduled ? " Or it is too old to be kept without --db." : "") };
  }
}

/** Draws results when they have changed, but so seldom that it takes only a share of the time. */
class Redrawing {
  /**
   * @param {(results: Results) => void} draw
   * @param {number} share
   */
  constructor(draw, share) {
    this.draw = draw;
    this.share = share;
    this.drawn = "";
    this.due = 0;
  }

  /**
   * @param {Results} results
   * @param {boolean} areLast
   */
  offer(results, areLast) {
    const start = performance.now();
    const text = start < this.due && !areLast ? this.drawn : JSON.stringify(results);
    if (text === this.drawn) return;
    this.drawn = text;
    this.draw(results);
    this.due = start + (performance.now() - start) / this.share;
  }
}

/** The page of one tournament. Another one on the same port gets a new one. */
class LiveTournament {
  /** @param {State} state */
  constructor(state) {
    this.source = new LiveSource(state);
    this.page = new TournamentPage(this.source);
    this.cards = new RunningCards(this.source);
    // A large cross-table costs far more than all the rest.
    this.parts = [new Redrawing((results) => this.page.update(results), 0.2),
      new Redrawing(drawCrossTable, 0.05)];
    this.page.followAddress();
  }

  /** @param {State | undefined} news none if the server did not answer */
  update(news) {
    this.source.isReachable = news !== undefined;
    const state = (this.source.state = news || this.source.state);
    const isPlaying = news !== undefined && !state.over && !state.stopped;
    const scene = isPlaying ? state.scene : EMPTY_SCENE;
    if (state.results) {
      for (const drawing of this.parts) drawing.offer(state.results, !isPlaying);
      this.cards.draw(scene);
    } else {
      const waiting = scene.awaited === 0 ? "Getting ready"
        : `Waiting for ${countText(scene.awaited)} more ${scene.awaited === 1 ? "bot" : "bots"}`;
      patch(part("#headline"), [isPlaying ? waiting : "No match was played"]);
      patch(part("#byline"), [state.rules ? rulesText(state.rules) : ""]);
      if (state.rules) drawGame(state.rules);
    }
    drawLobby(scene);
    const takesBots = !state.results || state.results.rules.format === "ladder";
    part("#to-room").hidden = !state.results;
    part("#visit").hidden = !(isPlaying && state.visitors);
    drawJoining(isPlaying && takesBots ? state.joining : undefined);
  }
}

/**
 * @param {State | undefined} state the latest
 * @param {"answers" | "silent" | "gone"} server
 */
function showServerStatus(state, server) {
  let [status, look, notice] = ["● Live", "live", ""];
  if (state?.stopped) {
    [status, look, notice] = ["Stopped", "trouble", "The server was stopped before the end."];
    if (state.rules?.format === "ladder") notice = "The server was stopped.";
  } else if (state?.over) {
    [status, look, notice] = ["Final", "", server === "gone" ? "The server has closed." : ""];
  } else if (server === "silent") {
    [status, look, notice] = ["Not answering", "trouble", "The server is not answering."];
  } else if (server === "gone") {
    [status, look, notice] = ["Offline", "trouble", "The server has stopped or cannot be reached."];
  }
  showStatus(status, look);
  patch(part("#notice"),
    notice ? [`${notice} This page shows its last news, and goes on if it comes back.`] : []);
}

async function watch() {
  const wait = makeTimer();
  // The server stays up until each page has had the final results.
  const path = `state/${Math.random().toString(36).slice(2)}`;
  const blankPage = part("main").cloneNode(true);
  /** @type {LiveTournament | undefined} */
  let tournament;
  for (;;) {
    const asked = performance.now();
    const silence =
      setTimeout(() => showServerStatus(tournament?.source.state, "silent"), SILENCE_MILLISECONDS);
    /** @type {State | undefined} */
    const news = await fetchJson(path);
    clearTimeout(silence);
    if (news && tournament && news.id !== tournament.source.state.id) {
      tournament.page.close();
      tournament = undefined;
      part("main").replaceWith(blankPage.cloneNode(true));
      part("#progress").setAttribute("value", "0");
      history.replaceState(null, "", "#");
    }
    if (news && !tournament) tournament = new LiveTournament(news);
    tournament?.update(news);
    const failure = performance.now() - asked > SILENCE_MILLISECONDS ? "silent" : "gone";
    showServerStatus(tournament?.source.state, news ? "answers" : failure);
    await wait(news && !document.hidden ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
}

if (pageData() === null) watch();
