// Real matches against a bot under test, in which the server plays all the other seats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/match/participant.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "server_sim/match/match_messenger.hpp"

namespace ghost::sim {

/// An endless series of matches with one client, which always waits for that client's turn.
struct LoadMatch {
  Client* client = nullptr;
  std::uint64_t match_id = 0;
  Seat seat{};
  std::optional<Referee> referee;
  std::optional<Participant> opponents;  // `random`, in every other seat
};

class LoadMatches {
 public:
  /// `game` must outlive it.
  LoadMatches(const Game& game, std::uint64_t seed);

  void begin(LoadMatch& match, Client& client);
  void ask(const LoadMatch& match, std::uint64_t id, Duration time_left);
  /// Returns whether the reply is legal. With `challenge`, the next seat doubts the bot's letter.
  bool take(LoadMatch& match, const v1::Reply& reply, bool challenge);
  void time_out(LoadMatch& match) { play_on(match, match.referee->forfeit(Reason::late)); }

  /// Of all that it has told the bots.
  std::uint64_t bytes_sent() const { return bytes_sent_; }

 private:
  void start_match(LoadMatch& match);
  void play_on(LoadMatch& match, const Verdict* verdict);
  void tell(const LoadMatch& match, const v1::ServerMessage& message);

  const Game* game_;
  std::uint64_t seed_;
  MatchMessenger messenger_;
  BaselineStrategy strategy_{random_letters};
  std::vector<std::string> opponent_names_;
  std::vector<std::string_view> names_;
  std::uint64_t matches_ = 0;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace ghost::sim
