// Picks the opponents from whom a ladder learns most: those that are close, uncertain and new to a
// bot.
#pragma once

#include <span>
#include <vector>

#include "engine/random.hpp"
#include "server_sim/results/standings.hpp"

namespace ghost::sim {

/// It keeps a quick estimate of each bot's strength, which follows every match between two fits.
class OpponentPicker {
 public:
  struct Candidate {
    BotId bot{};
    std::uint32_t deals_in_hand = 0;
  };

  /// `tally` must outlive it.
  OpponentPicker(const Tally& tally, std::uint64_t seed) : tally_{&tally}, random_{seed} {}

  /// Call once the tally has the match.
  void learn(const MatchRecord& match);
  /// Takes the ratings that were fitted to an earlier state of the tally.
  void adopt(const Standings& standings, const Tally& fitted);

  /// How much the ladder would gain from knowing this bot's rating. Every rating is measured from
  /// the anchor, so that bot counts for more.
  double need(BotId bot) const { return weight(bot) * variance(bot); }
  double weight(BotId bot) const;
  /// A table of `leader` and the best of `others`, in a random order. There must be enough of them.
  std::vector<BotId> table_for(BotId leader, std::span<const Candidate> others);

 private:
  double variance(BotId bot) const;
  double& strength(BotId bot);

  const Tally* tally_;
  Random random_;
  std::vector<double> strengths_;  // as natural logarithms of odds
  double newcomer_strength_ = 0;
};

}  // namespace ghost::sim
