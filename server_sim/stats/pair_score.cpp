#include "server_sim/stats/pair_score.hpp"

#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

namespace ghost::sim {

double PairScore::comparisons() const {
  std::uint64_t sum = 0;
  for (const PeriodScore& period : periods) sum += period.comparisons;
  return static_cast<double>(sum);
}

double PairScore::wins() const {
  std::uint64_t sum = 0;
  for (const PeriodScore& period : periods) sum += period.points;
  return static_cast<double>(sum) / 2;
}

void Drift::add(const PairScore& pair, bool is_first, double expected, int seats, int deal_size) {
  for (const auto [period, points, comparisons] : pair.periods) {
    const double surplus =
        static_cast<double>(points) / 2 - expected * static_cast<double>(comparisons);
    surplus_[period] += is_first ? surplus : -surplus;
    periods_played_ |= 1U << period;
  }
  // Repeats have widened the interval by as much already.
  const double repeats = pair.matches / pair.distinct_matches;
  variance_ += overlap_of_pairs(seats) * repeats * repeats *
               pair.over_deals(pair.sample.squared_errors(expected), deal_size);
}

double Drift::factor() const {
  constexpr int fewest_periods = 8;
  const int periods = std::popcount(periods_played_);
  if (periods < fewest_periods || variance_ < 1) return 1;
  const double freedom = periods - 1;
  const double squares =
      std::inner_product(surplus_.begin(), surplus_.end(), surplus_.begin(), 0.0);
  const double ratio = squares * periods / freedom / variance_;
  // So few periods give only a rough ratio, which Student's t allows for.
  return ratio > 1 + z_95 * std::sqrt(2 / freedom) ? ratio * (1 + 3 / freedom) : 1;
}

DuelScore DuelScore::of_first_bot(std::span<const PairScore> pairs, int deal_size) {
  const auto sum_of = [&](const auto& term) {
    double sum = 0;
    for (const PairScore& pair : pairs) sum += pair.first == BotId{0} ? term(pair) : 0;
    return sum;
  };
  const auto over_deals = [&](const auto& term) {
    return sum_of([&](const PairScore& pair) {
      return pair.over_deals(static_cast<double>(term(pair.sample)), deal_size);
    });
  };
  const double comparisons = sum_of(std::mem_fn(&PairScore::comparisons));
  if (comparisons == 0) return {};

  Drift drift;
  for (const PairScore& pair : pairs) {
    if (pair.first == BotId{0})
      drift.add(pair, true, pair.wins() / pair.comparisons(), 2, deal_size);
  }
  const double mean = over_deals(std::mem_fn(&DealSums::points)) / 2 /
                      over_deals(std::mem_fn(&DealSums::comparisons));
  const double squares =
      over_deals([&](const DealSums& sums) { return sums.squared_errors(mean); });
  return {sum_of(std::mem_fn(&PairScore::wins)) / comparisons,
          {over_deals(std::mem_fn(&DealSums::matches)), mean,
           drift.factor() * std::max(squares, 0.0) / deal_size / deal_size}};
}

}  // namespace ghost::sim
