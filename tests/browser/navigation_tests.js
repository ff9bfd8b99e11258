// From a bot to its matches and their moves, on the live page and in a report.
"use strict";

const assert = require("node:assert/strict");
const { checkLooks } = require("./looks");
const { sim, tempFile } = require("./programs");
const { CLUB, NAMES, WORDS, clubReport, reportOf } = require("./tournaments");

const seatOf = (match, bot) => match.seats.findIndex((seat) => seat.bot === bot);
const isLostBy = (match, bot) => match.seats[seatOf(match, bot)]?.place === 2;
const back = (tab) => tab.run(() => history.back());

/** Waits until the list has exactly these matches, newest first. */
function lists(tab, matches) {
  const lines = matches.map(({ number }) => `Match ${number}`).reverse().join("\n");
  return tab.shows("#matches td:first-child", new RegExp(`^${lines}$`));
}

async function findsALosingMove(tab, url) {
  const { matches } = await clubReport();
  const own = matches.filter((match) => seatOf(match, 2) >= 0);
  const lost = own.filter((match) => isLostBy(match, 2));
  await tab.open(url);
  await tab.shows("#status", "Final");
  await tab.shows("#headline", "544 of 544 matches played");
  assert.deepEqual((await tab.texts("#standings .name")).sort(), [...NAMES].sort());
  assert.equal((await tab.texts("#cross .share")).length, 17 * 16);
  await checkLooks(tab);

  await tab.click("#standings a", NAMES[2]);
  await tab.hasTitle(`${NAMES[2]}: matches`);
  await lists(tab, own.slice(-30));
  await tab.click("#matches a", "Older");
  await lists(tab, own.slice(-60, -30));
  await back(tab);
  await lists(tab, own.slice(-30));
  await tab.run(() => document.querySelector("[name=result]").focus());
  await tab.press("l");
  await tab.hasAddress(/#bot=2&result=lost$/);
  await lists(tab, lost.slice(-30));

  const { number } = lost[lost.length - 1];
  await tab.click("#matches a", "Losing move");
  await tab.shows("#stage .caption", new RegExp(`^${NAMES[2]} .* The losing move$`));
  await tab.hasTitle(`Match ${number}: `);
  await checkLooks(tab);
  await tab.press("ArrowRight", "ArrowRight");
  await tab.hasAddress(new RegExp(`#bot=2&result=lost&match=${number}&step=\\d+$`));
  await back(tab);
  await tab.hasTitle(new RegExp(`^${NAMES[2]}: lost matches`));

  await tab.click("#home");
  await tab.hasTitle("Standings");
  await tab.click("#cross a[href='#bot=2&opponent=1']");
  const met = own.filter((match) => seatOf(match, 1) >= 0);
  await lists(tab, met);
  await tab.open(`${url}#bot=2&opponent=1&result=lost`);
  await lists(tab, met.filter((match) => isLostBy(match, 2)));
  await tab.open(`${url}#bot=2&reason=failed_challenge`);
  await lists(tab, own.filter((match) => match.rounds.some(({ loser, reason }) =>
    loser === seatOf(match, 2) && reason === "failed_challenge")).slice(-30));
  await tab.open(`${url}#bot=2&reason=late`);
  await tab.shows("#matches .note", "No such match");
}

module.exports = {
  async "the live page leads from a bot to a losing move"({ tab, host }) {
    const { url } = await host([...CLUB, "--linger", "10m"]);
    await findsALosingMove(tab, url);
  },

  async "a report leads from a bot to a losing move"({ tab }) {
    await findsALosingMove(tab, (await clubReport()).url);
  },

  async "a bot far down the standings has the terminal's rank and rating"({ tab }) {
    const bots = Array.from({ length: 105 }, (_, bot) => ["--bot", `random,name=b${bot}`]).flat();
    const { url, database } = await reportOf(["run", ...WORDS, ...bots, "--matches", "2",
      "--lives", "1", "--opening", "1", "--transport", "direct", "--seed", "1", "--ban", "goat"]);
    const [, rank, name, elo] = /(\d+) +b(\d+) +(\S+) .*\n\n/.exec(await sim(["report", database]));
    await tab.open(`${url}#bot=${name}`);
    await tab.shows("#bot .figures", new RegExp(`^=?${rank} rank ${elo.replace("-", "−")} Elo`));
    await tab.shows("#opponents", "b1");
    await tab.click("#home");
    await tab.shows("#house", "Not words: goat");
  },

  async "a replay has the terminal's losing moves and chances"({ tab }) {
    const { url, database, matches } = await reportOf(["run", ...WORDS, "--players", "3",
      "--lives", "2", "--bot", "casual-novice", "--bot", "random", "--bot", "minimax",
      "--matches", "3", "--transport", "direct", "--seed", "1"]);
    for (const { number, rounds } of matches) {
      const text = await sim(["report", database, "--match", String(number)]);
      const losing = [...text.matchAll(/^ +(\S+) .*the losing move:? ?(.*)/gm)];
      await tab.open(`${url}#match=${number}`);
      await tab.shows("#replay h2", new RegExp(`match ${number} `, "i"));
      for (const [at, [, name, remark]] of losing.entries()) {
        await tab.run((round) => document.querySelectorAll("#rounds button")[round].click(), at);
        const caption = await tab.shows("#stage .caption", `${remark} The losing move`);
        assert.ok(caption.startsWith(name));
      }
      await tab.open(`${url}#match=${number}&step=${rounds[0].steps.length}`);
      await tab.shows("#chances", /their best: (.*)\./.exec(text)[1].replaceAll(",", ""));
    }
    await checkLooks(tab);
  },

  async "a copied address opens on the step that the keys went to"({ tab }) {
    const { url } = await clubReport();
    await tab.open(url);
    await tab.shows("#replay h2", /match 0/i);
    await tab.run(() => {
      document.querySelector("#number").focus();
      document.querySelector("#number").select();
    });
    await tab.press("1", "2", "Enter");
    await tab.shows("#replay h2", /match 12/i);
    await tab.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
    await tab.hasAddress(/#match=12&step=2$/);
    const stage = await tab.texts("#stage");
    await tab.reload();
    await tab.shows("#stage", stage[0]);
  },

  async "a wrong address gets a plain message"({ tab }) {
    const { url } = await clubReport();
    for (const [address, message] of Object.entries({
      "match=twelve": "asks for match “twelve”, but that must be a whole number",
      "match=544": "No match with this number was played.",
      "bot=17": "There is no bot 17.",
      "bot=0&result=toString": "must be one of: won, drawn, lost.",
    })) {
      await tab.open(`${url}#${address}`);
      assert.doesNotMatch(await tab.shows("#problem, #stage", message), /NaN/);
    }
  },

  async "a variant's letters are drawn where they were put"({ tab }) {
    const { url, matches } = await reportOf(["run", "--variant", "superduperghost",
      "--words", tempFile("words", "drawer\nreward\nstressed\ndesserts\n"),
      "--alphabet", "es", "--bot", "random", "--bot", "random", "--transport", "direct",
      "--matches", "8", "--seed", "1"]);
    const isReversal = (step, at) => step.reversed && at > 1;
    const { number, rounds } = matches.find((match) => match.rounds[0].steps.some(isReversal));
    const at = rounds[0].steps.findIndex(isReversal);
    await tab.open(`${url}#match=${number}&step=${at}`);
    await tab.shows("#byline", "Superduperghost · alphabet es");
    await tab.shows("#stage .caption", "reverses the letters and adds");
    assert.equal((await tab.texts("#stage .tile")).join("").toLowerCase(),
      rounds[0].steps[at].sequence);
  },
};
