// Rates bots from how each pair of them did, also when not every bot has met every other.
#pragma once

#include <optional>
#include <vector>

#include "server_sim/stats/pair_score.hpp"

namespace ghost::sim {

struct RatingProblem {
  std::size_t bots = 0;
  int seats = 2;
  int deal_size = 2;
  std::optional<BotId> anchor;  // the bot at zero; without one, the mean is zero
  std::vector<PairScore> pairs;
};

struct FittedRatings {
  /// An interval is for the distance from zero, and is unbounded if no chain of pairs leads there.
  std::vector<Rating> ratings;
  /// How far the best bot is ahead of the next.
  Rating lead;
};

/// The cost grows with the number of pairs.
FittedRatings fit_bradley_terry(const RatingProblem& problem);

}  // namespace ghost::sim
