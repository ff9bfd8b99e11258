// Rates bots from their places at tables of any size.
#pragma once

#include <cstddef>
#include <vector>

#include "common/plan/plan.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

struct Finish {
  BotId bot{};
  int place = 0;

  void transfer(auto& archive) { archive(bot, place); }
};

/// Matches that are one sample together, and how many such samples there were.
struct RankedSample {
  std::vector<Finish> finishes;  // one for each seat, match after match
  double weight = 1;
};

/// Fits the Plackett-Luce model from the last place up, as GHOST is played: each remaining bot is
/// eliminated next with a chance in proportion to 10^(-rating/400). The ratings have a mean of
/// zero. Each interval treats the other bots' ratings as known.
std::vector<Rating> fit_plackett_luce(std::size_t bots, std::size_t seats,
                                      std::vector<RankedSample> samples);

}  // namespace ghost::sim
