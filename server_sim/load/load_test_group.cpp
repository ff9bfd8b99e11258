#include "server_sim/load/load_test_group.hpp"

namespace ghost::sim {

LoadTestGroup::LoadTestGroup(const LoadSettings& settings, const Game& game,
                             const CipherJobSet& jobs, std::span<Client* const> clients,
                             const std::function<Time()>& clock)
    : settings_{settings},
      clients_each_{settings.pace.slices.alternate() ? clients.size() / 2 : clients.size()} {
  selected_ =
      &tests_.emplace_back(settings_for(0), game, jobs, clients.first(clients_each_), clock);
  if (settings.pace.slices.alternate())
    tests_.emplace_back(settings_for(1), game, jobs, clients.last(clients_each_), clock);
}

LoadSettings LoadTestGroup::settings_for(std::size_t test) const {
  LoadSettings own = settings_;
  if (test == 1) own.pace.slices = own.pace.slices.of_baseline();
  if (!is_finding_rate()) return own;
  own.pace = {
      .concurrency = clients_each_,
      .duration = std::max<Duration>(settings_.pace.warm_up, std::chrono::milliseconds{100})};
  own.requests = nullptr;
  return own;
}

/// The rate leaves the slower bot some idle time, and a quick one is not driven hard.
void LoadTestGroup::end_rate_search(Time now) {
  constexpr double share_of_capacity = 0.7;
  constexpr double highest_rate = 2000;
  if (!is_finding_rate() || !is_complete()) return;
  double rate = highest_rate;
  for (const LoadTest& test : tests_) {
    const Histogram& times = test.stages().back().service();
    // A mean would let one stall lower the rate, and so hide the next.
    const Seconds typical = times.count() > 0 ? times.percentile(75) : settings_.move_time;
    rate = std::min(rate, share_of_capacity * static_cast<double>(clients_each_) / typical.count());
  }
  settings_.pace.rate =
      std::max(rate >= 10 ? std::floor(rate) : rate,
               std::exchange(settings_.least_found_rate, std::nullopt).value_or(0));
  for (std::size_t test = 0; test < tests_.size(); ++test)
    tests_[test].restart(settings_for(test), now);
}

// Both tests want the first call, and so their schedules start at the same time.
void LoadTestGroup::on_time(Time now) {
  for (LoadTest& test : tests_) {
    if (test.next_wake() <= now) test.on_time(now);
  }
  end_rate_search(now);
}

void LoadTestGroup::cut_short(Time now) {
  for (LoadTest& test : tests_) test.cut_short(now);
}

}  // namespace ghost::sim
