// What one side's scores say about its strength: Elo, its interval, and likelihood ratios.
#pragma once

#include <array>
#include <numbers>

namespace ghost::sim {

/// How many samples scored 0, 1/4, 1/2, 3/4 and 1. A sample is a match or a pair of matches.
using Scores = std::array<double, 5>;

/// Stands for infinity, so that a bot that wins every match still has a finite rating.
inline constexpr double elo_limit = 2000;
/// The Elo points that multiply the odds of a win by e.
inline constexpr double elo_per_strength = 400 / std::numbers::ln10;
/// The normal deviate of a 95% interval.
inline constexpr double z_95 = 1.959963984540054;

/// On the Elo scale, with a 95% interval.
struct Rating {
  double elo = 0;
  double low = -elo_limit;
  double high = elo_limit;

  bool is_bounded() const { return low != -elo_limit && high != elo_limit; }
  /// An interval with the same margins around another estimate.
  Rating moved_to(double estimate) const;
};

double sample_count(const Scores& scores);
/// One half if there are no samples.
double mean_score(const Scores& scores);

double expected_score(double elo);
double elo_of(double score);

Rating rate(const Scores& scores);
/// The chance of being the stronger side.
double superiority(const Scores& scores);
/// The generalised log-likelihood ratio of being `elo1` ahead to being `elo0` ahead.
double log_likelihood_ratio(const Scores& scores, double elo0, double elo1);

}  // namespace ghost::sim
