#include "server_sim/stats/plackett_luce.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace ghost::sim {
namespace {

/// The prior gives each bot one drawn match against an average bot, which keeps ratings finite.
constexpr double prior_exits = 0.5;
/// The weight, in samples, of a prior that the matches within a sample are fully correlated.
constexpr double prior_samples = 2;
/// With fewer matches the fit is almost exact and its interval far too narrow, so none is given.
constexpr double fewest_matches = 4;

/// A bot's actual and expected eliminations (exits), summed over all eliminations at its tables.
struct Exposure {
  double exits = 0;
  double expected = 0;
  double variance = 0;
};

/// Calls `visit(bot, exposure)` for each bot of a match, which is sorted with the last place first.
/// Bots that share a place are each eliminated from the same remaining set. First place never is.
void visit_exposures(std::span<const Finish> match, const std::vector<double>& frailty,
                     const auto& visit) {
  std::array<double, max_players + 1> left;
  left[match.size()] = 0;
  for (std::size_t rank = match.size(); rank-- > 0;) {
    left[rank] = left[rank + 1] + frailty[index(match[rank].bot)];
  }
  double hazard = 0;
  double hazard_squared = 0;
  for (std::size_t rank = 0, level_end = 0; rank < match.size(); ++rank) {
    const auto [bot, place] = match[rank];
    for (; place > 1 && level_end < match.size() && match[level_end].place == place; ++level_end) {
      hazard += 1 / left[rank];
      hazard_squared += 1 / (left[rank] * left[rank]);
    }
    const double own = frailty[index(bot)];
    visit(index(bot),
          Exposure{place > 1 ? 1.0 : 0.0, own * hazard, own * (hazard - own * hazard_squared)});
  }
}

class Fit {
 public:
  Fit(std::size_t bots, std::size_t seats, std::vector<RankedSample> samples)
      : seats_{seats}, samples_{std::move(samples)}, frailty_(bots, 1.0) {
    for (RankedSample& sample : samples_) {
      for (std::size_t start = 0; start < sample.finishes.size(); start += seats_) {
        std::ranges::sort(std::span{sample.finishes}.subspan(start, seats_), std::greater{},
                          &Finish::place);
      }
    }
    for (int pass = 0; pass < 1000 && improve() > 1e-6; ++pass) {
    }
  }

  std::vector<Rating> ratings() const {
    const std::vector<Exposure> totals = total_exposures();
    const std::vector<Spread> spreads = observed_spreads();
    std::vector<Rating> ratings(frailty_.size());
    for (std::size_t bot = 0; bot < ratings.size(); ++bot) {
      ratings[bot].elo = std::clamp(-400 * std::log10(frailty_[bot]), -elo_limit, elo_limit);
      if (spreads[bot].matches >= fewest_matches)
        add_interval(ratings[bot], totals[bot], spreads[bot]);
    }
    return ratings;
  }

 private:
  /// How far a bot's exits differ from the expected number, sample by sample.
  struct Spread {
    double samples = 0;
    double matches = 0;
    double squares = 0;
  };

  void visit_sample(const RankedSample& sample, const auto& visit) const {
    for (std::size_t start = 0; start < sample.finishes.size(); start += seats_) {
      visit_exposures(std::span{sample.finishes}.subspan(start, seats_), frailty_, visit);
    }
  }

  std::vector<Exposure> total_exposures() const {
    std::vector<Exposure> totals;
    for (const double own : frailty_) {
      const double risk = own / (own + 1);
      totals.push_back({prior_exits, risk, risk * (1 - risk)});
    }
    for (const RankedSample& sample : samples_) {
      visit_sample(sample, [&](std::size_t bot, const Exposure& exposure) {
        totals[bot].exits += sample.weight * exposure.exits;
        totals[bot].expected += sample.weight * exposure.expected;
        totals[bot].variance += sample.weight * exposure.variance;
      });
    }
    return totals;
  }

  /// Half a Newton step for every bot at once, as whole ones can overshoot together. Returns the
  /// largest change.
  double improve() {
    std::vector<double> steps;
    double mean_step = 0;
    for (const Exposure& total : total_exposures()) {
      steps.push_back(std::clamp((total.exits - total.expected) / total.variance / 2, -1.0, 1.0));
      mean_step += steps.back() / static_cast<double>(frailty_.size());
    }
    double largest = 0;
    for (std::size_t bot = 0; bot < frailty_.size(); ++bot) {
      frailty_[bot] *= std::exp(steps[bot] - mean_step);
      largest = std::max(largest, std::abs(steps[bot] - mean_step));
    }
    return largest;
  }

  std::vector<Spread> observed_spreads() const {
    std::vector<Spread> spreads(frailty_.size());
    std::vector<double> residual(frailty_.size());
    for (const RankedSample& sample : samples_) {
      visit_sample(sample, [&](std::size_t bot, const Exposure& exposure) {
        residual[bot] += exposure.exits - exposure.expected;
        spreads[bot].matches += sample.weight;
      });
      for (const Finish& finish : std::span{sample.finishes}.first(seats_)) {
        const std::size_t bot = index(finish.bot);
        spreads[bot].samples += sample.weight;
        spreads[bot].squares += sample.weight * residual[bot] * residual[bot];
        residual[bot] = 0;
      }
    }
    return spreads;
  }

  /// Wilson's interval for the binomial distribution that has the bot's mean and variance, scaled
  /// by the observed dispersion of its samples.
  void add_interval(Rating& rating, const Exposure& total, const Spread& spread) const {
    const double dispersion = (spread.samples * spread.squares / total.variance +
                               prior_samples * spread.matches / spread.samples) /
                              (spread.samples + prior_samples);
    const double risk = std::clamp(1 - total.variance / total.expected, 1e-9, 1 - 1e-9);
    const double slack = z_95 * z_95 * dispersion * risk / total.expected;
    const double root = std::sqrt(slack * (risk * (1 - risk) + slack / 4));
    const auto bound = [&](double sign) {
      const double other = (risk + slack / 2 + sign * root) / (1 + slack);
      const double shift = 400 * std::log10(risk / (1 - risk) * (1 - other) / other);
      // A bot is part of the mean that it is measured from.
      const double others_share = 1 - 1 / static_cast<double>(frailty_.size());
      return std::clamp(rating.elo + others_share * shift, -elo_limit, elo_limit);
    };
    rating.low = bound(+1);
    rating.high = bound(-1);
  }

  std::size_t seats_;
  std::vector<RankedSample> samples_;
  std::vector<double> frailty_;  // 10^(-rating/400)
};

}  // namespace

std::vector<Rating> fit_plackett_luce(std::size_t bots, std::size_t seats,
                                      std::vector<RankedSample> samples) {
  return Fit{bots, seats, std::move(samples)}.ratings();
}

}  // namespace ghost::sim
