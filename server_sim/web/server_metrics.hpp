// A tournament's measurements for Prometheus.
#pragma once

#include "common/http/server.hpp"
#include "server_sim/results/tally.hpp"
#include "server_sim/web/live_status.hpp"

namespace ghost::sim {

/// Only this many entrants have series of their own.
inline constexpr std::size_t max_measured_bots = 250;

/// There is no tally before the start.
http::Resource server_metrics(const LiveStatus& status, const Tally* tally);

}  // namespace ghost::sim
