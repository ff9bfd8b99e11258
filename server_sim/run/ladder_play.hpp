// Runs a ladder on real sockets, with its house bots and its live page.
#pragma once

#include "server_sim/ladder/settings.hpp"
#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/options/listen_options.hpp"
#include "server_sim/run/tournament_setup.hpp"

namespace ghost::sim {

struct LadderOptions {
  LadderSettings settings;
  ListenOptions listening;
  std::vector<BotSpec> house_bots;
  ProgramSettings programs;
  std::function<std::vector<BotSpec>()> list_entries;  // empty without --bots
};

/// Plays until the ladder's time is over, or until SIGINT or SIGTERM, and prints the summary.
/// Returns false if it could not open for lack of house bots.
bool host_ladder(TournamentSetup& setup, const LadderOptions& options, bool json);

}  // namespace ghost::sim
