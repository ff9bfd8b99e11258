// Organizes one tournament or load test: waits for its entrants, runs it, and disconnects them.
#pragma once

#include <functional>
#include <set>
#include <span>

#include "proto/standings.hpp"
#include "server_sim/lobby/lobby.hpp"

namespace ghost::sim {

class FixedField final : public Organizer {
 public:
  /// Called once, with the entrants in the order of their ids.
  using Begin = std::function<Activity&(std::span<Client* const>)>;
  /// Called once play is over. Returns a row for each entrant, in the order of their ids.
  using Rank = std::function<std::vector<proto::Standing>()>;

  FixedField(EntrySettings entry, DictionaryProvider provider, Begin begin, const cli::Log& log);

  Lobby& lobby() { return lobby_; }
  std::size_t places() const { return entry_.places; }
  /// Before play begins, for bots that will not come.
  void set_places(std::size_t places, Time now) {
    entry_.places = places;
    advance_phase(now);
  }
  /// Without this, the entrants get no standings.
  void rank_with(Rank rank) { rank_ = std::move(rank); }
  /// Empty until play begins.
  const std::vector<Client*>& entrants() const { return entrants_; }

  const DictionaryProvider& admit(const v1::Hello& hello) override;
  void on_ready(Client& client, Time now) override;
  void on_absent(Client& client, Time now) override;
  bool on_reply(Client& client, const v1::Reply& reply, Time now) override {
    return phase_ == Phase::playing && activity_->on_reply(client, reply, now);
  }
  bool on_answer(Client& client, const v1::CipherAnswer& answer, Time now) override {
    return phase_ == Phase::playing && activity_->on_answer(client, answer, now);
  }
  void on_match_request(Client& client) override {
    if (phase_ == Phase::playing) activity_->on_match_request(client);
  }
  void on_idle(Time now) override;
  void on_time(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return phase_ == Phase::over; }

 private:
  enum class Phase { waiting, starting, playing, ending, over };

  void advance_phase(Time now);
  bool can_begin(Time now) const;
  void begin(Time now);
  void announce_end(Time now);

  EntrySettings entry_;
  DictionaryProvider provider_;
  Begin begin_;
  Rank rank_;
  Lobby lobby_;
  Phase phase_ = Phase::waiting;
  Time phase_deadline_ = net::never;  // checked on the lobby's regular timer, so it needs no timer
  std::size_t ready_count_ = 0;
  bool first_is_ready_ = entry_.first.empty();
  std::vector<Client*> entrants_;
  Activity* activity_ = nullptr;
  std::vector<proto::Standing> standings_;
  std::set<const Client*> not_told_of_end_;
};

}  // namespace ghost::sim
