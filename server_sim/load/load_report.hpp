// A load test's results, for people and for programs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/text/json_fwd.hpp"
#include "server_sim/load/sweep.hpp"
#include "server_sim/load/threshold.hpp"

namespace ghost::sim {

struct LoadReport {
  std::string title;
  std::size_t connections = 1;
  std::vector<Measurement> stages;  // at least one
  Duration sweep_p99{};             // zero without a sweep
  std::optional<Histogram> floor;
  std::vector<Threshold> thresholds;
  bool is_complete = true;

  /// The fastest stage of a sweep that met the p99 target, or null.
  const Measurement* best_stage() const;
  /// The stage that the report describes.
  const Measurement& stage() const {
    return best_stage() != nullptr ? *best_stage() : stages.back();
  }
  bool passes() const;
};

struct Percentile {
  double percent;
  std::string_view key;

  /// Whether at least ten samples lie above the percentile. With fewer, it is mostly noise.
  bool is_supported_by(std::uint64_t samples) const {
    return static_cast<double>(samples) * (100 - percent) / 100 >= 10 - 1e-6;
  }
};

inline constexpr std::array reported_percentiles{Percentile{50, "p50"}, Percentile{90, "p90"},
                                                 Percentile{99, "p99"}, Percentile{99.9, "p999"},
                                                 Percentile{99.99, "p9999"}};

std::string report_text(const LoadReport& report);
boost::json::object report_json(const LoadReport& report);
/// How a stage is going, in one line.
std::string live_line(const Measurement& stage);

}  // namespace ghost::sim
