#include "server_sim/load/comparison.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace ghost::sim {

Comparison compare(const Measurement& bot, const Measurement& baseline, double percent) {
  Comparison comparison{.samples = std::min(bot.total().answered, baseline.total().answered)};
  if (std::max(bot.strict_percentile(percent), baseline.strict_percentile(percent)) <
      Duration::max()) {
    comparison.ratio = percentile_ratio(bot.by_batch(), baseline.by_batch(), percent);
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
