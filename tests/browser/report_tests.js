// What the reports of tournaments and load tests say, on a screen and on paper.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { checkLooks } = require("./looks");
const { sim, tempFile } = require("./programs");
const { MARKUP, WORDS, clubReport, reportOf } = require("./tournaments");

const DIRECT = ["run", ...WORDS, "--transport", "direct", "--seed", "1"];

/** The page of a load test whose bot never answers. */
async function silentLoadPage() {
  const file = tempFile("load.html");
  await sim(["load", ...WORDS, "--bot", `random,delay=1h,name=${MARKUP}`, "--rate", "100",
    "--duration", "200ms", "--warm-up", "0s", "--move-time", "20ms", "--html", file],
  { mayFail: true });
  return file;
}

/** The same page with other figures, as real ones depend on the machine. */
function withFigures(file, figures) {
  const page = fs.readFileSync(file, "utf8").replace(/(?<=application\/json">)[^<]*/, (json) =>
    JSON.stringify({ ...JSON.parse(json), ...figures }).replaceAll("<", "\\u003c"));
  return tempFile("load.html", page);
}

const moment = (second, max) => ({ second, answered: 5, timed_out: 0, p50: 99, p99: max, max });
const FIGURES = {
  answered: 1000,
  latency_us: { p50: 99, p90: 200, p99: 900, p999: 1500, p9999: 1e6, max: 1e6, samples: 1000 },
  percentiles: { latency: [[0, 0], [50, 99], [99.9, 1500]], floor: [[0, 50], [99.9, 50]] },
  // Nothing was due between the first two. Between the next two the bot froze.
  timeline: [moment(0.1, 500), moment(0.5, 500), moment(1.6, 1e6), moment(1.7, 500)],
};

module.exports = {
  async "every cipher job is in its bot's row"({ tab }) {
    const { url } = await reportOf(["run", ...WORDS, "--bot", "minimax", "--line-bot",
      "while read request; do echo 42; done", "--as", "lines", "--matches", "2", "--lives", "1",
      "--cipher-jobs", "3", "--cipher-time", "10m", "--move-time", "10m"]);
    await tab.open(url);
    const rows = await tab.run(() => [...document.querySelectorAll("#ciphers tr")]
      .map((row) => [...row.cells].slice(1).map((cell) => cell.textContent).join()));
    assert.deepEqual(rows,
      ["Jobs,Correct,Wrong,Late,Gave up,Refused,Unplayed", "3,3,0,0,0,0,0", "3,0,0,0,0,0,3"]);
    assert.equal((await tab.texts("#jobs tbody tr")).length, 6);
    await checkLooks(tab);
    await tab.open(`${url}#bot=1&reason=illegal`);
    await tab.click("#matches a", "Losing move");
    await tab.shows("#stage", /lines made an illegal reply\. It sent: .*42/);
  },

  async "a report gives its conclusion, and shows a tie as one"({ tab }) {
    const bots = (...strategies) => strategies.flatMap((strategy) => ["--bot", strategy]);
    await tab.open((await reportOf([...DIRECT, ...bots("minimax", "random"), "--sprt"])).url);
    await tab.shows("#conclusion", /SPRT \[0, 10\] after \d+ matches: H1 accepted, minimax is/);
    await tab.open((await reportOf([...DIRECT, ...bots("minimax", "random", "random"),
      "--format", "gauntlet", "--matches", "10"])).url);
    await tab.shows("#conclusion", /from minimax, which is \+.* against the field/);
    await tab.open((await reportOf([...DIRECT, ...bots("minimax", "minimax"),
      "--matches", "10"])).url);
    await tab.shows("#conclusion", "minimax is level with minimax-2");
    assert.deepEqual(await tab.texts("#standings .rank"), ["=1", "=1"]);
  },

  async "a printed report has its whole cross-table, and no controls"({ tab }) {
    await tab.open((await clubReport()).url);
    await tab.shows("#cross", /head to head/i);
    const text = execFileSync("pdftotext", ["-raw", await tab.print(), "-"], { encoding: "utf8" });
    assert.equal(text.match(/\d–\d–\d/g).length, 17 * 16);
    assert.doesNotMatch(text, /Scroll|Pause/);
  },

  async "a load report shows no replies and a freeze for what they are"({ tab }) {
    const file = await silentLoadPage();
    await tab.open(`file://${file}`);
    await tab.shows("#table", "No request was answered");
    await tab.shows("#byline", MARKUP);
    await tab.shows("#status", "No legal reply");
    assert.doesNotMatch((await tab.texts("main"))[0], /µs/);

    await tab.open(`file://${withFigures(file, FIGURES)}`);
    await tab.shows("#timeline", "no replies was from 0.5 s to 1.5 s.");
    assert.equal((await tab.texts("#timeline polyline")).length, 3 * 2);
    await tab.run(() => document.querySelector("#percentiles summary").focus());
    await tab.press("Enter");
    await tab.shows("#percentiles table", "1.5 ms");
    await checkLooks(tab);
  },

  async "a load report has every verdict of the terminal"({ tab }) {
    const slow = "random,delay=1h";
    for (const options of [
      ["--bot", slow, "--as", "new", "--baseline", "random", "--as", "old", "--rate", "9000"],
      ["--bot", "random", "--floor", "--threshold", "p99.99<1s", "--threshold", "illegal<1"],
      ["--bot", slow, "--rate", "40", "--sweep", "2ms"],
      ["--bot", "random", "--rate", "100..1000"],
    ]) {
      const file = tempFile("load.html");
      const text = await sim(["load", ...WORDS, ...options, "--duration", "400ms",
        "--warm-up", "0s", "--move-time", "100ms", "--log-level", "error", "--html", file],
      { mayFail: true });
      await tab.open(`file://${file}`);
      const page = await tab.shows("main", "Sent");
      const sentences =
        text.match(/^(Sent|Achieved|The |\S+: (met|NOT MET)).*|(?<= {2})(no: |too ).*/gm);
      for (const sentence of sentences) assert.ok(page.includes(sentence), sentence);
      await checkLooks(tab);
    }
    await tab.shows("#sweep .legend", "p99");
  },

  async "a report on one match prints that match"({ tab }) {
    const [{ database, matches }, file] = [await clubReport(), tempFile("match.html")];
    await sim(["report", database, "--match", "12", "--html", file]);
    await tab.open(`file://${file}`);
    await tab.shows("#replay h2", /match 12/i);
    const text = execFileSync("pdftotext", ["-raw", await tab.print(), "-"], { encoding: "utf8" });
    assert.ok(text.includes(`1 ${matches[12].rounds[0].sequence.toUpperCase()}`));
  },

  async "a comparison has a bar and a verdict for each ratio"({ tab }) {
    const ratio = (low, high) => ({ ratio: (low + high) / 2, low, high });
    await tab.open(`file://${withFigures(await silentLoadPage(), {
      ...FIGURES,
      baseline: { title: MARKUP, latency_us: { p50: 80, p90: 200, p99: 9000 } },
      comparison: { p50: ratio(1.17, 1.23), p90: ratio(0.9, 1.1), p99: null },
      verdicts: { p50: "slower", p90: "no clear difference", p99: "too many requests failed" },
    })}`);
    await tab.shows("#comparison", "1.17× to 1.23×");
    await tab.shows("#comparison", `over that of ${MARKUP}`);
    assert.equal((await tab.texts("#comparison rect")).length, 2);
    assert.deepEqual(await tab.texts("#comparison td:last-child"),
      ["slower", "no clear difference", "too many requests failed"]);
    await checkLooks(tab);
  },
};
