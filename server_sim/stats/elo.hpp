// What one side's scores say about its strength: Elo, its interval, and likelihood ratios.
#pragma once

#include <map>
#include <numbers>

namespace ghost::sim {

/// How many samples had each score, from 0 to 1. A sample is a match or a group of matches.
using Scores = std::map<double, double>;

/// All that an interval needs of such scores.
struct ScoreSummary {
  double count = 0;
  double mean = 0.5;
  double squares = 0;  // the sum of the squared distances from the mean

  static ScoreSummary of(const Scores& scores);

  /// How far the true mean may lie from this one, toward the score `end`, at 95%. It needs samples.
  double margin_toward(double end) const;
};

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
  Rating negated() const { return {-elo, -high, -low}; }
  /// An interval with the same margins around another estimate.
  Rating moved_to(double estimate) const;
};

double expected_score(double elo);
double elo_of(double score);

Rating rate(const ScoreSummary& scores);
/// The chance of being the stronger side.
double superiority(const ScoreSummary& scores);
/// The generalised log-likelihood ratio of a true mean score of `mean1` to one of `mean0`.
double log_likelihood_ratio(const Scores& scores, double mean0, double mean1);

}  // namespace ghost::sim
