// The percentiles that a load test reports, and how many samples each needs.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

namespace ghost::sim {

/// Enough samples for ten to lie above a percentile. With fewer, it is mostly noise. The maximum
/// is the slowest of however many there are.
inline std::uint64_t samples_needed(double percent) {
  if (percent >= 100) return 1;
  return static_cast<std::uint64_t>(std::ceil(10 * 100 / (100 - percent) * (1 - 1e-9)));
}

struct Percentile {
  double percent;
  std::string_view key;

  bool is_supported_by(std::uint64_t samples) const { return samples >= samples_needed(percent); }
};

inline constexpr std::array reported_percentiles{Percentile{50, "p50"}, Percentile{90, "p90"},
                                                 Percentile{99, "p99"}, Percentile{99.9, "p999"},
                                                 Percentile{99.99, "p9999"}};
/// Those that are compared with a baseline's.
inline constexpr auto compared_percentiles = std::span{reported_percentiles}.first<3>();

}  // namespace ghost::sim
