#include "server_sim/results/standing_rows.hpp"

namespace ghost::sim {

std::vector<proto::Standing> standing_rows(const Tally& tally, const Standings& standings) {
  std::vector<proto::Standing> rows;
  for (std::size_t bot = 0; bot < tally.bots().size(); ++bot) {
    const Entrant& entrant = tally.plan().entrants[bot];
    const Totals totals = tally.bots()[bot].totals();
    rows.push_back({.name = entrant.base_name(),
                    .version = entrant.version,
                    .rank = static_cast<std::uint32_t>(standings.ranks[bot]),
                    .elo = standings.ratings[bot].elo,
                    .low = standings.ratings[bot].low,
                    .high = standings.ratings[bot].high,
                    .provisional = is_provisional(tally, static_cast<BotId>(bot)),
                    .matches = totals.matches,
                    .wins = totals.wins,
                    .rounds = totals.rounds,
                    .rounds_lost = totals.rounds_lost,
                    .forfeits = tally.bots()[bot].forfeits()});
  }
  return rows;
}

}  // namespace ghost::sim
