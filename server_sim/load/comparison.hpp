// Compares a bot's latency with that of a baseline, which was measured in the other slices.
#pragma once

#include <optional>
#include <string>

#include "server_sim/load/measurement.hpp"
#include "server_sim/stats/percentile_ratio.hpp"

namespace ghost::sim {

struct Comparison {
  /// The bot's latency over the baseline's. It is empty if either had too many failed requests for
  /// this percentile, or no requests.
  std::optional<Ratio> ratio;
  std::uint64_t samples = 0;  // of the one that has fewer
};

Comparison compare(const Measurement& bot, const Measurement& baseline, double percent);

/// As in "1.213", with the digits that its size calls for.
std::string ratio_text(double ratio);
/// As in "1.184 to 1.242".
std::string interval_text(const Ratio& ratio);

}  // namespace ghost::sim
