// Draws a load test's report.

/**
 * @typedef {Record<string, number> & {too_few_samples?: string[]}} Percentiles
 * @typedef {{second: number, answered: number, timed_out: number, p50: number, p99: number,
 *   max: number}} Moment
 * @typedef {{rate: number, achieved_rate: number, p50: number, p99: number, held: boolean,
 *   answered: number, timed_out: number, cut_short: boolean, limited_by: string | null}} Trial
 * @typedef {{
 *   title?: string, sent: number, answered: number, timed_out: number, illegal: number,
 *   achieved_rate: number, target_rate?: number, latency_us: Percentiles,
 *   service_us?: Percentiles, floor_us?: Percentiles, percentiles?: Record<string, number[][]>,
 *   timeline?: Moment[], sweep?: Trial[], declined?: number, unsent?: number, complete?: boolean,
 *   limited_by?: string, kinds?: Record<string, {answered: number, latency_us: Percentiles}>,
 *   sweep_p99_us?: number, timeline_step_seconds: number,
 *   thresholds?: {threshold: string, met: boolean}[]}} LoadReport
 */

/** @param {LoadReport} report */
function drawCounts(report) {
  const target = report.target_rate ? ` of ${countText(report.target_rate)}` : "";
  fill("counts", [
    figure("requests a second", countText(report.achieved_rate) + target),
    figure("sent", countText(report.sent)),
    figure("answered", countText(report.answered)),
    figure("timed out", countText(report.timed_out), report.timed_out > 0),
    figure("illegal", countText(report.illegal), report.illegal > 0),
    report.declined ? figure("declined", countText(report.declined), true) : "",
    report.unsent ? figure("due, but never sent", countText(report.unsent), true) : "",
    ...(report.thresholds || []).map(({ threshold, met }) =>
      figure(threshold, met ? "met" : "not met", !met)),
  ]);
  if (report.limited_by) showStatus(`The ${report.limited_by} could not hold the rate`, "trouble");
  if (report.answered === 0) showStatus("No replies", "trouble");
  if (report.complete === false) showStatus("Cut short", "trouble");
}

/** @param {LoadReport} report */
function drawPercentileTable({ latency_us: latency, kinds = {}, ...report }) {
  const mix = Object.entries(kinds).filter(([, kind]) => kind.answered > 0);
  const rows = [
    { name: "Latency", times: latency },
    ...(mix.length > 1 ? mix : []).map(([name, kind]) =>
      ({ name: `– ${name}`, times: kind.latency_us })),
    ...(report.service_us ? [{ name: "Service time", times: report.service_us }] : []),
    ...(report.floor_us ? [{ name: "Floor", times: report.floor_us }] : []),
  ];
  /** @type {Column<{name: string, times: Percentiles}>[]} */
  const columns = ["p50", "p90", "p99", "p999", "p9999", "max"].filter((key) => key in latency)
    .map((key) => [
      key.replace(/^p999/, "p99.9"),
      ({ times }) => (times.samples === 0 ? "–"
        : ((times.too_few_samples || []).includes(key) ? "* " : "") + timeText(times[key])),
    ]);
  const made = table(rows, [["Reply time", (row) => row.name], ...columns]);
  fill("table", [made], [
    report.answered === 0 && "No request was answered, so there are no reply times.",
    made.innerText.includes("*") && "* Too few samples to trust.",
  ].filter((sentence) => sentence).join(" "));
}

/** @param {LoadReport} report */
function drawPercentiles({ percentiles = {}, answered }) {
  if (answered === 0) return;
  // Each step to the right is a tenth of the requests that are left, down to the last one.
  const last = Math.log10(Math.max(answered, 10));
  /** @type {(key: string) => number[][]} */
  const points = (key) => (percentiles[key] || []).map(([percent, time]) =>
    [Math.min(last, -Math.log10(1 - percent / 100)), time]);
  const ticks = Array.from({ length: Math.ceil(last) + 1 }, (_, at) =>
    ({ at, label: `${(100 - 100 / 10 ** at).toFixed(Math.max(0, at - 2))}%` }));
  /** @type {(at: number) => string} */
  const text = (at) => `${(100 - 100 / 10 ** at).toFixed(Math.floor(at) + 1)}%`;
  drawChart("percentiles", [
    { name: "floor", colour: "var(--good)", points: points("floor") },
    { name: "service time", colour: "var(--warn)", points: points("service") },
    { name: "latency", colour: "var(--accent)", points: points("latency") },
  ], { name: "Percentile", ticks, text },
  "Latency counts from when a request was due, and service time from when it was sent. " +
    "The floor is a bare TCP echo.");
}

/**
 * The stretches in which requests waited and none was answered. At a low rate there are also
 * stretches in which none was due, and those are no freeze.
 * @param {Moment[]} timeline
 * @param {number} step the seconds that each moment covers
 */
function freezesIn(timeline, step) {
  const freezes = [];
  let [from, hasTimeouts] = [0, false];
  for (const { second, answered, timed_out: timedOut, max } of timeline) {
    hasTimeouts = hasTimeouts || timedOut > 0;
    if (answered === 0) continue;
    const silence = second - step - from;
    if (silence > step / 2 && (hasTimeouts || max / 1e6 >= silence / 2)) {
      freezes.push([from, second - step]);
    }
    [from, hasTimeouts] = [second, false];
  }
  return hasTimeouts ? [...freezes, [from, timeline[timeline.length - 1].second]] : freezes;
}

