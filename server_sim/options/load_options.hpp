// The options that shape a load test and its report.
#pragma once

#include "common/cli/options.hpp"
#include "common/net/event_loop.hpp"
#include "common/plan/plan.hpp"
#include "server_sim/load/threshold.hpp"

namespace ghost::sim {

struct LoadOptions {
  LoadSettings settings{.pace = {.duration = std::chrono::seconds{10}}, .seed = 1};
  CipherPlan ciphers;
  std::size_t connections = 1;
  Duration slice = std::chrono::milliseconds{50};
  bool busy_poll = false;
  bool floor = false;
  std::vector<Threshold> thresholds;
  std::string hgrm;
  std::string html;
  std::string requests;

  void declare(cli::Options& options);
  /// Fills in the defaults that depend on other options. Throws InputError.
  void settle(const cli::Options& options, bool has_baseline);

  net::Waiting waiting() const { return busy_poll ? net::Waiting::poll : net::Waiting::sleep; }
};

}  // namespace ghost::sim
