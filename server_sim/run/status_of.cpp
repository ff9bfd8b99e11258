#include "server_sim/run/status_of.hpp"

namespace ghost::sim {
namespace {

std::vector<Counter> counters_of(const LinkCounts& links) {
  return {{"logins", "Logins, first and repeated.", links.logins},
          {"disconnects", "Links that were lost.", links.disconnects},
          {"broken_frames", "Links closed for a broken frame.", links.broken_frames},
          {"over_limit", "Links closed for flooding, silence or not reading.", links.over_limit},
          {"refused", "Logins that were refused.", links.refused},
          {"stale_replies", "Replies that came late or twice.", links.stale_replies}};
}

}  // namespace

LiveStatus status_of(const Lobby& lobby, const Tournament* tournament) {
  const Roster& roster = lobby.roster();
  LiveStatus status{.counters = counters_of(lobby.counts())};
  if (tournament == nullptr) {
    for (const Client* client : lobby.connected()) status.bots.push_back({client->name, true});
    status.awaited = roster.places() - std::min(roster.places(), status.bots.size());
    return status;
  }
  for (const Client* client : roster.entrants()) {
    status.bots.push_back({client->name, client->channel != nullptr});
  }
  status.running_count = tournament->matches().size();
  tournament->matches().inspect(LiveStatus::max_running,
                                [&](const Fixture& fixture, const Referee& referee) {
                                  status.running.push_back(MatchSnapshot::of(fixture, referee));
                                });
  return status;
}

}  // namespace ghost::sim
