#include "server_sim/stats/bradley_terry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/random.hpp"
#include "server_sim/stats/laplacian.hpp"

namespace ghost::sim {
namespace {

using ByBot = std::vector<double>;

/// Each bot is given this many drawn matches, spread over its opponents. That keeps the rating of
/// an unbeaten bot finite, and does not pull the field toward any value.
constexpr double prior_draws = 1;
/// The weight, as a variance of match scores, of a prior that a deal's matches all go one way.
constexpr double prior_variance = 1;
/// An interval's width is exact for up to this many pairs, and known to about 7% for more.
constexpr std::size_t most_probes = 100;

void add_to_both(ByBot& sums, const PairScore& pair, double amount) {
  sums[index(pair.first)] += amount;
  sums[index(pair.second)] += amount;
}

void transfer(ByBot& load, const PairScore& pair, double amount) {
  load[index(pair.first)] += amount;
  load[index(pair.second)] -= amount;
}

/// For each bot, a number that it shares with just those that a chain of pairs leads to.
std::vector<std::size_t> groups_of(const RatingProblem& problem) {
  std::vector<std::size_t> parent(problem.bots);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (const PairScore& pair : problem.pairs)
    parent[root(index(pair.first))] = root(index(pair.second));
  for (std::size_t bot = 0; bot < parent.size(); ++bot) parent[bot] = root(bot);
  return parent;
}

/// A chain of opponents can bound a rating that is far past `elo_limit`.
Rating rating_of(double strength, std::optional<double> variance) {
  const double elo = elo_per_strength * strength;
  const double margin = variance ? elo_per_strength * z_95 * std::sqrt(*variance) : elo_limit;
  if (margin >= elo_limit && std::abs(elo) < elo_limit) return {elo};
  return {elo, elo - margin, elo + margin};
}

/// Strengths are natural logarithms of odds.
class BradleyTerry {
 public:
  explicit BradleyTerry(const RatingProblem& problem)
      : problem_{&problem},
        groups_{groups_of(problem)},
        matches_(problem.bots),
        strengths_(problem.bots) {
    double all = 0;
    double distinct = 0;
    for (const PairScore& pair : problem.pairs) {
      add_to_both(matches_, pair, pair.matches);
      all += pair.matches;
      distinct += pair.distinct_matches;
    }
    // Otherwise repeats alone would push a bot that never loses further and further ahead.
    const double draws_each = prior_draws * all / distinct;
    for (const PairScore& pair : problem.pairs) {
      const double draws = draws_each * pair.matches *
                           (1 / matches_[index(pair.first)] + 1 / matches_[index(pair.second)]);
      games_.push_back({pair.wins() + draws / 2, pair.comparisons() + draws});
    }
    for (int pass = 0; pass < 100 && improve() > 1e-7; ++pass) {
    }
    move_to_zero(strengths_);
  }

  FittedRatings ratings() const {
    const std::vector<std::size_t> ranking = played_by_strength();
    const std::size_t best = ranking[0];
    const std::size_t next = ranking[1];
    ByBot variances(strengths_.size());
    double lead_variance = 0;
    for_each_probe([&](const ByBot& moved) {
      for (const std::size_t bot : ranking) variances[bot] += moved[bot] * moved[bot];
      lead_variance += (moved[best] - moved[next]) * (moved[best] - moved[next]);
    });

    const auto if_joined = [&](std::size_t one, std::size_t other, double variance) {
      return groups_[one] == groups_[other] ? std::optional{variance} : std::nullopt;
    };
    FittedRatings fitted{
        std::vector<Rating>(strengths_.size()),
        rating_of(strengths_[best] - strengths_[next], if_joined(best, next, lead_variance))};
    const std::size_t zero = problem_->anchor ? index(*problem_->anchor) : best;
    for (const std::size_t bot : ranking) {
      fitted.ratings[bot] = rating_of(strengths_[bot], if_joined(bot, zero, variances[bot]));
    }
    return fitted;
  }

 private:
  /// A pair's comparisons with the prior's draws.
  struct Games {
    double wins;
    double count;
  };

  double expected(const PairScore& pair) const {
    return 1 / (1 + std::exp(strengths_[index(pair.second)] - strengths_[index(pair.first)]));
  }

  std::vector<std::size_t> played_by_strength() const {
    std::vector<std::size_t> bots;
    for (std::size_t bot = 0; bot < matches_.size(); ++bot) {
      if (matches_[bot] > 0) bots.push_back(bot);
    }
    std::ranges::stable_sort(bots, std::greater{},
                             [&](std::size_t bot) { return strengths_[bot]; });
    return bots;
  }

