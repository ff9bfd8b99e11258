// Feeds a tournament's page from the data that a report holds.

/**
 * @typedef {{results: Results, names: string[], matches: Record<string, Match>,
 *   profiles: Profile[], jobs: Job[], featured?: number}} Report
 */

/**
 * @param {Report} report
 * @returns {Source}
 */
function reportSource({ results, names, profiles, matches }) {
  const held = Object.values(matches);
  const share = `This file holds ${countText(held.length)} of the ` +
    `${countText(results.matches)} matches`;
  const isWhole = held.length === results.matches;
  return {
    names: async () => names,
    profile: async (bot) => profiles[bot],
    runningCard: () => undefined,
    match: async (number) => matches[number],
    async matches(filter) {
      const found = held.filter((match) => passes(match, filter)).reverse();
      const next = found[MATCHES_PER_PAGE];
      return {
        matches: found.slice(0, MATCHES_PER_PAGE),
        before: next ? next.number + 1 : null,
        note: isWhole ? "" : `${share}, with rare kinds of match first. ` +
          "'ghost-sim report DB --bot NAME' lists more of a bot's lost matches.",
      };
    },
    missing: (number) => ({
      text: isWhole ? "No match with this number was played."
        : `${share}. 'ghost-sim report DB --match ${number}' replays any that is finished.`,
      mayCome: false,
    }),
    next: (shown) => (held.find(({ number }) => number > (shown ?? -1)) || held[0])?.number,
    lives: () => Number(results.rules.lives),
  };
}

/** @param {Report | null} report */
function present(report) {
  if (!report) return;
  const { rating_model: model, complete } = report.results;
  if (model === "anchored") showStatus("So far");
  else showStatus(complete ? "Final" : "Unfinished");
  const page = new TournamentPage(reportSource(report));
  page.names = report.names;
  if (report.featured !== undefined && !location.hash) {
    history.replaceState(null, "", `#match=${report.featured}`);
  }
  page.followAddress();
  page.update(report.results);
  drawCrossTable(report.results);
  drawJobList(report.jobs);
}

present(pageData());
