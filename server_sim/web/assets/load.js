// Draws a load test's report.

/**
 * @typedef {Record<string, number> & {too_few_samples?: string[]}} Percentiles
 * @typedef {{second: number, answered: number, timed_out: number, p50: number, p99: number,
 *   max: number}} Moment
 * @typedef {{rate: number, achieved_rate: number, p50: number, p99: number, held: boolean,
 *   answered: number, timed_out: number, verdict: string}} Trial
 * @typedef {{
 *   title?: string, sent: number, answered: number, timed_out: number, illegal: number,
 *   achieved_rate: number, target_rate?: number, latency_us: Percentiles,
 *   service_us?: Percentiles, floor_us?: Percentiles, percentiles?: Record<string, number[][]>,
 *   timeline?: Moment[], sweep?: Trial[], declined?: number, unsent?: number,
 *   overview: string[], status: string, failure: string, finding?: string,
 *   ramp?: {steps: Trial[], fell_behind_at: number | null},
 *   kinds?: Record<string, {answered: number, latency_us: Percentiles}>,
 *   sweep_p99_us?: number, timeline_step_seconds: number,
 *   thresholds?: {threshold: string, met: boolean, detail: string}[]}} LoadReport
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
  ]);
}

/** @param {LoadReport} report */
function drawVerdicts({ overview, status, failure, thresholds = [] }) {
  showStatus(status, status === "Met" ? "live" : "trouble");
  fill("overview", [
    ...overview.map((line) => element("p", line)),
    failure ? element("p.finding.bad", `${failure}.`) : "",
    ...thresholds.map(({ threshold, met, detail }) => element("p", `${threshold}: `,
      element(met ? "b.won" : "b.bad", met ? "met" : "NOT MET"), ` (${detail})`)),
  ]);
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
  "Latency counts from when a request was due, and service time from when it was sent." +
    (points("floor").length > 0 ? " The floor is a bare TCP echo." : ""));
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

/** @type {Column<Trial>[]} */
const RATE_COLUMNS = [
  ["Target rate", (trial) => `${countText(trial.rate)} a second`],
  ["Achieved", (trial) => countText(trial.achieved_rate)],
  ["p50", (trial) => (trial.answered > 0 ? timeText(trial.p50) : "–")],
  ["p99", (trial) => (trial.answered > 0 ? timeText(trial.p99) : "–")],
  ["Timed out", (trial) => countText(trial.timed_out)],
];

/**
 * @param {Trial[]} trials in the order of their rates
 * @param {(ticks: Tick[]) => Series[]} marks further series
 */
function drawLatencyByRate(trials, marks) {
  const timed = trials.filter((trial) => trial.answered > 0);
  if (timed.length === 0) return;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const ticks = evenTicks(trials[trials.length - 1].rate, compact.format);
  const series = [
    { name: "median", colour: "var(--good)", points: timed.map(({ rate, p50 }) => [rate, p50]) },
    { name: "p99", colour: "var(--accent)", points: timed.map(({ rate, p99 }) => [rate, p99]) },
    ...marks(ticks),
  ];
  // The table of rates has these figures already.
  drawChart("sweep", series.map((line) => ({ ...line, isUnlisted: true })),
    { name: "Rate", ticks, text: countText }, "By requests a second.");
}

/** @param {LoadReport} report */
function drawSweep({ sweep = [], sweep_p99_us: limit = 0, finding = "", target_rate: rate = 0 }) {
  if (sweep.length === 0) return;
  const trials = [...sweep].sort((one, other) => one.rate - other.rate);
  fill("rates", [element("p.finding", finding), table(trials, [...RATE_COLUMNS,
    ["Held", (trial) => element(trial.held ? "b.won" : "b.bad", trial.verdict), "text.long"],
  ])], `The counts and percentiles are for ${countText(rate)} a second.`);
  const failed = trials.filter((trial) => !trial.held && trial.answered > 0);
  drawLatencyByRate(trials, (ticks) => [
    { name: "limit", colour: "var(--warn)", look: "dashed",
      points: ticks.map(({ at }) => [at, limit]) },
    { name: "not held", colour: "var(--bad)", look: "dots",
      points: failed.map((trial) => [trial.rate, trial.p99]) },
  ]);
}

/** @param {LoadReport} report */
function drawRamp({ ramp }) {
  if (!ramp || ramp.steps.length === 0) return;
  const { steps, fell_behind_at: limit } = ramp;
  fill("rates", [table(steps, RATE_COLUMNS)]);
  const times = steps.filter((step) => step.answered > 0).flatMap(({ p50, p99 }) => [p50, p99]);
  drawLatencyByRate(steps, () => (limit === null ? [] : [{
    name: `fell behind at ${countText(limit)}`, colour: "var(--bad)", look: "dashed",
    points: [[limit, Math.min(...times)], [limit, Math.max(...times)]],
  }]));
}

/** @type {LoadReport} */
const loadReport = pageData();

function drawLoadReport() {
  document.title = `Load test of ${loadReport.title} · GHOST`;
  part("#headline").textContent = "Load test";
  part("#byline").textContent = loadReport.title || "";
  drawVerdicts(loadReport);
  drawCounts(loadReport);
  drawPercentiles(loadReport);
  drawPercentileTable(loadReport);
  drawTimeline(loadReport);
  drawSweep(loadReport);
  drawRamp(loadReport);
}

drawLoadReport();
window.onresize = drawLoadReport;
