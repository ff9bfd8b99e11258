// Holds the server's connections: logins, dictionaries, heartbeats and limits. What the bots play,
// and for how long, is up to an Organizer.
#pragma once

#include <list>
#include <map>
#include <set>

#include <boost/unordered/unordered_flat_map.hpp>

#include "common/cli/log_rate_limiter.hpp"
#include "proto/codec.hpp"
#include "server_sim/lobby/activity.hpp"
#include "server_sim/lobby/client_session.hpp"
#include "server_sim/lobby/link_counts.hpp"
#include "server_sim/lobby/refused.hpp"
#include "server_sim/lobby/settings.hpp"

namespace ghost::sim {

/// Finishes and closes all connections when its organizer finishes, or on a request to stop.
class Lobby final : public net::Endpoint {
 public:
  /// There may be this many connections besides one for each expected client.
  static constexpr std::size_t spare_connections = 1024;

  Lobby(LobbySettings settings, std::size_t expected_clients, Organizer& organizer,
        const cli::Log& log);

  void on_accept(net::Link& link, Time now) override;
  void on_bytes(net::Link& link, std::string_view bytes, Time now) override;
  void on_close(net::Link& link, const net::Disconnection& cause, Time now) override;
  void on_time(Time now) override;
  void on_stop_request(Time now) override;
  Time next_wake() const override { return std::min(next_check_, organizer_->next_wake()); }
  bool finished() const override { return finished_; }

  const LinkCounts& counts() const { return counts_; }
  Authenticator& authenticator() { return settings_.authenticator; }
  const Authenticator& authenticator() const { return settings_.authenticator; }
  /// The rate-limited log, for messages that a peer can trigger.
  const cli::Log& log(Time now) { return log_.at(now); }
  /// In the order in which they logged in.
  std::vector<Client*> connected() const;
  /// Whether the client is connected or kept.
  bool knows(const std::string& name) const { return clients_.contains(name); }
  /// Returns the client of this name, and remembers it from now on, connected or not.
  Client& keep(const std::string& name);
  /// Destroys the client if it is neither connected nor kept.
  void forget_unless_needed(const Client& client);
  /// As in Authenticator. Also dismisses the bots whose tokens are no longer good.
  void invite_only(const std::vector<Login>& logins, Time now);
  /// Sends a connected client TournamentEnd, and dismisses it.
  void end_tournament_for(const Client& client, Time now);
  /// Sends a connected client its last message, and closes its connection.
  void send_away(const Client& client, const Refused& refusal, Time now) {
    close(*by_link_.at(&client.channel->link()), refusal, now);
  }

 private:
  using Sessions = std::list<ClientSession>;

  void run_guarded(ClientSession& session, Time now, const auto& action);
  void handle(ClientSession& session, std::string_view frame, Time now);
  void log_in(ClientSession& session, v1::Hello hello, Time now);
  Client& client_named(const std::string& name);
  void replace_connection(const Client& client, const v1::Hello& hello, Time now);
  void check_sessions(Sessions& sessions, Time now);
  void close(ClientSession& session, const Refused& refusal, Time now);
  void forget(ClientSession& session, Time now);

  LobbySettings settings_;
  std::size_t max_connections_;
  Organizer* organizer_;
  cli::LogRateLimiter log_;
  proto::BotMessageParser parser_;
  LinkCounts counts_;

  std::map<std::string, Client> clients_;
  std::multiset<std::string> visible_names_;  // of `clients_`
  Sessions awaiting_hello_;                   // the oldest first
  Sessions logged_in_;
  boost::unordered_flat_map<const net::Link*, Sessions::iterator> by_link_;
  Time next_check_ = Time::min();
  bool finished_ = false;
};

}  // namespace ghost::sim
