// Draws a load test's report.

/**
 * @typedef {Record<string, number> & {too_few_samples?: string[]}} Percentiles
 * @typedef {{second: number, answered: number, timed_out: number, p50: number, p99: number,
 *   max: number}} Moment
 * @typedef {{rate: number, achieved_rate: number, p50: number, p99: number, held: boolean}} Trial
 * @typedef {{
 *   title?: string, sent: number, answered: number, timed_out: number, illegal: number,
 *   achieved_rate: number, target_rate?: number, latency_us: Percentiles,
 *   service_us?: Percentiles, floor_us?: Percentiles, percentiles?: Record<string, number[][]>,
 *   timeline?: Moment[], sweep?: Trial[], declined?: number, unsent?: number, complete?: boolean,
 *   limited_by?: string, kinds?: Record<string, {answered: number, latency_us: Percentiles}>,
 *   thresholds?: {threshold: string, met: boolean}[]}} LoadReport
 */

/** @param {LoadReport} report */
function drawCounts(report) {
  /** @type {(label: string, value: string, isBad?: boolean) => HTMLElement} */
  const figure = (label, value, isBad) =>
    element("p", element(isBad ? "b.bad" : "b", value), element("span.quiet", label));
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
      ({ times }) => ((times.too_few_samples || []).includes(key) ? "* " : "") +
        timeText(times[key]),
    ]);
  const made = table(rows, [["", (row) => row.name], ...columns]);
  fill("table", [made], made.innerText.includes("*") ? "* Too few samples to trust." : "");
}

/** @param {LoadReport} report */
function drawPercentiles({ percentiles = {}, answered }) {
  // Each step to the right is a tenth of the requests that are left, down to the last one.
  const last = Math.log10(Math.max(answered, 10));
  /** @type {(key: string) => number[][]} */
  const points = (key) => (percentiles[key] || []).map(([percent, time]) =>
    [Math.min(last, -Math.log10(1 - percent / 100)), time]);
  const ticks = Array.from({ length: Math.ceil(last) + 1 }, (_, at) =>
    ({ at, label: `${(100 - 100 / 10 ** at).toFixed(Math.max(0, at - 2))}%` }));
  drawChart("percentiles", [
    { name: "floor", colour: "var(--good)", points: points("floor") },
    { name: "service time", colour: "var(--warn)", points: points("service") },
    { name: "latency", colour: "var(--accent)", points: points("latency") },
  ], ticks, "Latency counts from when a request was due, and service time from when it was sent. " +
    "The floor is a bare TCP echo.");
}

/** @param {LoadReport} report */
function drawTimeline({ timeline = [] }) {
  /** @type {(key: "p50" | "p99" | "max") => number[][]} */
  const points = (key) => timeline.filter((moment) => moment.answered > 0)
    .map((moment) => [moment.second, moment[key]]);
  const slowest = Math.max(...timeline.map((moment) => moment.max || 0));
  const timeouts = timeline.filter((moment) => moment.timed_out > 0);
  drawChart("timeline", [
    { name: "median", colour: "var(--good)", points: points("p50") },
    { name: "p99", colour: "var(--accent)", points: points("p99") },
    { name: "slowest", colour: "var(--warn)", points: points("max") },
    { name: "requests timed out", colour: "var(--bad)", dotsOnly: true,
      points: timeouts.map((moment) => [moment.second, slowest]) },
  ], evenTicks(Math.max(0, ...timeline.map((moment) => moment.second)), (at) => `${at} s`),
  "By the time since the start.");
}

/** @param {LoadReport} report */
function drawSweep({ sweep = [] }) {
  const trials = [...sweep].sort((one, other) => one.rate - other.rate);
  const held = trials.filter((trial) => trial.held).map((trial) => trial.rate);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  drawChart("sweep", [
    { name: "median", colour: "var(--good)", points: trials.map(({ rate, p50 }) => [rate, p50]) },
    { name: "p99", colour: "var(--accent)", points: trials.map(({ rate, p99 }) => [rate, p99]) },
    { name: "not held", colour: "var(--bad)", dotsOnly: true,
      points: trials.filter((trial) => !trial.held).map(({ rate, p99 }) => [rate, p99]) },
  ], evenTicks(Math.max(0, ...trials.map((trial) => trial.rate)), compact.format),
  held.length === 0 ? "No rate was held."
    : `By requests a second. The highest rate held was ${countText(Math.max(...held))}.`);
}

/** @type {LoadReport} */
const loadReport = pageData();

function drawLoadReport() {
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
