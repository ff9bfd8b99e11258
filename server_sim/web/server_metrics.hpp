// A tournament's measurements for Prometheus.
#pragma once

#include "cli/http_server.hpp"
#include "server_sim/results/tally.hpp"
#include "server_sim/web/scene.hpp"

namespace ghost::sim {

/// Only so many entrants have series of their own.
inline constexpr std::size_t max_measured_bots = 250;

/// There is no tally before the start.
cli::Resource server_metrics(const Scene& scene, const Tally* tally);

}  // namespace ghost::sim
