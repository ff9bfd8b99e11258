// Ranks the bots of a tally, and compares them pair by pair.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server_sim/results/tally.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

/// What the ratings are measured from.
enum class RatingModel : std::uint8_t {
  elo,            // two seats: from the opponents that a bot met; of two bots, from the second
  gauntlet_elo,   // two seats: from the first bot
  plackett_luce,  // more seats: from the average bot
  anchored,       // an open field: from the first bot, through chains of opponents
};

struct Standings {
  RatingModel model{};
  std::vector<Rating> ratings;  // in the order of the entrants
  std::vector<BotId> ranking;   // best first
  /// In the order of the entrants, from 1. Bots with equal ratings share one, as in 1, 1, 3.
  std::vector<std::size_t> ranks;
  /// With two seats: the first bot against all its opponents, and its chance of being the stronger.
  Rating first_bot;
  double first_bot_superiority = 0.5;
};

/// On a ladder, a rating is provisional until its bot has played this many matches.
inline constexpr std::uint64_t provisional_matches = 50;
bool is_provisional(const Tally& tally, BotId bot);

/// Estimates use all finished deals. Their error margins use only distinct matches.
Standings rank_bots(const Tally& tally);

/// How each bot of `rows` did against each of `columns`, in the finished deals.
std::vector<std::vector<HeadToHead>> cross_table(const Tally& tally, std::span<const BotId> rows,
                                                 std::span<const BotId> columns);
inline auto cross_table(const Tally& tally, std::span<const BotId> bots) {
  return cross_table(tally, bots, bots);
}

}  // namespace ghost::sim
