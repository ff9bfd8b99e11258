// A condition on a load test's results, as in "p99<2ms".
#pragma once

#include <functional>
#include <string>

#include "server_sim/load/measurement.hpp"

namespace ghost::sim {

struct Threshold {
  std::string text;
  std::function<bool(const Measurement&)> is_met;
  /// The measured value that the threshold is compared with, as text.
  std::function<std::string(const Measurement&)> measured;

  /// Throws InputError.
  static Threshold parse(std::string_view text);
};

inline constexpr std::string_view threshold_forms =
    "p99<2ms (any percentile), max<1s, rate>5000, timed_out<1 or illegal<1";

}  // namespace ghost::sim
