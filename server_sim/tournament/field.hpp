// What the parts of a tournament share: the plan, the bots, and where results go.
#pragma once

#include <span>

#include "server_sim/results/records.hpp"
#include "server_sim/tournament/attendance.hpp"

namespace ghost::sim {

struct Field {
  const Plan& plan;
  Schedule schedule;
  std::span<Guest* const> guests;
  Attendance attendance;
  Recorder& recorder;

  Guest& guest(BotId bot) const { return *guests[index(bot)]; }
};

}  // namespace ghost::sim
