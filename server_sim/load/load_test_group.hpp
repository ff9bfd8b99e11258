// Runs the load test of a bot and, if there is a baseline, the same test of that in alternate
// slices.
#pragma once

#include <deque>

#include "server_sim/load/load_test.hpp"

namespace ghost::sim {

class LoadTestGroup final : public Activity {
 public:
  /// `clients` are in the order of their ids. If the pace's slices alternate, the second half of
  /// them are the baseline.
  LoadTestGroup(const LoadSettings& settings, const Game& game, const CipherJobSet& jobs,
                std::span<Client* const> clients, const std::function<Time()>& clock);

  void on_ready(Client& client, Time now) override { select(client).on_ready(client, now); }
  void on_absent(Client& client, Time now) override { select(client).on_absent(client, now); }
  bool on_reply(Client& client, const v1::Reply& reply, Time now) override {
    return select(client).on_reply(client, reply, now);
  }
  bool on_answer(Client& client, const v1::CipherAnswer& answer, Time now) override {
    return select(client).on_answer(client, answer, now);
  }
  /// A test is called only for its own events, so that its work does not delay the other's
  /// requests.
  void on_idle(Time now) override {
    selected_->on_idle(now);
    end_rate_search(now);
  }
  void on_time(Time now) override;
  Time next_wake() const override { return std::min(bot().next_wake(), tests_.back().next_wake()); }
  bool finished() const override { return bot().finished() && tests_.back().finished(); }

  /// These two work as in LoadTest.
  bool is_complete() const { return bot().is_complete() && tests_.back().is_complete(); }
  void cut_short(Time now);

  bool is_finding_rate() const { return settings_.least_found_rate.has_value(); }
  const LoadTest& bot() const { return tests_.front(); }
  /// Null if there is none.
  const LoadTest* baseline() const { return tests_.size() > 1 ? &tests_.back() : nullptr; }

 private:
  LoadTest& select(const Client& client) {
    selected_ = index(client.id) < clients_each_ ? &tests_.front() : &tests_.back();
    return *selected_;
  }

  LoadSettings settings_for(std::size_t test) const;
  void end_rate_search(Time now);

  LoadSettings settings_;
  std::size_t clients_each_;
  std::deque<LoadTest> tests_;
  LoadTest* selected_ = nullptr;  // the test that had the latest event
};

}  // namespace ghost::sim
