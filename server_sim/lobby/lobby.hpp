// The server's side of every connection: lets bots in, hands them to an activity, and sees them
// off.
#pragma once

#include <functional>
#include <list>
#include <set>
#include <span>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server_sim/lobby/activity.hpp"
#include "server_sim/lobby/log_ration.hpp"
#include "server_sim/lobby/refused.hpp"
#include "server_sim/lobby/roster.hpp"
#include "server_sim/lobby/visit.hpp"

namespace ghost::sim {

struct LobbySettings {
  Entry entry;
  Door door;
  Duration silence_limit = proto::default_silence_limit;
  /// After this long, the activity starts with whoever is there. Zero waits for all.
  Duration longest_wait{};
};

struct LinkCounts {
  std::uint64_t logins = 0;
  std::uint64_t disconnects = 0;
  std::uint64_t broken_frames = 0;
  std::uint64_t over_limit = 0;  // dropped for flooding, silence or not reading
  std::uint64_t refused = 0;     // at the door
  std::uint64_t stale_replies = 0;
};

class Lobby final : public proto::Endpoint {
 public:
  /// There may be this many connections besides one for each place.
  static constexpr std::size_t spare_connections = 1024;

  /// Called once, with the entrants by their ids.
  using Begin = std::function<Activity&(std::span<Guest* const>)>;

  Lobby(LobbySettings settings, Handout handout, Begin begin, const cli::Log& log);

  void on_accept(proto::Link& link, Time now) override;
  void on_bytes(proto::Link& link, std::string_view bytes, Time now) override;
  void on_close(proto::Link& link, const proto::Loss& loss, Time now) override;
  void on_time(Time now) override;
  void on_stop_request(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return phase_ == Phase::over; }

  const LinkCounts& counts() const { return counts_; }
  const Roster& roster() const { return roster_; }
  /// The guests that are connected, in no order.
  std::vector<const Guest*> connected() const;

 private:
  enum class Phase { gathering, opening, playing, parting, over };
  using Visits = std::list<Visit>;

  void attend(Visit& visit, Time now, const auto& action);
  void handle(Visit& visit, std::string_view frame, Time now);
  void greet(Visit& visit, const v1::Hello& hello, Time now);
  void mark_ready(Guest& guest, Time now);
  void sweep(Visits& visits, Time now);

  void advance_phase(Time now);
  void begin(Time now);
  void say_farewell(Visit& visit, Time now);

  Visit& visit_of(const Guest& guest) { return *by_link_.at(&guest.channel->link()); }
  void send_away(Visit& visit, const Refused& refusal, Time now);
  void forget(Visit& visit, Time now);

  Duration silence_limit_;
  Duration longest_wait_;
  Roster roster_;
  Handout handout_;
  Begin begin_;
  LogRation log_;
  proto::BotMessageParser parser_;
  LinkCounts counts_;

  Visits strangers_;  // they owe a Hello; the oldest is first
  Visits greeted_;
  boost::unordered_flat_map<const proto::Link*, Visits::iterator> by_link_;

  Phase phase_ = Phase::gathering;
  Activity* activity_ = nullptr;
  Time next_sweep_ = Time::min();
  Time phase_deadline_ = proto::never;
  std::set<const Guest*> owed_farewell_;
};

}  // namespace ghost::sim
