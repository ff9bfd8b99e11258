// A stored tournament as one HTML file, with the views of the live page.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/rules/game.hpp"
#include "server_sim/results/reviewer.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// Includes every offered match while they fit, and otherwise a sample of them. That has a few
/// matches of each kind that a bot's list can be filtered for, as a rare loss matters most to its
/// author. The rest of it is random.
class ReportPage {
 public:
  /// This gives a file of a few megabytes. Eight seats take as much space as a round.
  static constexpr std::size_t max_rounds = 10'000;
  static constexpr std::size_t max_jobs = 500;

  explicit ReportPage(Rules rules) : rules_{std::move(rules)} {}

  void offer(const MatchRecord& match);
  /// It keeps up to `max_jobs`, and first those that were not answered correctly.
  void offer(const CipherRecord& job);
  /// Always includes this match, and makes the page open on it.
  void feature(const MatchRecord& match) { featured_ = match; }

  /// Moves are marked only if there is a `reviewer`.
  std::string html(const Tally& tally, const Reviewer* reviewer) const;

 private:
  /// How common a match's rarest kind was when it came, and a hash of its number.
  using DropOrder = std::pair<int, std::uint64_t>;

  /// Counts the match under each of its kinds, and returns the first part of its DropOrder.
  int count_kinds(const MatchRecord& match);

  Rules rules_;
  /// By a hash of the kind, so that a large field needs no more memory than a small one.
  std::vector<std::uint8_t> kind_counts_ = std::vector<std::uint8_t>(std::size_t{1} << 22);
  std::map<DropOrder, MatchRecord> sample_;  // the last is dropped first
  std::optional<DropOrder> lowest_dropped_;
  std::size_t rounds_ = 0;
  std::optional<MatchRecord> featured_;
  std::multimap<bool, CipherRecord> jobs_;  // by whether they were correct
};

}  // namespace ghost::sim
