// Draws how a bot's latency compares with a baseline's, in a load test's report.

/**
 * @typedef {{ratio: number, low: number, high: number}} Ratio
 * @typedef {{title: string, latency_us: Percentiles, baseline?: {title: string,
 *   latency_us: Percentiles}, comparison?: Record<string, Ratio | null>,
 *   verdicts: Record<string, string>}} ComparedReport
 */

const RATIO_ROW_HEIGHT = 44;

/** @param {number} ratio */
function ratioText(ratio) {
  return `${Number(ratio.toPrecision(ratio < 1 ? 3 : 4))}×`;
}

/** @type {Record<string, string>} */
const VERDICT_COLOURS =
  { slower: "var(--bad)", faster: "var(--good)", "no clear difference": "var(--accent)" };

/**
 * Five ticks on a logarithmic scale, with 1 in the middle, that span all intervals.
 * @param {Ratio[]} ratios
 * @returns {Tick[]}
 */
function ratioTicks(ratios) {
  const farthest = Math.max(...ratios.flatMap(({ low, high }) => [1 / low, high]));
  const step = [1.01, 1.02, 1.05, 1.1, 1.2, 1.5, 2, 3, 5].find((one) => one ** 2 >= farthest) ||
    10 ** Math.ceil(Math.log10(farthest) / 2);
  return [-2, -1, 0, 1, 2].map((power) =>
    ({ at: power * Math.log(step), label: `${Number((step ** power).toPrecision(3))}×` }));
}

/**
 * One row for each percentile: a dot at its ratio, on a bar that spans its interval.
 * @param {{key: string, ratio: Ratio, verdict: string}[]} rows
 * @param {number} width
 */
function ratioChart(rows, width) {
  const bottom = rows.length * RATIO_ROW_HEIGHT;
  const ticks = ratioTicks(rows.map(({ ratio }) => ratio));
  const x = axis(ticks, MARGIN.left, width - MARGIN.right);
  const chart = shape("svg", { viewBox: `0 0 ${width} ${bottom + MARGIN.bottom}`, role: "img",
    "aria-label": "The ratios of the table below, with their intervals" });
  for (const { at, label } of ticks) {
    const line = shape("line", { x1: x(at), x2: x(at), y1: 0, y2: bottom });
    chart.append(at === 0 ? styled(line, { stroke: "var(--quiet)" }) : line,
      shape("text", { x: x(at), y: bottom + 20, "text-anchor": "middle" }, label));
  }
  rows.forEach(({ key, ratio, verdict }, index) => {
    const y = (index + 0.5) * RATIO_ROW_HEIGHT;
    const [low, middle, high] = [ratio.low, ratio.ratio, ratio.high].map((at) => x(Math.log(at)));
    const bar = shape("rect", { x: low, y: y - 7, width: high - low, height: 14, rx: 3 });
    const colour = VERDICT_COLOURS[verdict] || "var(--quiet)";
    chart.append(shape("text", { x: 0, y: y + 4 }, key),
      styled(bar, { fill: colour, opacity: "0.45" }),
      styled(shape("circle", { cx: middle, cy: y, r: 4 }), { fill: colour }));
  });
  return chart;
}

/** @param {ComparedReport} report */
function drawComparison({ title, latency_us: latency, baseline, comparison = {}, verdicts }) {
  if (!baseline) return;
  const rows = Object.entries(comparison)
    .map(([key, ratio]) => ({ key, ratio, verdict: verdicts[key] }));
  const charted = rows.flatMap(({ ratio, ...row }) => (ratio ? [{ ...row, ratio }] : []));
  fill("comparison", [], `The latency of ${title} over that of ${baseline.title}, with 95% ` +
    "intervals. Right of 1× is slower. The rest of this page is about the first of these bots.");
  const figures = table(rows, [
    ["", ({ key }) => key],
    ["Bot", ({ key, ratio }) => (ratio ? timeText(latency[key]) : "–")],
    ["Baseline", ({ key, ratio }) => (ratio ? timeText(baseline.latency_us[key]) : "–")],
    ["Ratio", ({ ratio }) => (ratio ? ratioText(ratio.ratio) : "–")],
    ["95% interval",
      ({ ratio }) => (ratio ? `${ratioText(ratio.low)} to ${ratioText(ratio.high)}` : "–"), "long"],
    ["Verdict", ({ verdict }) => verdict, "text"],
  ]);
  const chart = charted.length > 0 && ratioChart(charted, part("#comparison > div").clientWidth);
  fill("comparison", [chart || "", element("div.scrolls", figures)]);
}

drawComparison(pageData());
window.addEventListener("resize", () => drawComparison(pageData()));
