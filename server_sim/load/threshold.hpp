// A condition on a load test's results, as in "p99<2ms".
#pragma once

#include <functional>
#include <string>

#include "server_sim/load/measurement.hpp"

namespace ghost::sim {

struct ThresholdResult {
  bool is_met = false;
  std::string detail;  // the measured value, or why there is none
};

struct Threshold {
  enum class Subject { latency, rate, failures, ratio };
  /// `baseline` may be null unless the subject is a ratio.
  using Check = std::function<ThresholdResult(const Measurement& bot, const Measurement* baseline)>;

  std::string text;
  Subject subject{};
  Check check;
  double least_rate = 0;  // if the subject is the rate

  /// Throws InputError.
  static Threshold parse(std::string_view text);
};

inline constexpr std::string_view threshold_forms =
    "p99<2ms (any percentile, mean or max), move.p99<1ms (or challenge or cipher), rate>5000, "
    "timed_out<1, illegal<0.1% or ratio.p50<1.2";

}  // namespace ghost::sim
