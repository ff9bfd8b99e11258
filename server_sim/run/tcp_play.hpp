// Plays a tournament among bots that connect over TCP.
#pragma once

#include "common/net/event_loop.hpp"
#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/lobby/settings.hpp"
#include "server_sim/run/tournament_run.hpp"

namespace ghost::sim {

/// `loop` is listening. `processes` has the bots, if we started them. Returns at the end of the
/// tournament, or on SIGINT or SIGTERM.
LinkCounts host(TournamentRun& run, net::EventLoop& loop, EntrySettings entry,
                BotProcesses* processes = nullptr);

}  // namespace ghost::sim
