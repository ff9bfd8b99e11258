#include "server_sim/stats/anchored_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/random.hpp"
#include "server_sim/stats/laplacian.hpp"

namespace ghost::sim {
namespace {

/// Each bot is given this many drawn matches, spread over its opponents. That keeps the rating of
/// an unbeaten bot finite, and does not pull the field toward any value.
constexpr double prior_draws = 1;
/// The weight, as a variance of match scores, of a prior that a deal's matches all go one way.
constexpr double prior_variance = 1;
/// An interval's width is known to about 7% from this many.
constexpr int resamplings = 100;

/// Leaves the pairs that a chain of pairs joins to bot 0.
void keep_joined_to_anchor(std::vector<PairScore>& pairs, std::size_t bots) {
  std::vector<std::size_t> parent(bots);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](BotId bot) {
    std::size_t node = index(bot);
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (const PairScore& pair : pairs) parent[root(pair.first)] = root(pair.second);
  std::erase_if(pairs, [&](const PairScore& pair) { return root(pair.first) != root(BotId{0}); });
}

/// Strengths are natural logarithms of odds.
class AnchoredFit {
 public:
  AnchoredFit(std::size_t bots, int seats, int deal_size, std::vector<PairScore> pairs)
      : deal_size_(deal_size),
        matches_per_deal_{matches_per_pair(seats, deal_size)},
        pairs_{std::move(pairs)},
        deals_of_(bots),
        strengths_(bots) {
    for (const PairScore& pair : pairs_) add_to_both(deals_of_, pair, pair.deals);
    for (int pass = 0; pass < 100 && improve() > 1e-6; ++pass) {
    }
  }

  std::vector<Rating> ratings() const {
    const std::vector<double> variances = resampled_variances();
    std::vector<Rating> ratings(strengths_.size());
    for (std::size_t bot = 1; bot < ratings.size(); ++bot) {
      if (deals_of_[bot] == 0) continue;
      const double elo = elo_per_strength * (strengths_[bot] - strengths_[0]);
      const double margin = elo_per_strength * z_95 * std::sqrt(variances[bot]);
      ratings[bot] = {elo, elo - margin, elo + margin};
    }
    ratings[0] = {0, 0, 0};
    return ratings;
  }

 private:
  static void add_to_both(std::vector<double>& sums, const PairScore& pair, double amount) {
    sums[index(pair.first)] += amount;
    sums[index(pair.second)] += amount;
  }
  static void transfer(std::vector<double>& load, const PairScore& pair, double amount) {
    load[index(pair.first)] += amount;
    load[index(pair.second)] -= amount;
  }

  double expected(const PairScore& pair) const {
    return 1 / (1 + std::exp(strengths_[index(pair.second)] - strengths_[index(pair.first)]));
  }
  double matches(const PairScore& pair) const { return pair.deals * matches_per_deal_; }
  double draws(const PairScore& pair) const {
    return prior_draws * pair.deals *
           (1 / deals_of_[index(pair.first)] + 1 / deals_of_[index(pair.second)]);
  }

  /// An edge for each pair, weighted by the variance that the model gives its total score.
  std::vector<Edge> information() const {
    std::vector<Edge> edges;
    edges.reserve(pairs_.size());
    for (const PairScore& pair : pairs_) {
      const double score = expected(pair);
      edges.push_back({index(pair.first), index(pair.second),
                       (matches(pair) + draws(pair)) * std::max(score * (1 - score), 1e-9)});
    }
    return edges;
  }

  /// One step of Newton's method, shortened if it would overshoot. Returns the largest change of a
  /// pair's gap.
  double improve() {
    std::vector<double> surplus(strengths_.size());
    for (const PairScore& pair : pairs_) {
      const double score = expected(pair);
      transfer(surplus, pair, matches(pair) * (pair.mean - score) + draws(pair) * (0.5 - score));
    }
    const std::vector<double> step = solve_laplacian(information(), std::move(surplus), 1e-3);
    double largest = 0;
    for (const PairScore& pair : pairs_) {
      largest = std::max(largest, std::abs(step[index(pair.first)] - step[index(pair.second)]));
    }
    for (std::size_t bot = 0; bot < step.size(); ++bot) {
      strengths_[bot] += step[bot] / std::max(1.0, largest / 2);
    }
    return largest;
  }

  /// For each bot, the variance of its deals' scores over what independent matches would have.
  std::vector<double> dispersions() const {
    std::vector<double> seen(strengths_.size(), prior_variance * deal_size_);
    std::vector<double> modelled(strengths_.size(), prior_variance);
    for (const PairScore& pair : pairs_) {
      const double score = expected(pair);
      const double squared_error = pair.mean_square - 2 * score * pair.mean + score * score;
      add_to_both(seen, pair, matches(pair) * deal_size_ * squared_error);
      add_to_both(modelled, pair, matches(pair) * score * (1 - score));
    }
    std::ranges::transform(seen, modelled, seen.begin(), std::divides{});
    return seen;
  }

  /// Shifts each pair's score up or down by its standard error, and sees how far that moves each
  /// bot from the anchor. Inverting the matrix would cost the cube of the number of bots.
  std::vector<double> resampled_variances() const {
    const std::vector<Edge> edges = information();
    const std::vector<double> dispersion = dispersions();
    std::vector<double> errors;
    errors.reserve(edges.size());
    for (const auto& [from, to, weight] : edges) {
      errors.push_back(std::sqrt(weight * std::midpoint(dispersion[from], dispersion[to])));
    }
    std::vector<double> variances(strengths_.size());
    for (int sample = 0; sample < resamplings; ++sample) {
      std::vector<double> shifts(strengths_.size());
      for (std::size_t pair = 0; pair < edges.size(); ++pair) {
        // The signs depend only on the pair, so an interval does not jump from one fit to the next.
        const bool is_up = (derive_seed(sample, edges[pair].from, edges[pair].to) & 1) == 1;
        transfer(shifts, pairs_[pair], is_up ? errors[pair] : -errors[pair]);
      }
      const std::vector<double> moved = solve_laplacian(edges, std::move(shifts), 1e-3);
      for (std::size_t bot = 0; bot < moved.size(); ++bot) {
        variances[bot] += (moved[bot] - moved[0]) * (moved[bot] - moved[0]) / resamplings;
      }
    }
    return variances;
  }

  double deal_size_;
  double matches_per_deal_;
  std::vector<PairScore> pairs_;
  std::vector<double> deals_of_;  // by bot, counted once for each opponent
  std::vector<double> strengths_;
};

}  // namespace

std::vector<Rating> fit_from_anchor(std::size_t bots, int seats, int deal_size,
                                    std::vector<PairScore> pairs) {
  if (bots == 0) return {};
  keep_joined_to_anchor(pairs, bots);
  return AnchoredFit{bots, seats, deal_size, std::move(pairs)}.ratings();
}

}  // namespace ghost::sim
