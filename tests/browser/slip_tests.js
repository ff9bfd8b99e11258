// A slip of the finger, a small screen or a friend who leaves must not lose a person the game.
"use strict";

const assert = require("node:assert/strict");
const { tempFile } = require("./programs");
const { openSeat, secretOf } = require("./seats");
const { WORDS } = require("./tournaments");

/** A bot that opens with X, never has a word, and otherwise challenges. */
const DOUBTER = ["--line-bot", `while read kind sequence rest; do case $kind$sequence in
  move-) echo x;; word*) echo;; *) echo '!';; esac; done`, "--as", "doubter"];

async function startMatch(tab, host, options) {
  const { program, url } = await host(["run", ...WORDS, "--bot", "browser,name=ann", ...options,
    "--move-time", "1m"]);
  await tab.open(`${url}play#${await secretOf(program, "ann")}`);
  await tab.click("#lobby button", "Play");
  return program;
}

/** The top and the bottom of the keys and of the row of buttons. */
function layout(tab) {
  return tab.run(() => ["#keys", "#actions"].flatMap((selector) => {
    const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
    return [top + scrollY, bottom + scrollY];
  }));
}

module.exports = {
  async "a whole word counts, one that cannot fit is queried, and nothing moves"({ tab, host }) {
    await tab.resize({ width: 375, height: 553 });
    await startMatch(tab, host, DOUBTER);
    await tab.hasTitle("Your turn");
    const first = await layout(tab);
    assert.ok(first[3] <= 553, `the buttons end at ${first[3]}`);
    await tab.press("h", "Enter", "Enter");
    await tab.shows("#prompt", "doubter challenges you.");
    await tab.press(..."toast", "Enter", "Enter");
    await tab.shows("#remark", "TOAST is no word that H starts.");
    assert.deepEqual(await layout(tab), first);
    await tab.run(() => document.querySelector("#word input").select());
    await tab.press(..."hotel", "Enter");
    await tab.shows("#remark", "doubter lost round 1");
    assert.deepEqual(await layout(tab), first);
    assert.equal(await tab.run(() => document.activeElement.id), "add");
  },

  async "a second press does not answer the next question"({ tab, host }) {
    await startMatch(tab, host, DOUBTER);
    await tab.hasTitle("Your turn");
    await tab.press("h", "Enter");
    await tab.shows("#prompt", "challenges you");
    await tab.press(..."hotel", "Enter");
    await tab.shows("#prompt", "doubter added X");
    // With the clock held, the second press is a double one however slow the machine is.
    await tab.run(() => Object.assign(performance, { now: () => 1e6 }) && null);
    await tab.press("!");
    await tab.shows("#rounds", "doubter lost round 2");
    await tab.hasTitle("Your turn");
    await tab.press("!", "y", "Enter");
    await tab.shows("#prompt", "Name a word that XY starts.");
    assert.equal((await tab.texts("#rounds li")).length, 2);
  },

  async "friends play together, and are told when a bot moves for one"({ tab, host }) {
    // This seed lets ann open.
    const program = await startMatch(tab, host,
      ["--bot", "browser,name=bob", "--bot", "minimax", "--seed", "1"]);
    const bob = await openSeat(program, await secretOf(program, "bob"));
    bob.on("open", () => bob.send("play"));
    bob.on("message", (text) => /"question"/.test(text) && bob.send("leave"));
    await tab.hasTitle("Your turn");
    assert.equal((await tab.texts("#seats li")).length, 3);
    await tab.press("h", "Enter");
    await tab.shows("#seats", /bob ♥ 5, away/);
    await tab.shows("#prompt, #rounds", /A bot (added \w|made 1 move) for bob\./);
    bob.close();
  },

  async "a visitor who comes back has the same match and opponent"({ tab, host }) {
    const { program, url } = await host(["ladder", ...WORDS, "--db", tempFile("ladder.db"),
      "--bot", "minimax", "--bot", "casual-novice", "--move-time", "1m", "--visitors", "1"]);
    await program.says(/(visitors play at)/);
    await tab.open(`${url}play`);
    await tab.until(() => tab.run(() => document.querySelector("select").textContent),
      "casual-novice (easy)");
    await tab.run(() => document.querySelector("#lobby select").focus());
    await tab.press("c");
    await tab.click("#lobby button", "Play");
    await tab.shows("#seats", "casual-novice");
    await tab.open(url);
    await tab.shows("#visit", "Play a house bot");
    await tab.open(`${url}play`);
    await tab.hasTitle("Your turn");
    assert.equal(await tab.run(() => document.querySelector("select").value), "casual-novice");
  },
};
