// Rates and ranks the bots of a tally.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "server_sim/results/tally.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

struct Standings {
  /// For a bot that has finished no match.
  static constexpr std::size_t unranked = 0;

  std::optional<BotId> anchor;  // the bot at zero; without one, the mean is zero
  std::vector<Rating> ratings;  // in the order of the entrants
  std::vector<BotId> ranking;   // best first, and the unranked last
  /// In the order of the entrants, from 1. Bots with equal ratings share one, as in 1, 1, 3.
  std::vector<std::size_t> ranks;
  /// How far the first of the ranking is ahead of the second.
  Rating lead;
  /// The first bot against all its opponents, in a round robin or a gauntlet with two seats.
  std::optional<DuelScore> first_bot;

  /// Those with rank 1.
  std::span<const BotId> leaders() const;
  /// Whether one bot leads, by more than chance explains.
  bool is_settled() const { return leaders().size() == 1 && lead.low > 0; }
};

/// On a ladder, a rating is provisional until its bot has played this many matches.
inline constexpr std::uint64_t provisional_matches = 50;
bool is_provisional(const Tally& tally, BotId bot);

/// Estimates use all finished matches. Their error margins use only distinct matches.
Standings rank_bots(const Tally& tally);

/// A copy of a tally that any thread may read. Its ratings are fitted once, when first needed.
class RatedTally {
 public:
  explicit RatedTally(const Tally& tally) : tally_{tally.snapshot()} {}

  const Tally& tally() const { return *tally_; }
  const Standings& standings() const;

 private:
  std::shared_ptr<const Tally> tally_;
  mutable std::once_flag is_fitted_;
  mutable Standings standings_;
};

}  // namespace ghost::sim
