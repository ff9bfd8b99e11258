// The tournaments that the tests look at, and what their results files say about them.
"use strict";

const { sim, tempFile } = require("./programs");

const MARKUP = "</script><img src=x onerror=\"a\\b\">";
const WORDS = ["--words", tempFile("words", ["ghost", "ghoul", "goat", "gong", "host", "hostel",
  "hotel", "house", "toast", "total", "tough", "stone", "storm", "story", ""].join("\n"))];
/** More than a terminal's cross-table has, with long names that differ only in the middle. */
const NAMES = Array.from({ length: 17 },
  (_, bot) => (bot === 1 ? MARKUP : `the_long_name_of_team_${bot}_in_the_second_year`));
const CLUB = ["run", ...WORDS, "--transport", "direct", "--seed", "7", "--matches", "4",
  "--lives", "2", ...NAMES.flatMap((name, bot) =>
    ["--bot", `${bot % 2 === 0 ? "random" : "minimax"},name=${name}`])];

/** Plays a tournament, and returns its report's address and its matches. */
async function reportOf(command) {
  const [database, page] = [tempFile("results.db"), tempFile("report.html")];
  await sim([...command, "--db", database]);
  await sim(["report", database, "--html", page]);
  const lines = (await sim(["report", database, "--all-matches"])).trim().split("\n");
  return { url: `file://${page}`, database, matches: lines.map((line) => JSON.parse(line)) };
}

let club;
function clubReport() {
  club = club || reportOf(CLUB);
  return club;
}

module.exports = { CLUB, MARKUP, NAMES, WORDS, clubReport, reportOf };
