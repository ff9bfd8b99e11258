// Gives each name and version of a bot its place among a ladder's entrants.
#pragma once

#include <string>
#include <unordered_map>

#include "server_sim/ladder/ladder_results.hpp"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

class Roster {
 public:
  /// So that a bot whose version changes at each start cannot fill the ladder.
  static constexpr int max_versions_a_day = 50;

  Roster(LadderResults& results, std::size_t max_entrants);

  /// Both find the entrant, or add it. They throw Refused.
  BotId guest_bot(const Client& client, Time now);
  /// A name that was started in another way before counts as a new version, for which even a
  /// full ladder has room. The name of `started` has no version at its end.
  BotId house_bot(Entrant started);

 private:
  std::string login_of(const std::string& name) const;
  const Entrant* namesake_of(const Entrant& entrant) const;
  BotId enter(const Entrant& entrant);

  LadderResults* results_;
  std::size_t max_entrants_;
  std::unordered_map<std::string, BotId> by_visible_name_;
  std::unordered_map<std::string, int> versions_today_;
  Time end_of_day_ = Time::min();
};

}  // namespace ghost::sim
