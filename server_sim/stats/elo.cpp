#include "server_sim/stats/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace ghost::sim {
namespace {

/// The sum of `term(score)` over all samples.
double sum_over(const Scores& scores, const auto& term) {
  double sum = 0;
  for (const auto& [score, count] : scores) sum += count * term(score);
  return sum;
}

/// The log-likelihood of the likeliest distribution with the given mean, less that of the observed
/// one. Its probabilities are the observed ones over 1 + tilt * (score - mean).
double best_log_likelihood(const Scores& scores, double mean) {
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  for (int halving = 0; halving < 40; ++halving) {
    const double tilt = std::midpoint(low, high);
    const auto excess = [&](double x) { return (x - mean) / (1 + tilt * (x - mean)); };
    (sum_over(scores, excess) > 0 ? low : high) = tilt;
  }
  const double tilt = std::midpoint(low, high);
  return -sum_over(scores, [&](double x) { return std::log1p(tilt * (x - mean)); });
}

}  // namespace

Rating Rating::moved_to(double estimate) const {
  const auto move = [&](double bound) {
    if (std::abs(bound) == elo_limit) return bound;
    return std::clamp(bound - elo + estimate, -elo_limit, elo_limit);
  };
  return {estimate, move(low), move(high)};
}

ScoreSummary ScoreSummary::of(const Scores& scores) {
  const double count = sum_over(scores, [](double /*score*/) { return 1; });
  if (count == 0) return {};
  const double mean = sum_over(scores, [](double x) { return x; }) / count;
  return {count, mean, sum_over(scores, [&](double x) { return (x - mean) * (x - mean); })};
}

// The sample variance ignores scores that have not occurred yet, which matters in a short or
// one-sided run.
double ScoreSummary::margin_toward(double end) const {
  const double unseen_share = 1 - std::pow(0.025, 1 / count);
  return std::max(z_95 * std::sqrt(squares) / count, unseen_share * std::abs(end - mean));
}

double expected_score(double elo) {
  return 1 / (1 + std::pow(10, -std::clamp(elo, -elo_limit, elo_limit) / 400));
}

double elo_of(double score) {
  if (score <= 0 || score >= 1) return std::copysign(elo_limit, score - 0.5);
  return std::clamp(400 * std::log10(score / (1 - score)), -elo_limit, elo_limit);
}

Rating rate(const ScoreSummary& scores) {
  if (scores.count == 0) return {};
  return {elo_of(scores.mean), elo_of(scores.mean - scores.margin_toward(0)),
          elo_of(scores.mean + scores.margin_toward(1))};
}

double superiority(const ScoreSummary& scores) {
  const double lead = scores.mean - 0.5;
  if (lead == 0) return 0.5;
  const double standard_error = scores.margin_toward(lead > 0 ? 0 : 1) / z_95;
  return std::erfc(-lead / standard_error / std::numbers::sqrt2) / 2;
}

double log_likelihood_ratio(const Scores& scores, double mean0, double mean1) {
  return best_log_likelihood(scores, mean1) - best_log_likelihood(scores, mean0);
}

}  // namespace ghost::sim
