// Rates bots from how each pair of them did, when not every bot has met every other.
#pragma once

#include <vector>

#include "common/plan/plan.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

/// The deals that two bots shared. A deal's score is the first bot's, from 0 to 1.
struct PairScore {
  BotId first{};
  BotId second{};
  double deals = 0;  // that are no repeats
  double mean = 0;
  double mean_square = 0;
};

/// Fits the Bradley-Terry model, with bot 0 at zero. An interval is for the distance from that bot,
/// and is unbounded if no chain of pairs leads to it. The cost grows with the number of pairs.
std::vector<Rating> fit_from_anchor(std::size_t bots, int seats, int deal_size,
                                    std::vector<PairScore> pairs);

/// Of a deal's matches, how many independent ones a pair of its bots counts for. At a large table
/// a bot's result is part of many pairs, which would otherwise count it many times.
constexpr double matches_per_pair(int seats, int deal_size) {
  return 3.0 * deal_size / (seats + 1);
}

}  // namespace ghost::sim