  /// The anchor's group is measured from the anchor, and every other from its own mean.
  void move_to_zero(ByBot& values) const {
    ByBot zeros(values.size());
    ByBot sizes(values.size());
    for (const std::size_t group : groups_) ++sizes[group];
    for (std::size_t bot = 0; bot < values.size(); ++bot) {
      zeros[groups_[bot]] += values[bot] / sizes[groups_[bot]];
    }
    if (const auto anchor = problem_->anchor)
      zeros[groups_[index(*anchor)]] = values[index(*anchor)];
    for (std::size_t bot = 0; bot < values.size(); ++bot) values[bot] -= zeros[groups_[bot]];
  }

  /// An edge for each pair, weighted by the variance that the model gives its wins.
  std::vector<Edge> information() const {
    std::vector<Edge> edges;
    edges.reserve(games_.size());
    for (const PairScore& pair : problem_->pairs) {
      const double score = expected(pair);
      edges.push_back({index(pair.first), index(pair.second),
                       games_[edges.size()].count * std::max(score * (1 - score), 1e-9)});
    }
    return edges;
  }

  /// One step of Newton's method, shortened if it would overshoot. Returns the largest change of a
  /// pair's gap.
  double improve() {
    ByBot surplus(strengths_.size());
    for (const Games* games = games_.data(); const PairScore& pair : problem_->pairs) {
      transfer(surplus, pair, games->wins - games->count * expected(pair));
      ++games;
    }
    const ByBot step = solve_laplacian(information(), std::move(surplus), 1e-3);
    double largest = 0;
    for (const PairScore& pair : problem_->pairs) {
      largest = std::max(largest, std::abs(step[index(pair.first)] - step[index(pair.second)]));
    }
    for (std::size_t bot = 0; bot < step.size(); ++bot) {
      strengths_[bot] += step[bot] / std::max(1.0, largest / 2);
    }
    return largest;
  }

  /// For each bot, the variance of its results over what independent comparisons would have.
  ByBot dispersions() const {
    const int deal_size = problem_->deal_size;
    ByBot seen(strengths_.size(), prior_variance * deal_size);
    ByBot modelled(strengths_.size(), prior_variance);
    std::vector<Drift> drifts(strengths_.size());
    for (const PairScore& pair : problem_->pairs) {
      const double score = expected(pair);
      const double comparisons =
          pair.over_deals(static_cast<double>(pair.sample.comparisons), deal_size);
      add_to_both(seen, pair, pair.over_deals(pair.sample.squared_errors(score), deal_size));
      add_to_both(modelled, pair, comparisons * score * (1 - score));
      for (const BotId bot : {pair.first, pair.second}) {
        drifts[index(bot)].add(pair, bot == pair.first, score, problem_->seats, deal_size);
      }
    }
    for (std::size_t bot = 0; bot < seen.size(); ++bot) {
      seen[bot] *= overlap_of_pairs(problem_->seats) * drifts[bot].factor() / modelled[bot];
    }
    return seen;
  }

  /// Shifts the pairs' wins by their standard errors, and shows `visit` how far that moves each
  /// bot. The squares of those moves add up to the variances. Inverting the matrix instead would
  /// cost the cube of the number of bots.
  void for_each_probe(const auto& visit) const {
    const std::vector<PairScore>& pairs = problem_->pairs;
    const std::vector<Edge> edges = information();
    const ByBot dispersion = dispersions();
    std::vector<double> errors;
    errors.reserve(edges.size());
    for (const auto& [from, to, weight] : edges) {
      const double repeats = pairs[errors.size()].matches / pairs[errors.size()].distinct_matches;
      errors.push_back(
          std::sqrt(weight * repeats * std::midpoint(dispersion[from], dispersion[to])));
    }
    const std::size_t probes = std::min(pairs.size(), most_probes);
    for (std::size_t probe = 0; probe < probes; ++probe) {
      ByBot shifts(strengths_.size());
      if (probes == pairs.size()) transfer(shifts, pairs[probe], errors[probe]);
      for (std::size_t pair = 0; probes < pairs.size() && pair < pairs.size(); ++pair) {
        // The signs depend only on the pair, so an interval does not jump from one fit to the next.
        const bool is_up = (derive_seed(probe, edges[pair].from, edges[pair].to) & 1) == 1;
        transfer(shifts, pairs[pair], (is_up ? errors[pair] : -errors[pair]) / std::sqrt(probes));
      }
      ByBot moved = solve_laplacian(edges, std::move(shifts), 1e-3);
      move_to_zero(moved);
      visit(moved);
    }
  }

  const RatingProblem* problem_;
  std::vector<std::size_t> groups_;
  ByBot matches_;             // counted once for each opponent
  std::vector<Games> games_;  // by pair
  ByBot strengths_;
};

}  // namespace

FittedRatings fit_bradley_terry(const RatingProblem& problem) {
  FittedRatings fitted = problem.pairs.empty() ? FittedRatings{std::vector<Rating>(problem.bots)}
                                               : BradleyTerry{problem}.ratings();
  if (problem.anchor) fitted.ratings[index(*problem.anchor)] = {0, 0, 0};
  return fitted;
}

}  // namespace ghost::sim
