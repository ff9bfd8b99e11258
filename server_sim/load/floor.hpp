// Measures the floor, the least latency that the machine allows: a bare TCP echo on loopback.
#pragma once

#include "common/net/event_loop.hpp"
#include "server_sim/load/pace.hpp"
#include "server_sim/stats/histogram.hpp"

namespace ghost::sim {

/// Uses the load test's rate, message sizes and ways of waiting. Throws std::system_error.
Histogram measure_floor(const Pace& pace, MessageSizes sizes, net::Waiting generator,
                        net::Waiting bot);

}  // namespace ghost::sim
