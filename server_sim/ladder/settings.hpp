// How a ladder is run. None of it is stored, so it may differ from one start to the next.
#pragma once

#include <functional>

#include "common/text/date.hpp"
#include "server_sim/lobby/settings.hpp"
#include "server_sim/tournament/match_runner.hpp"

namespace ghost::sim {

struct LadderSettings {
  /// A bot starts deals as fast as it can play until it has this many matches.
  std::uint64_t settled_after = 500;
  /// Matches a minute, over all the deals that settled bots start.
  double idle_rate = 10;
  std::size_t max_entrants = 10'000;
  std::size_t house_bots = 1;  // at most; they get in even if the ladder is full
  Duration duration{};         // zero for no end
  /// How many people in a browser may play at once, and the time for each of their replies.
  std::size_t visitors = 0;
  Duration visitor_time = std::chrono::minutes{2};

  LobbySettings lobby;
  RunnerSettings run;
  std::function<std::chrono::sys_seconds()> date = current_date;
};

}  // namespace ghost::sim
