#include "server_sim/load/comparison.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace ghost::sim {
namespace {

/// Two processes of one program differ in speed by up to this much for as long as they run, as
/// their memory lies in different places. No batch shows that, so it is added as an error of its
/// own.
constexpr double process_error = 0.02;

Ratio with_process_error(const Ratio& measured) {
  const auto factor = [&](double bound) {
    return std::exp(std::hypot(std::log(bound / measured.ratio), process_error));
  };
  return {measured.ratio, measured.ratio / factor(measured.low),
          measured.ratio * factor(measured.high)};
}

}  // namespace

Comparison compare(const Measurement& bot, const Measurement& baseline, double percent) {
  Comparison comparison{.samples = std::min(bot.total().answered, baseline.total().answered)};
  if (std::max(bot.strict_percentile(percent), baseline.strict_percentile(percent)) <
      Duration::max()) {
    comparison.ratio =
        with_process_error(percentile_ratio(bot.by_batch(), baseline.by_batch(), percent));
  }
  return comparison;
}

std::string ratio_text(double ratio) {
  const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(ratio))), 0, 6);
  return fmt::format("{:.{}f}", ratio, ratio >= 0.1 ? std::min(decimals, 3) : decimals);
}

std::string interval_text(const Ratio& ratio) {
  return ratio_text(ratio.low) + " to " + ratio_text(ratio.high);
}

}  // namespace ghost::sim
