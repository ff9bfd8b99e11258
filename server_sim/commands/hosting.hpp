// Plays a tournament among bots that connect over TCP.
#pragma once

#include "proto/net/event_loop.hpp"
#include "server_sim/commands/proceedings.hpp"
#include "server_sim/launch/squad.hpp"

namespace ghost::sim {

/// `loop` is listening. `squad` has the bots, if we started them. Returns at the end of the
/// tournament, or on SIGINT or SIGTERM.
LinkCounts host(Proceedings& proceedings, proto::EventLoop& loop, LobbySettings settings,
                Squad* squad = nullptr);

}  // namespace ghost::sim
