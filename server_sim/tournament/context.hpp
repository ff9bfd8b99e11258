// What the parts of a tournament share: the plan, the bots, and where results go.
#pragma once

#include <span>

#include "common/store/records.hpp"
#include "server_sim/tournament/attendance.hpp"

namespace ghost::sim {

struct TournamentContext {
  const TournamentPlan& plan;
  Schedule schedule;
  std::span<Client* const> clients;
  Attendance attendance;
  Recorder& recorder;

  Client& client(BotId bot) const { return *clients[index(bot)]; }
};

}  // namespace ghost::sim
