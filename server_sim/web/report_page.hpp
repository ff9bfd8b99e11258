// A stored tournament as one HTML file, with the views of the live page.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "engine/rules/game.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// Includes every offered match while they fit, and otherwise a random sample of them.
class ReportPage {
 public:
  /// This gives a file of a few megabytes. Eight seats take as much space as a round.
  static constexpr std::size_t max_rounds = 10'000;

  void offer(const MatchRecord& match);
  /// Always includes this match, and makes the page open on it.
  void feature(const MatchRecord& match) { featured_ = match; }

  /// Moves are marked only if the tournament's `game` is given.
  std::string html(const Tally& tally, const Game* game) const;

 private:
  std::map<std::uint64_t, MatchRecord> by_hash_;  // the highest hash is dropped first
  std::uint64_t lowest_dropped_ = UINT64_MAX;
  std::size_t rounds_ = 0;
  std::optional<MatchRecord> featured_;
};

}  // namespace ghost::sim
