// Runs a tournament's page: from the data in it if it is a report, and otherwise from its server.

/**
 * @typedef {{number: number, round: number, seats: Seat[], sequence: string,
 *   owners: (number | null)[], asked: number, challenged: boolean}} Running
 * @typedef {{bots: {name: string, connected: boolean}[], entered: number, connected: number,
 *   awaited: number, running_count: number, running: Running[]}} Scene
 * @typedef {{results: Results | null, scene: Scene, over: boolean, latest?: number}} State
 * @typedef {{results: Results, matches: Record<string, Match>, featured?: number}} Report
 */

const POLL_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 2000;
/** @type {Record<string, string>} */
const FORMAT_NAMES =
  { "round-robin": "Round robin", gauntlet: "Gauntlet", ladder: "Ladder", record: "One bot's record" };

/** @param {Results} results */
function showEnd(results) {
  if (results.rating_model === "anchored") showStatus("So far");
  else showStatus(results.complete ? "Final" : "Unfinished");
}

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
  ].filter((phrase) => phrase).join(" · ");
}

/** @param {Results} results */
function drawResults(results) {
  const { matches, planned_matches: planned, shard } = results;
  const outOf = results.rating_model === "anchored" ? "" : ` of ${countText(planned)}`;
  const share = shard ? ` in shard ${shard.number}/${shard.count}` : "";
  part("#headline").textContent = `${countText(matches)}${outOf} matches played${share}`;
  part("#byline").textContent = rulesText(results.rules);
  part("#progress").setAttribute("value", String(results.complete ? 1 : matches / (planned || 1)));
  drawStandings(results);
  drawHistory(results);
  drawFailures(results);
  drawCrossTable(results);
  drawReplyTimes(results);
  drawCipherJobs(results);
}

/**
 * @param {Running} match
 * @param {number} lives at the start
 */
function runningCard({ number, round, seats, sequence, owners, asked, challenged }, lives) {
  const letters = [...sequence];
  const tiles = owners.map((owner, at) =>
    ({ letter: letters[at], seat: owner === null ? undefined : seats[owner] }));
  return element("div.card",
    element("small.quiet", `Match ${number} · round ${round + 1}`),
    tilesRow([...tiles, { letter: challenged ? "?" : "", seat: seats[asked], mark: "next" }]),
    seatsRow(seats, lives, asked));
}

/** @param {State} state */
function drawScene({ scene, results }) {
  const running = results ? scene.running : [];
  const unseen = running.length > 0 ? scene.running_count - running.length : 0;
  fill("running", running.map((match) => runningCard(match, livesOf(results))),
    unseen > 0 ? `And ${countText(unseen)} more.` : "");
  const chips = scene.bots.map(({ name, connected }) =>
    element(connected ? "span.chip" : "span.chip.away", element("span.name", name)));
  fill("lobby", chips, chips.length > 0 && chips.length < scene.entered
    ? `${countText(scene.connected)} of ${countText(scene.entered)} are connected.` : "");
  if (results) return;
  part("#headline").textContent = scene.awaited > 0
    ? `Waiting for ${countText(scene.awaited)} more ${scene.awaited === 1 ? "bot" : "bots"}`
    : "Getting ready";
}

/** @param {Results | null} results */
function livesOf(results) {
  return results ? Number(results.rules.lives) : 0;
}

/** @param {string} path */
async function fetchJson(path) {
  try {
    const response = await fetch(path);
    return response.ok ? await response.json() : undefined;
  } catch (unreachable) {
    return undefined;
  }
}

function watch() {
  /** @type {State | undefined} */
  let state;
  /** @type {Replay | undefined} */
  let replay;
  let drawn = "";
  let reachable = true;

  /** @type {MatchSource} */
  const source = {
    find: (number) => fetchJson(`matches/${number}`),
    next: (shown) => (reachable && state && state.latest !== shown ? state.latest : undefined),
    lives: () => livesOf(state ? state.results : null),
    missing: (number) => (reachable
      ? `Match ${number} is not finished, or is too old to be kept without --db.`
      : "The server has gone. 'ghost-sim report' replays stored matches."),
  };

  async function poll() {
    const news = await fetchJson("state");
    reachable = news !== undefined;
    state = news || state;
    if (state && reachable) {
      // Drawing the same again would take away what the viewer has selected.
      const latest = JSON.stringify(state.results);
      if (state.results && latest !== drawn) drawResults(state.results);
      drawn = latest;
      drawScene(state);
      if (state.results && !replay) replay = new Replay(source);
    }
    if (state && state.results && state.over) showEnd(state.results);
    else if (reachable) showStatus("● Live", "live");
    else showStatus("Reconnecting…", "trouble");
    setTimeout(poll, reachable ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
  poll();
}

/** @param {Report} report */
function present({ results, matches, featured }) {
  drawResults(results);
  showEnd(results);
  const numbers = Object.keys(matches).map(Number);
  /** @type {(shown: number) => number} */
  const after = (shown) => numbers[Math.max(0, numbers.findIndex((number) => number > shown))];
  if (numbers.length === 0) return;
  new Replay({
    find: async (number) => matches[number],
    next: (shown) => (shown < 0 && featured !== undefined ? featured : after(shown)),
    lives: () => livesOf(results),
    missing: (number) => `This file holds ${countText(numbers.length)} of the ` +
      `${countText(results.matches)} matches; the next is ${after(number)}. ` +
      `'ghost-sim report DB --match ${number}' replays any that is finished.`,
  });
}

/** @type {Report | null} */
const storedReport = pageData();
if (storedReport) present(storedReport);
else watch();
