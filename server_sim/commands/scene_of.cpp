#include "server_sim/commands/scene_of.hpp"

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

Scene scene_of(const Lobby& lobby, const Tournament* tournament) {
  const Roster& roster = lobby.roster();
  Scene scene{.counters = counters_of(lobby.counts())};
  if (tournament == nullptr) {
    for (const Guest* guest : lobby.connected()) scene.bots.push_back({guest->name, true});
    scene.awaited = roster.places() - std::min(roster.places(), scene.bots.size());
    return scene;
  }
  for (const Guest* guest : roster.entrants()) {
    scene.bots.push_back({guest->name, guest->channel != nullptr});
  }
  scene.running_count = tournament->hall().size();
  tournament->hall().watch(Scene::max_running, [&](const Fixture& fixture, const Referee& referee) {
    scene.running.push_back(RunningMatch::of(fixture, referee));
  });
  return scene;
}

}  // namespace ghost::sim
