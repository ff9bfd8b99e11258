// Checks what every view must get right: nothing is cut off or unreadable, at either width.
"use strict";

const assert = require("node:assert/strict");
const { DESKTOP, PHONE } = require("./browser");

/** Runs in the page. Lists the texts that fall short of WCAG AA against what lies behind them. */
function contrastFaults() {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const known = new Map();
  // Painting a colour gives its red, green, blue and alpha, however it is written.
  const channels = (colour) => {
    if (!known.has(colour)) {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      known.set(colour, canvas.getImageData(0, 0, 1, 1).data);
    }
    return known.get(colour);
  };
  const over = ([red, green, blue, alpha], below) =>
    [red, green, blue].map((value, at) => (alpha * value + (255 - alpha) * below[at]) / 255);
  const behind = (box) => (!box ? [255, 255, 255]
    : over(channels(getComputedStyle(box).backgroundColor), behind(box.parentElement)));
  const luminance = (colour) => colour.map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
    .reduce((sum, value, at) => sum + value * [0.2126, 0.7152, 0.0722][at], 0);
  const hasText = (box) =>
    [...box.childNodes].some((node) => node instanceof Text && node.data.trim());

  return [...document.body.querySelectorAll("*")]
    .filter((box) => hasText(box) && box.checkVisibility()).flatMap((box) => {
      const style = getComputedStyle(box);
      const ground = behind(box);
      const ink = channels(box instanceof SVGElement ? style.fill : style.color);
      const levels = [over(ink, ground), ground].map((colour) => luminance(colour) + 0.05);
      const ratio = Math.max(...levels) / Math.min(...levels);
      return ratio < 4.5 ? [`contrast ${ratio.toFixed(2)}: ${box.textContent}`] : [];
    });
}

/** Runs in the page. */
function layoutFaults() {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((box) => box.checkVisibility());
  const isCut = (box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1;
  const saysThatItScrolls = (box) => getComputedStyle(box, "::before").content.includes("Scroll");
  const hidesAFigure = (row) =>
    [...row.cells].some((cell) => cell.textContent && !cell.checkVisibility());
  return [
    ...[document.documentElement, ...shown(".name, section")].filter(isCut),
    ...shown(".scrolls").filter((box) => isCut(box) && !saysThatItScrolls(box)),
    ...shown("tbody tr").filter(hidesAFigure),
  ].map((box) => `cut off: ${box.tagName} ${box.textContent.slice(0, 60)}`).concat(
    document.querySelector("body [title], body title") ? ["a tooltip"] : [],
    document.querySelector("img") ? ["markup from a name"] : [],
    document.body.innerText.match(/NaN|Infinity|undefined|\[object/) || []);
}

async function checkLooks(tab) {
  const size = await tab.run(() => ({ width: innerWidth, height: innerHeight }));
  assert.deepEqual([...await tab.run(contrastFaults), ...await tab.run(layoutFaults)], []);
  await tab.resize(size.width === PHONE.width ? DESKTOP : PHONE);
  assert.deepEqual(await tab.run(layoutFaults), []);
  await tab.resize(size);
}

module.exports = { checkLooks };
