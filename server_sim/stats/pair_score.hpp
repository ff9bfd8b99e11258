// What the matches of two bots say about their strengths, and how far that can be trusted.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/plan/plan.hpp"
#include "server_sim/stats/deal_scores.hpp"
#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

/// A tournament's deals are cut into at most this many periods, in the order of their numbers.
inline constexpr std::size_t max_periods = 16;

struct PeriodScore {
  std::uint32_t period = 0;
  std::uint64_t points = 0;  // as in a DealScore
  std::uint64_t comparisons = 0;

  void transfer(auto& archive) { archive(period, points, comparisons); }
};

struct PairScore {
  BotId first{};
  BotId second{};
  double matches = 0;
  double distinct_matches = 0;
  DealSums sample;  // of those
  std::vector<PeriodScore> periods;

  double comparisons() const;
  /// The first bot's, with a half for each shared win.
  double wins() const;
  /// A sum over the sample's matches, as one over all distinct deals of `deal_size` matches.
  double over_deals(double sum, int deal_size) const {
    return sum * distinct_matches / static_cast<double>(std::max<std::int64_t>(sample.matches, 1)) /
           deal_size;
  }
};

/// Bots that learn have good and bad spells, so their deals are not independent samples.
class Drift {
 public:
  /// For one of a bot's pairs, whose first bot is `expected` to win that share of the comparisons.
  void add(const PairScore& pair, bool is_first, double expected, int seats, int deal_size);

  /// How many times more the bot's periods differ than its deals explain. It is 1 unless that is
  /// beyond chance.
  double factor() const;

 private:
  std::array<double, max_periods> surplus_{};  // of wins
  std::uint32_t periods_played_ = 0;           // as bits
  double variance_ = 0;                        // that the deals explain
};

/// A win counts against every other seat, so a bot's pairs err together. Its variance is this many
/// times what they would give apart.
constexpr double overlap_of_pairs(int seats) {
  return seats / 2.0;
}

/// Bot 0 against all its opponents at two seats, with a deal as a sample.
struct DuelScore {
  static DuelScore of_first_bot(std::span<const PairScore> pairs, int deal_size);

  /// The estimate uses all matches, and its margins only the distinct ones.
  Rating rating() const { return rate(distinct).moved_to(elo_of(mean)); }
  double chance_of_being_stronger() const {
    return superiority({distinct.count, mean, distinct.squares});
  }

  double mean = 0.5;
  ScoreSummary distinct;
};

}  // namespace ghost::sim
