// Real matches against a bot under test, in which the server plays all the other seats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/strategy/participant.hpp"
#include "engine/strategy/yardsticks.hpp"
#include "server_sim/tournament/announcer.hpp"

namespace ghost::sim {

/// An endless series of matches with one guest, which always waits for that guest's turn.
struct Bout {
  Guest* guest = nullptr;
  std::uint64_t match_id = 0;
  Seat seat{};
  std::optional<Referee> referee;
  std::optional<Participant> opponents;  // `random`, in every other seat
};

class Sparring {
 public:
  /// `game` must outlive it.
  Sparring(const Game& game, std::uint64_t seed);

  void begin(Bout& bout, Guest& guest);
  void ask(const Bout& bout, std::uint64_t id, Duration time_left);
  /// Returns whether the reply is legal. With `challenge`, the next seat doubts the bot's letter.
  bool take(Bout& bout, const v1::Reply& reply, bool challenge);
  void time_out(Bout& bout) { play_on(bout, bout.referee->forfeit(Reason::late)); }

  /// Of all that it has told the bots.
  std::uint64_t bytes_sent() const { return bytes_sent_; }

 private:
  void start_match(Bout& bout);
  void play_on(Bout& bout, const Verdict* verdict);
  void tell(const Bout& bout, const v1::ServerMessage& message);

  const Game* game_;
  std::uint64_t seed_;
  Announcer announcer_;
  Yardstick strategy_{random_letters};
  std::vector<std::string> opponent_names_;
  std::vector<std::string_view> names_;
  std::uint64_t matches_ = 0;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace ghost::sim
