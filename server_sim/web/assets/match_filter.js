// Says how a match went for one bot, and whether it passes a filter.

/**
 * Against the filter's opponent, or else against the best of the others.
 * @param {MatchOutline} match
 * @param {Filter} filter
 */
function resultIn({ seats }, { bot, opponent }) {
  const [own] = seats.filter((seat) => seat.bot === bot);
  const others = seats.filter((seat) => seat !== own && seat.bot === (opponent ?? seat.bot));
  if (others.some(({ place }) => place < own.place)) return "lost";
  return others.some(({ place }) => place === own.place) ? "drawn" : "won";
}

/**
 * One for each round that the bot lost.
 * @param {MatchOutline} match
 * @param {number | undefined} bot
 */
function reasonsIn({ seats, rounds }, bot) {
  return rounds.filter(({ loser }) => seats[loser].bot === bot).map(({ reason }) => reason);
}

/**
 * The server's MatchFilter does this for the live page.
 * @param {MatchOutline} match
 * @param {Filter} filter
 */
function passes(match, filter) {
  const { bot, opponent = bot, result, reason, before = Infinity } = filter;
  const bots = match.seats.map((seat) => seat.bot);
  return match.number < before && filter.opponent !== bot &&
    [bot, opponent].every((wanted) => bots.some((seated) => seated === wanted)) &&
    (!result || resultIn(match, filter) === result) &&
    (!reason || reasonsIn(match, bot).includes(reason));
}
