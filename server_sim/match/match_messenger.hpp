// Puts what a referee says into messages, and a bot's reply to the referee.
#pragma once

#include <span>
#include <string_view>

#include "engine/rules/referee.hpp"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

/// Keeps an envelope for each kind of message, so that none is allocated. What it returns is valid
/// until the next message of that kind.
class MatchMessenger {
 public:
  explicit MatchMessenger(const Game& game);

  struct Seating {
    std::uint64_t match_id;
    std::span<const std::string_view> names;
    Seat seat;
    std::uint64_t seed;
    int rounds_played = 0;
  };
  const v1::ServerMessage& match_start(const Seating& seating);
  const v1::ServerMessage& request(std::uint64_t id, std::uint64_t match_id, const Referee& referee,
                                   const Client& asked, Duration time_left);
  /// `scoreboard` is as the verdict left it.
  const v1::ServerMessage& round_end(std::uint64_t match_id, const Verdict& verdict,
                                     const Scoreboard& scoreboard);
  const v1::ServerMessage& match_end(std::uint64_t match_id, const Scoreboard& scoreboard);

 private:
  int players_;
  v1::ServerMessage match_start_;
  v1::ServerMessage request_;
  v1::ServerMessage round_end_;
  v1::ServerMessage match_end_;
};

/// Returns the verdict if the reply ends the round, as any illegal one does.
const Verdict* submit(const v1::Reply& reply, Referee& referee);

/// A request's id holds the slot of its match, so a reply finds it without a search.
class RequestIds {
 public:
  static constexpr std::size_t slot_count = std::size_t{1} << 18;

  std::uint64_t next(std::size_t slot) { return ++serial_ * slot_count + slot; }
  static std::size_t slot_of(std::uint64_t id) { return id % slot_count; }

 private:
  std::uint64_t serial_ = 0;
};

/// The most matches at once, which is what one bot will hold.
inline constexpr std::size_t max_concurrency = 250'000;
static_assert(max_concurrency <= RequestIds::slot_count);

}  // namespace ghost::sim
