// A person's seat, and who is kept out of it.
"use strict";

const assert = require("node:assert/strict");
const { once } = require("node:events");
const { checkLooks } = require("./looks");
const { tempFile } = require("./programs");
const { openSeat, secretOf } = require("./seats");
const { MARKUP, WORDS } = require("./tournaments");

module.exports = {
  async "a person plays, reloads, reads why the round was lost, and plays again"({ tab, host }) {
    const { program, url } = await host(["run", ...WORDS, "--bot", "browser", "--lives", "1",
      "--bot", `minimax,name=${MARKUP}`, "--matches", "2", "--move-time", "1m"]);
    await tab.open(`${url}play#${await secretOf(program, "browser")}`);
    await tab.click("#lobby button", "Play");
    await tab.hasTitle("Your turn");
    await tab.shows("#clock", /^(2:00|1:\d\d)$/);
    await tab.click("#hint");
    await tab.shows("#remark", /safe/i);
    await tab.click("#letters button", "X");
    await checkLooks(tab);
    await tab.click("#add");
    await tab.shows("#prompt", `${MARKUP} challenges you.`);

    await tab.reload();
    await tab.hasTitle("Your turn");
    await tab.press("x", "y", "z", "z", "Enter");
    await tab.shows("#verdict", "you had no word that starts with X (the referee refused XYZZ)");
    await tab.shows("#rounds", /At the start, X lost the round; \w was safe\. You took a hint/);
    await checkLooks(tab);

    await tab.click("#lobby button", "Play again");
    await tab.hasTitle("Your turn");
    await tab.click("#challenge");
    await tab.shows("#verdict", /you challenged \w, which starts \w+\./);
    await tab.shows("#notice", "The host has ended the game.");
    assert.equal((await program.ended)[0], 0);
  },

  async "two people share a table in a variant with another alphabet"({ tab, host }) {
    const { program, url } = await host(["run", "--words", tempFile("words", "żółw\n"),
      "--alphabet", "pl", "--variant", "superduperghost",
      "--bot", "browser,name=ann", "--bot", "browser,name=bob"]);
    await tab.open(`${url}play#${await secretOf(program, "ann")}`);
    await tab.click("#lobby button", "Play");
    await tab.shows("#lobby", "Waiting for bob");

    const bobsSecret = await secretOf(program, "bob");
    const strangers = [["0".repeat(32)], ["free"], [bobsSecret, "http://other.test"]];
    for (const [secret, origin] of strangers) {
      const [error] = await once(await openSeat(program, secret, { origin }), "error");
      assert.match(error.message, /403/);
    }
    const bob = await openSeat(program, bobsSecret);
    bob.on("open", () => bob.send("play"));
    bob.on("message", (text) => {
      const question = /"question":"(\d+)"/.exec(text);
      if (question) bob.send(`answer ${question[1]} łó`);
    });
    await tab.hasTitle("Your turn");
    await tab.click("#letters button", "Ó");
    await tab.press("Enter");
    await tab.shows("#prompt", "Your turn. bob added Ł.");
    await tab.click("#reverse");
    await tab.click("#sequence .gap");
    await tab.click("#letters button", "Ż");
    await checkLooks(tab);

    bob.send("x".repeat(1001));
    await once(bob, "close");
    await tab.click("#add");
    await tab.shows("#prompt", "bob is thinking.");
    await tab.shows("#sequence", /^Ż Ó Ł$/);
  },

  async "a ladder's visitor gets a seat, and a bot moves when the time is up"({ tab, host }) {
    const { program, url } = await host(["ladder", ...WORDS, "--db", tempFile("ladder.db"),
      "--bot", "minimax", "--lives", "1", "--move-time", "1m", "--visitors", "1",
      "--visitor-time", "200ms"]);
    await program.says(/(visitors play at)/);
    await tab.open(`${url}play`);
    await tab.hasAddress(/#\w{32}$/);
    await tab.click("#lobby button", "Play");
    await tab.shows("#verdict", /lost round 1/);
    await tab.shows("#lobby", /A bot made \d moves? for you\./);
    await program.stop("SIGINT");
    assert.match(program.output, /Matches: 0 /);
  },
};
