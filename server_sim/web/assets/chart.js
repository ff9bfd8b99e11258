// Draws lines of one quantity against another.

/**
 * @typedef {{name: string, colour: string, points: number[][], dotsOnly?: boolean}} Series
 *   its points are [x, value]
 * @typedef {{at: number, label: string}} Tick
 * @typedef {{height: (value: number) => number, text: (value: number) => string,
 *   ticks: (heights: number[]) => Tick[]}} Scale
 */

const CHART_HEIGHT = 320;
const MARGIN = { left: 58, right: 30, top: 12, bottom: 28 };
/** A line with up to so many points shows each of them. */
const FEW_POINTS = 24;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} content
 */
function shape(tag, attributes, ...content) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...content);
  return made;
}

/** @param {number} microseconds */
function decades(microseconds) {
  return Math.log10(Math.max(microseconds, 0.1));
}

/**
 * Round numbers that span `least` to `most`.
 * @param {number} most
 * @param {(value: number) => string} label
 */
function evenTicks(most, label, least = 0) {
  const rough = Math.max((most - least) / 5, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * Math.min(...[1, 2, 5, 10].filter((factor) => unit * factor >= rough));
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(Math.ceil(most / step) - first, 1) + 1 },
    (_, index) => ({ at: (first + index) * step, label: label((first + index) * step) }));
}

/**
 * Round times that span all points.
 * @param {number[]} heights in decades
 */
function timeTicks(heights) {
  const low = Math.floor(Math.min(...heights));
  const high = Math.floor(Math.max(...heights)) + 1;
  const times = [10 ** high];
  for (let decade = high - 1; decade >= low; --decade) {
    times.unshift(...(high - low > 3 ? [1] : [1, 2, 5]).map((factor) => factor * 10 ** decade));
  }
  return times.map((time) => ({ at: decades(time), label: timeText(time) }));
}

/** @type {Scale} microseconds, logarithmic */
const LATENCY = { height: decades, text: timeText, ticks: timeTicks };

/**
 * Maps the span of the ticks onto pixels.
 * @param {Tick[]} ticks
 * @param {number} from
 * @param {number} to
 * @returns {(value: number) => number}
 */
function axis(ticks, from, to) {
  const span = ticks[ticks.length - 1].at - ticks[0].at;
  return (value) => from + ((value - ticks[0].at) / span) * (to - from);
}

/**
 * Fills a section with a chart as wide as it is, if any series has points.
 * @param {string} id
 * @param {Series[]} series
 * @param {Tick[]} across
 * @param {string} note
 */
function drawChart(id, series, across, note, scale = LATENCY) {
  const lines = series.filter(({ points }) => points.length > 0);
  if (lines.length === 0) return;
  fill(id, [], note);
  const width = part(`#${id} > div`).clientWidth;
  const [right, bottom] = [width - MARGIN.right, CHART_HEIGHT - MARGIN.bottom];
  const up = scale.ticks(lines.flatMap(({ points }) => points.map(([, y]) => scale.height(y))));
  const [x, y] = [axis(across, MARGIN.left, right), axis(up, bottom, MARGIN.top)];
  const labelEvery = Math.ceil((across.length * 56) / width);
  const chart = shape("svg", { viewBox: `0 0 ${width} ${CHART_HEIGHT}`, role: "img" });
  for (const { at, label } of up) {
    chart.append(shape("line", { x1: MARGIN.left, x2: right, y1: y(at), y2: y(at) }),
      shape("text", { x: MARGIN.left - 8, y: y(at) + 4, "text-anchor": "end" }, label));
  }
  across.forEach(({ at, label }, index) => chart.append(
    shape("line", { x1: x(at), x2: x(at), y1: MARGIN.top, y2: bottom }),
    shape("text", { x: x(at), y: bottom + 20, "text-anchor": "middle" },
      index % labelEvery === 0 ? label : "")));
  const legend = element("p.legend");
  for (const { name, colour, points, dotsOnly } of lines) {
    const pixels = points.map(([at, value]) => [x(at), y(scale.height(value)), value]);
    const group = styled(shape("g", {}), { "--series": colour });
    if (!dotsOnly) {
      group.append(shape("polyline", { points: pixels.map((at) => at.slice(0, 2)).join(" ") }));
    }
    for (const [cx, cy, value] of dotsOnly || points.length <= FEW_POINTS ? pixels : []) {
      group.append(shape("circle", { cx, cy, r: dotsOnly ? 5 : 3 },
        shape("title", {}, `${name}: ${scale.text(value)}`)));
    }
    chart.append(group);
    legend.append(styled(element("b", `${dotsOnly ? "●" : "━"} ${name}`), { "--series": colour }));
  }
  fill(id, [legend, chart]);
}
