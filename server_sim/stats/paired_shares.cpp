#include "server_sim/stats/paired_shares.hpp"

#include <algorithm>
#include <cmath>

namespace ghost::sim {

PairedShares::Wins& PairedShares::Wins::operator+=(const Wins& other) {
  for (const int side : {0, 1}) {
    sums[side] += other.sums[side];
    matches[side] += other.matches[side];
  }
  return *this;
}

double PairedShares::Wins::share(int side) const {
  return matches[side] == 0 ? 0 : sums[side] / static_cast<double>(matches[side]);
}

void PairedShares::add(std::uint64_t number, bool is_baseline, double win) {
  // Multiples of a power of two add up to the same in any order.
  constexpr double steps = 1 << 20;
  Wins wins;
  wins.sums[is_baseline ? 1 : 0] = std::round(win * steps) / steps;
  wins.matches[is_baseline ? 1 : 0] = 1;
  total_ += wins;
  add_to_sample(number / sample_size_, wins);
}

void PairedShares::merge(const PairedShares& other) {
  total_ += other.total_;
  for (const auto& [score, count] : other.scores_) scores_[score] += count;
  for (const auto& [sample, wins] : other.open_) add_to_sample(sample, wins);
}

void PairedShares::add_to_sample(std::uint64_t sample, const Wins& wins) {
  const Wins& sum = open_[sample] += wins;
  if (sum.matches[0] + sum.matches[1] < sample_size_) return;
  ++scores_[(1 + sum.share(0) - sum.share(1)) / 2];
  open_.erase(sample);
}

ShareComparison PairedShares::comparison(double distinct_share) const {
  ShareComparison result{total_.share(0), total_.share(1), total_.share(0) - total_.share(1)};
  ScoreSummary samples = ScoreSummary::of(scores_);
  if (samples.count == 0) return result;
  samples.count *= distinct_share;
  samples.squares *= distinct_share;
  result.low = std::max(-1.0, result.difference - 2 * samples.margin_toward(0));
  result.high = std::min(1.0, result.difference + 2 * samples.margin_toward(1));
  return result;
}

}  // namespace ghost::sim
