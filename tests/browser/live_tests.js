// The live page while its server waits, plays, freezes, stops and is replaced.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { checkLooks } = require("./looks");
const { tempFile } = require("./programs");
const { WORDS } = require("./tournaments");

/** Two line bots, ann and bob, that wait for the test to `reply` for whichever is asked. */
function scriptedBots() {
  const pipe = tempFile("replies");
  execFileSync("mkfifo", [pipe]);
  const replies = fs.openSync(pipe, "r+");
  const command = "read start; echo ready; " +
    `while read request; do read reply <&3; echo "$reply"; done 3<'${pipe}'`;
  return {
    options: ["ann", "bob"].flatMap((name) => ["--line-bot", command, "--as", name]),
    reply: (...lines) => fs.writeSync(replies, lines.map((line) => `${line}\n`).join("")),
  };
}

module.exports = {
  async "a match is followed, and its verdicts stay to be read"({ tab, host }) {
    const { options, reply } = scriptedBots();
    const { url } = await host(["run", ...WORDS, ...options, "--matches", "1", "--lives", "3",
      "--rounds", "3", "--move-time", "10m", "--linger", "10m"]);
    await tab.open(`${url}#match=0`);
    await tab.shows("#stage", "It is being played now.");
    await tab.shows("#lobby", "ann bob");
    const start = Date.now();
    reply("x", "!", "");
    await tab.shows("#running", "Round 1, X: ann was challenged and had no word.");
    reply("g", "!", "ghost", "q");
    await tab.shows("#stage .tile", "Q");
    await checkLooks(tab);
    await tab.shows("#running", /Round 2, G: \w+ challenged, but \w+ had GHOST\./);
    assert.ok(Date.now() - start >= 3000, "the first verdict went too soon");
    reply("!", "");
    await tab.shows("#running", /finished.* had no word\. \w+ wins\./);
    await tab.shows("#stage", /had no word\. \w+ wins\./);
    await tab.shows("#status", "Final");
  },

  async "the page says what became of its server, and shows only the next"({ tab, host }) {
    const first = await host(["run", ...WORDS, "--bot", "random,name=old", "--bot", "minimax",
      "--matches", "2", "--transport", "direct", "--linger", "10m"]);
    await tab.open(`${first.url}#bot=0&match=1`);
    await tab.shows("#stage", "old");
    await first.program.stop();
    await tab.shows("#notice", "The server has closed.");

    const tokens = tempFile("tokens", "ann 0123456789abcdef\nbob fedcba9876543210\n");
    const { program } = await host(["serve", ...WORDS, "--listen", "127.0.0.3:0", "--lives", "3",
      "--tokens", tokens, "--db", tempFile("results.db")], first.port);
    const server = await program.says(/listening on (\S+)\n/);
    await tab.shows("#joining",
      new RegExp(`GHOST_INVITATION.*ghost_connect.py python3.*${server}`));
    assert.deepEqual((await tab.texts("#lobby .away")).sort(), ["ann", "bob"]);
    const [page] = await tab.texts("body");
    assert.match(page, /Waiting for 2 more bots .*3 lives.* Live/);
    assert.doesNotMatch(page, /\bold\b|minimax|0123456789/);
    await checkLooks(tab);

    program.signal("SIGSTOP");
    await tab.shows("#status", "Not answering");
    program.signal("SIGCONT");
    await tab.shows("#status", "Live");
    await program.stop("SIGINT");
    // A browser that was held up for long enough misses the server's last word.
    await tab.shows("#notice", /The server (was|has) stopped/);
  },

  async "a page has the final standings without --linger"({ tab, host }) {
    const { options, reply } = scriptedBots();
    const { url, program } = await host(["run", ...WORDS, ...options, "--matches", "1",
      "--lives", "1", "--move-time", "10m"]);
    await tab.open(`${url}#room`);
    await tab.shows("#stage .card", "Match 0");
    await checkLooks(tab);
    reply("x", "!", "");
    await program.ended;
    await tab.shows("#notice", "The server has closed.");
    await tab.shows("#headline", "1 of 1 matches played");
  },

  async "a view outlasts a restart, and a match that was cut short is called that"({ tab, host }) {
    const { options } = scriptedBots();
    const ladder = ["ladder", ...WORDS, ...options, "--move-time", "10m", "--title", "Spring",
      "--db", tempFile("ladder.db")];
    const first = await host(ladder);
    await tab.open(`${first.url}#match=0`);
    await tab.shows("#stage", "It is being played now.");
    await first.program.stop();
    await host(ladder, first.port);
    await tab.shows("#stage", "It was cut short");
    await tab.hasTitle("Match 0 · Spring");
  },

  async "a ladder shows its ratings over time, and how to join"({ tab, host }) {
    const { url, program } = await host(["ladder", ...WORDS, "--bot", "minimax", "--bot", "random",
      "--opening", "1", "--idle-rate", "600", "--listen", "127.0.0.3:0",
      "--db", tempFile("ladder.db")]);
    await tab.open(url);
    await tab.shows("#joining", "GHOST_SERVER='127.0.0.3:");
    await tab.shows("#history .legend", "random");
    await tab.run(() => document.querySelector("#standings a[href='#bot=1']").focus());
    const [played] = await tab.texts("#headline");
    await tab.shows("#headline", new RegExp(`^(?!${played})`));
    await tab.press("Enter");
    await tab.shows("#matches", "minimax");
    await tab.shows("#own-history .legend", "95% low");
    assert.equal(await tab.run(() => document.activeElement.innerText), "random");
    await program.stop();
    await tab.shows("#status", "Offline");
  },
};
