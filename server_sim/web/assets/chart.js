// Draws lines of one quantity against another.

/**
 * @typedef {{name: string, colour: string, points: number[][], look?: "dots" | "dashed",
 *   isUnlisted?: boolean}} Series points are [x, value]; the chart's table omits an unlisted one
 * @typedef {{at: number, label: string}} Tick
 * @typedef {{name: string, ticks: Tick[], text: (x: number) => string,
 *   gaps?: {name: string, spans: number[][]}}} Across no line crosses a gap, which is shaded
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
  made.append(...content);
  return withAttributes(made, attributes);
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
 * Cuts a line into the pieces between gaps.
 * @param {number[][]} points
 * @param {number[][]} gaps
 */
function piecesOf(points, gaps) {
  /** @type {number[][][]} */
  const pieces = [];
  points.forEach((point, index) => {
    const isCut = index === 0 || gaps.some(([from, to]) => {
      const middle = (from + to) / 2;
      return points[index - 1][0] < middle && middle < point[0];
    });
    if (isCut) pieces.push([]);
    pieces[pieces.length - 1].push(point);
  });
  return pieces;
}

/**
 * @param {Series} series
 * @param {number[][]} gaps
 * @param {(point: number[]) => number[]} pixelOf
 */
function seriesShape({ colour, points, look }, gaps, pixelOf) {
  const group = styled(shape("g", { class: look || "solid" }), { "--series": colour });
  for (const piece of piecesOf(points, gaps)) {
    const pixels = piece.map(pixelOf);
    if (look !== "dots") group.append(shape("polyline", { points: pixels.join(" ") }));
    const hasDots = look ? look === "dots" : points.length <= FEW_POINTS || piece.length === 1;
    for (const [cx, cy] of hasDots ? pixels : []) {
      group.append(shape("circle", { cx, cy, r: look === "dots" ? 5 : 3 }));
    }
  }
  return group;
}

/**
 * The chart's points, for those who want exact figures or cannot see it.
 * @param {Series[]} lines
 * @param {Across} across
 * @param {Scale} scale
 */
function pointsTable(lines, across, scale) {
  const places = [...new Set(lines.flatMap(({ points }) => points.map(([at]) => at)))];
  /** @type {Column<number>[]} */
  const columns = lines.map(({ name, points }) => {
    const texts = new Map(points.map(([at, value]) => [at, scale.text(value)]));
    return [name, (at) => texts.get(at) || "–"];
  });
  return element("details", element("summary", "The figures in this chart"), element("div.scrolls",
    table(places.sort((one, other) => one - other), [[across.name, across.text], ...columns])));
}

/**
 * Fills a section with a chart as wide as it is, if any series has points.
 * @param {string} id
 * @param {Series[]} series
 * @param {Across} across
 * @param {string} note
 */
function drawChart(id, series, across, note, scale = LATENCY) {
  const lines = series.filter(({ points }) => points.length > 0);
  if (lines.length === 0) return;
  part(`#${id}`).hidden = false;
  const width = part(`#${id} > div`).clientWidth;
  const [right, bottom] = [width - MARGIN.right, CHART_HEIGHT - MARGIN.bottom];
  const up = scale.ticks(lines.flatMap(({ points }) => points.map(([, y]) => scale.height(y))));
  const [x, y] = [axis(across.ticks, MARGIN.left, right), axis(up, bottom, MARGIN.top)];
  const labelEvery = Math.ceil((across.ticks.length * 56) / width);
  const chart = shape("svg", { viewBox: `0 0 ${width} ${CHART_HEIGHT}`, role: "img",
    "aria-label": `${lines.map(({ name }) => name).join(", ")}; by ${across.name.toLowerCase()}` });
  const gaps = across.gaps?.spans || [];
  chart.append(...gaps.map(([from, to]) => shape("rect", { class: "gap",
    x: x(from), width: x(to) - x(from), y: MARGIN.top, height: bottom - MARGIN.top })));
  for (const { at, label } of up) {
    chart.append(shape("line", { x1: MARGIN.left, x2: right, y1: y(at), y2: y(at) }),
      shape("text", { x: MARGIN.left - 8, y: y(at) + 4, "text-anchor": "end" }, label));
  }
  across.ticks.forEach(({ at, label }, index) => chart.append(
    shape("line", { x1: x(at), x2: x(at), y1: MARGIN.top, y2: bottom }),
    shape("text", { x: x(at), y: bottom + 20, "text-anchor": "middle" },
      index % labelEvery === 0 ? label : "")));
  chart.append(...lines.map((line) =>
    seriesShape(line, gaps, ([at, value]) => [x(at), y(scale.height(value))])));

  const signs = { dots: "●", dashed: "╍", solid: "━" };
  const legend = element("p.legend", ...lines.map(({ name, colour, look }) =>
    styled(element("b", `${signs[look || "solid"]}\u00a0${name}`), { "--series": colour })));
  if (across.gaps && gaps.length > 0) legend.append(element("b.gap", across.gaps.name));
  const listed = lines.filter(({ isUnlisted }) => !isUnlisted);
  fill(id, [legend, chart, listed.length > 0 ? pointsTable(listed, across, scale) : ""], note);
}
