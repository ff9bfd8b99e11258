// The server's side of every connection: lets bots in, hands them to an activity, and sees them
// off.
#pragma once

#include <functional>
#include <list>
#include <set>
#include <span>

#include <boost/unordered/unordered_flat_map.hpp>

#include "proto/codec.hpp"
#include "server_sim/lobby/activity.hpp"
#include "server_sim/lobby/client_session.hpp"
#include "server_sim/lobby/log_rate_limiter.hpp"
#include "server_sim/lobby/refused.hpp"
#include "server_sim/lobby/roster.hpp"

namespace ghost::sim {

struct LobbySettings {
  EntrySettings entry;
  Authenticator authenticator;
  Duration silence_limit = proto::default_silence_limit;
  /// After this long, the activity starts with whoever is there. Zero waits for all.
  Duration longest_wait{};
};

struct LinkCounts {
  std::uint64_t logins = 0;
  std::uint64_t disconnects = 0;
  std::uint64_t broken_frames = 0;
  std::uint64_t over_limit = 0;  // dropped for flooding, silence or not reading
  std::uint64_t refused = 0;     // at the authenticator
  std::uint64_t stale_replies = 0;
};

class Lobby final : public net::Endpoint {
 public:
  /// There may be this many connections besides one for each place.
  static constexpr std::size_t spare_connections = 1024;

  /// Called once, with the entrants by their ids.
  using Begin = std::function<Activity&(std::span<Client* const>)>;

  Lobby(LobbySettings settings, DictionaryProvider provider, Begin begin, const cli::Log& log);

  void on_accept(net::Link& link, Time now) override;
  void on_bytes(net::Link& link, std::string_view bytes, Time now) override;
  void on_close(net::Link& link, const net::Disconnection& cause, Time now) override;
  void on_time(Time now) override;
  void on_stop_request(Time now) override;
  Time next_wake() const override;
  bool finished() const override { return phase_ == Phase::over; }

  const LinkCounts& counts() const { return counts_; }
  const Roster& roster() const { return roster_; }
  /// The clients that are connected, in no order.
  std::vector<const Client*> connected() const;

 private:
  enum class Phase { gathering, opening, playing, parting, over };
  using Sessions = std::list<ClientSession>;

  void guard(ClientSession& session, Time now, const auto& action);
  void handle(ClientSession& session, std::string_view frame, Time now);
  void log_in(ClientSession& session, const v1::Hello& hello, Time now);
  void mark_ready(Client& client, Time now);
  void sweep(Sessions& sessions, Time now);

  void advance_phase(Time now);
  void begin(Time now);
  void say_farewell(ClientSession& session, Time now);

  ClientSession& session_of(const Client& client) { return *by_link_.at(&client.channel->link()); }
  void dismiss(ClientSession& session, const Refused& refusal, Time now);
  void forget(ClientSession& session, Time now);

  Duration silence_limit_;
  Duration longest_wait_;
  Roster roster_;
  DictionaryProvider provider_;
  Begin begin_;
  LogRateLimiter log_;
  proto::BotMessageParser parser_;
  LinkCounts counts_;

  Sessions awaiting_hello_;  // they owe a Hello; the oldest is first
  Sessions logged_in_;
  boost::unordered_flat_map<const net::Link*, Sessions::iterator> by_link_;

  Phase phase_ = Phase::gathering;
  Activity* activity_ = nullptr;
  Time next_sweep_ = Time::min();
  Time phase_deadline_ = net::never;
  std::set<const Client*> owed_farewell_;
};

}  // namespace ghost::sim
