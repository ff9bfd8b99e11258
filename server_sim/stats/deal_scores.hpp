// How two bots did against each other in their deals, as the sums that ratings need.
#pragma once

#include <cstdint>

namespace ghost::sim {

/// Two bots are compared in each match that at least one of them wins, alone or not.
struct DealScore {
  std::uint8_t points = 0;  // the first bot's: two for a win over the second, one for a shared win
  std::uint8_t comparisons = 0;

  void add_match(bool first_won, bool second_won) {
    if (first_won) ++points;
    if (first_won && !second_won) ++points;
    if (first_won || second_won) ++comparisons;
  }
  void transfer(auto& archive) { archive(points, comparisons); }
};

/// Over some matches, each of which brings the score of its whole deal.
struct DealSums {
  std::int64_t matches = 0;
  std::int64_t points = 0;
  std::int64_t comparisons = 0;
  std::int64_t points_squared = 0;
  std::int64_t points_by_comparisons = 0;
  std::int64_t comparisons_squared = 0;

  /// `times` is negative to take matches out again.
  void add(DealScore deal, std::int64_t times) {
    matches += times;
    points += times * deal.points;
    comparisons += times * deal.comparisons;
    points_squared += times * deal.points * deal.points;
    points_by_comparisons += times * deal.points * deal.comparisons;
    comparisons_squared += times * deal.comparisons * deal.comparisons;
  }

  /// The sum of the squares of how many wins each deal was off, if a comparison is worth
  /// `expected`.
  double squared_errors(double expected) const {
    return static_cast<double>(points_squared) / 4 -
           expected * static_cast<double>(points_by_comparisons) +
           expected * expected * static_cast<double>(comparisons_squared);
  }

  void transfer(auto& archive) {
    archive(matches, points, comparisons, points_squared, points_by_comparisons,
            comparisons_squared);
  }
};

}  // namespace ghost::sim
