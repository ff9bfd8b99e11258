#include "server_sim/load/load_test_group.hpp"

namespace ghost::sim {

LoadTestGroup::LoadTestGroup(const LoadSettings& settings, const Game& game,
                             const CipherJobSet& jobs, std::span<Client* const> clients,
                             const std::function<Time()>& clock)
    : clients_each_{settings.pace.slices.alternate() ? clients.size() / 2 : clients.size()},
      selected_{&tests_.emplace_back(settings, game, jobs, clients.first(clients_each_), clock)} {
  if (!settings.pace.slices.alternate()) return;
  LoadSettings other = settings;
  other.pace.slices = settings.pace.slices.of_baseline();
  tests_.emplace_back(other, game, jobs, clients.last(clients_each_), clock);
}

// Both tests want the first call, and so their schedules start at the same time.
void LoadTestGroup::on_time(Time now) {
  for (LoadTest& test : tests_) {
    if (test.next_wake() <= now) test.on_time(now);
  }
}

void LoadTestGroup::cut_short(Time now) {
  for (LoadTest& test : tests_) test.cut_short(now);
}

}  // namespace ghost::sim
