// Searches for the highest rate at which a bot holds a given p99.
#pragma once

#include <optional>

#include "server_sim/load/measurement.hpp"

namespace ghost::sim {

inline bool holds(const Measurement& stage, Duration p99) {
  return !stage.was_cut_short() && stage.bottleneck() == Bottleneck::none &&
         stage.strict_percentile(99) <= p99;
}

/// Multiplies or divides the rate by four until two rates bracket the answer, and then bisects.
class Sweep {
 public:
  static constexpr double lowest_rate = 10;

  /// The rate to try after `rate`, if there is one.
  std::optional<double> next(double rate, bool held) {
    (held ? highest_held_ : lowest_failed_) = rate;
    if (lowest_failed_ == 0) return 4 * rate;
    if (highest_held_ == 0)
      return rate > lowest_rate ? std::optional{std::max(rate / 4, lowest_rate)} : std::nullopt;
    if (lowest_failed_ <= 1.1 * highest_held_) return std::nullopt;
    return std::sqrt(highest_held_ * lowest_failed_);
  }

 private:
  double highest_held_ = 0;
  double lowest_failed_ = 0;
};

}  // namespace ghost::sim
