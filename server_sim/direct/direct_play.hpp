// Plays a tournament on threads, with no sockets and no clocks.
#pragma once

#include "server_sim/launch/bot_spec.hpp"
#include "server_sim/run/tournament_run.hpp"

namespace ghost::sim {

/// Uses a thread for each core, up to --concurrency. Bots that learn get one thread, so that they
/// see their matches in order. Returns at the end of the tournament, or on SIGINT or SIGTERM.
void play_direct(TournamentRun& tournament, const std::vector<BotSpec>& bots);

}  // namespace ghost::sim
