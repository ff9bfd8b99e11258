// The machine's share of a round trip: a bare TCP echo on loopback, with no protocol and no game.
#pragma once

#include "common/net/event_loop.hpp"
#include "server_sim/load/pace.hpp"
#include "server_sim/stats/histogram.hpp"

namespace ghost::sim {

/// Paced, timed and waited for as the load test's requests were. Throws std::system_error.
Histogram measure_floor(const Pace& pace, MessageSizes sizes, net::Waiting generator,
                        net::Waiting bot);

}  // namespace ghost::sim
