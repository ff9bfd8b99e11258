// Draws a bot's name in its own colour.

/** @typedef {{bot: number, name: string}} Named */

/** @param {Named} bot steps of the golden angle keep the colours apart */
function colourOf(bot) {
  return `oklch(var(--bot-lightness) 0.12 ${(225 + bot.bot * 137.5) % 360})`;
}

/**
 * @param {HTMLElement} made
 * @param {Named} bot
 */
function coloured(made, bot) {
  return styled(made, { "--bot": colourOf(bot) });
}

/** @param {Named} bot */
function nameTag(bot) {
  return coloured(element("span.name", bot.name), bot);
}
