// A load test's results, for people and for programs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/text/json_fwd.hpp"
#include "server_sim/load/percentile.hpp"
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
  std::string baseline_title;
  std::optional<Measurement> baseline;

  /// The fastest stage of a sweep that met the p99 target, or null.
  const Measurement* best_stage() const;
  /// The stage that the report describes.
  const Measurement& stage() const {
    return best_stage() != nullptr ? *best_stage() : stages.back();
  }
  ThresholdResult check(const Threshold& threshold) const {
    return threshold.check(stage(), baseline ? &*baseline : nullptr);
  }
  /// Whether every threshold is met, and a sweep found a rate.
  bool passes() const;
  /// Why the test shows nothing, if the bot or the baseline gave no legal reply.
  std::optional<std::string> failure() const;
};

std::string report_text(const LoadReport& report);
boost::json::object report_json(const LoadReport& report);
/// The same with the verdicts of the text, in its words.
boost::json::object page_json(const LoadReport& report);
/// How a stage is going, in one line.
std::string live_line(const Measurement& stage);

}  // namespace ghost::sim
