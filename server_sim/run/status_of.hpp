// Takes down what the lobby and the tournament are doing, for the live page.
#pragma once

#include "server_sim/lobby/lobby.hpp"
#include "server_sim/tournament/tournament.hpp"
#include "server_sim/web/live_status.hpp"

namespace ghost::sim {

/// There is no tournament before the start.
LiveStatus status_of(const Lobby& lobby, const Tournament* tournament);

}  // namespace ghost::sim
