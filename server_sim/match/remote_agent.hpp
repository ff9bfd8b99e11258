// The agent for a seat whose bot is at the other end of a connection.
#pragma once

#include "common/store/records.hpp"
#include "engine/match/match_loop.hpp"
#include "proto/ghost.pb.h"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

/// One message of each kind, which all matches of a game reuse so that play allocates nothing.
struct MatchMessages {
  explicit MatchMessages(const Game& game);

  Rules rules;
  v1::ServerMessage match_start;
  v1::ServerMessage short_match_start;  // for a bot that has the house words already
  v1::ServerMessage request;
  v1::ServerMessage round_end;
  v1::ServerMessage match_end;
  std::uint64_t bytes_sent = 0;
};

/// Plays the reply that `loop` waits for. Returns whether it was legal.
bool take_reply(MatchLoop& loop, const v1::Reply& reply);

/// Reports each verdict to the bot. Its owner decides when a request is sent.
class RemoteAgent : public Agent {
 public:
  RemoteAgent(MatchMessages& messages, Client& client, std::uint64_t match_id)
      : messages_{&messages}, client_{&client}, match_id_{match_id} {}

  Client& client() const { return *client_; }

  /// Sends the bot MatchStart, and the results of the rounds played so far.
  void announce(const Referee& referee, std::span<const std::string_view> names, Seat seat,
                std::uint64_t seed) const;
  /// The request for the referee's current turn. It is valid until the next call.
  const v1::ServerMessage& request(const Referee& referee, std::uint64_t id,
                                   Duration time_left) const;
  void send(const v1::ServerMessage& message) const;

  std::optional<Reply> ask(const Referee& /*referee*/) override { return std::nullopt; }
  void on_verdict(const Referee& referee, const Verdict& verdict) override {
    send_verdict(verdict, referee.scoreboard());
  }
  /// After the last one, it also sends MatchEnd.
  void send_verdict(const Verdict& verdict, const Scoreboard& after) const;
  /// Only a person is told.
  void send_substitution(const Substitution& turn) const;

 private:
  MatchMessages* messages_;
  Client* client_;
  std::uint64_t match_id_;
};

}  // namespace ghost::sim