/** @param {number} seconds */
function secondsText(seconds) {
  return `${Number(seconds.toFixed(2))} s`;
}

/** @param {LoadReport} report */
function drawTimeline({ timeline = [], timeline_step_seconds: step, answered }) {
  if (answered === 0) return;
  /** @type {(key: "p50" | "p99" | "max") => number[][]} */
  const points = (key) => timeline.filter((moment) => moment.answered > 0)
    .map((moment) => [moment.second, moment[key]]);
  const slowest = Math.max(...timeline.map((moment) => moment.max));
  const timeouts = timeline.filter((moment) => moment.timed_out > 0);
  const freezes = freezesIn(timeline, step);
  const [longest] = [...freezes].sort(([from, to], [start, end]) => end - start - (to - from));
  drawChart("timeline", [
    { name: "median", colour: "var(--good)", points: points("p50") },
    { name: "p99", colour: "var(--accent)", points: points("p99") },
    { name: "slowest", colour: "var(--warn)", points: points("max") },
    { name: "requests timed out", colour: "var(--bad)", look: "dots", isUnlisted: true,
      points: timeouts.map((moment) => [moment.second, slowest]) },
  ], {
    name: "Time",
    ticks: evenTicks(Math.max(0, ...timeline.map((moment) => moment.second)), secondsText),
    text: secondsText,
    gaps: { name: "no replies", spans: freezes },
  }, "By the time since the start." + (!longest ? "" : " The longest stretch with no replies was " +
    `from ${secondsText(longest[0])} to ${secondsText(longest[1])}.`));
}

/**
 * @param {Trial} trial
 * @param {number} limit of p99
 */
function trialVerdict(trial, limit) {
  if (trial.held) return "held";
  if (trial.cut_short) return "cut short";
  if (trial.limited_by === "generator") return "failed: the generator fell behind, not the bot";
  if (trial.answered === 0) return "failed: no replies";
  if (trial.limited_by) return "failed: the bot fell behind";
  return trial.p99 > limit ? "failed: p99 over the limit" : "failed: over 1% got no good reply";
}

/** @param {LoadReport} report */
function drawSweep({ sweep = [], sweep_p99_us: limit = 0 }) {
  if (sweep.length === 0) return;
  const trials = [...sweep].sort((one, other) => one.rate - other.rate);
  const best = trials.filter((trial) => trial.held).pop();
  const described = best || sweep[sweep.length - 1];
  const next = trials.find((trial) => trial.rate > (best ? best.rate : 0));
  /** @type {(key: "p50" | "p99") => Column<Trial>} */
  const timeColumn = (key) => [key, (trial) => (trial.answered > 0 ? timeText(trial[key]) : "–")];
  const finding = `The limit was a p99 of ${timeText(limit)}. ` +
    (best ? `The highest rate held was ${countText(best.rate)} a second.` : "No rate was held.") +
    (next?.limited_by === "generator"
      ? " The generator could not send faster, so the bot may be able to hold more." : "");
  fill("rates", [element("p.finding", finding), table(trials, [
    ["Target rate", (trial) => `${countText(trial.rate)} a second`],
    ["Achieved", (trial) => countText(trial.achieved_rate)],
    timeColumn("p50"),
    timeColumn("p99"),
    ["Timed out", (trial) => countText(trial.timed_out)],
    ["Verdict", (trial) => element(trial.held ? "b.won" : "b.bad", trialVerdict(trial, limit)),
      "text.long"],
  ])], `The counts and percentiles below are for ${countText(described.rate)} a second.`);

  const timed = trials.filter((trial) => trial.answered > 0);
  if (timed.length === 0) return;
  /** @type {(key: "p50" | "p99", among?: Trial[]) => number[][]} */
  const points = (key, among = timed) => among.map((trial) => [trial.rate, trial[key]]);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const ticks = evenTicks(trials[trials.length - 1].rate, compact.format);
  /** @type {Series[]} */
  const series = [
    { name: "median", colour: "var(--good)", points: points("p50") },
    { name: "p99", colour: "var(--accent)", points: points("p99") },
    { name: "limit", colour: "var(--warn)", look: "dashed",
      points: ticks.map(({ at }) => [at, limit]) },
    { name: "not held", colour: "var(--bad)", look: "dots",
      points: points("p99", timed.filter((trial) => !trial.held)) },
  ];
  // The table of rates has these figures already.
  drawChart("sweep", series.map((line) => ({ ...line, isUnlisted: true })),
    { name: "Rate", ticks, text: countText }, "By requests a second.");
}

/** @type {LoadReport} */
const loadReport = pageData();

function drawLoadReport() {
  document.title = `Load test of ${loadReport.title} · GHOST`;
  part("#headline").textContent = "Load test";
  part("#byline").textContent = loadReport.title || "";
  drawCounts(loadReport);
  drawPercentiles(loadReport);
  drawPercentileTable(loadReport);
  drawTimeline(loadReport);
  drawSweep(loadReport);
}

drawLoadReport();
window.onresize = drawLoadReport;
