// The state of a match between two rounds, in a form that is the same whichever seats hold it.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "engine/match_solver/chances.hpp"
#include "engine/random.hpp"
#include "engine/rules/scoreboard.hpp"

namespace ghost {

/// An index into a list of PlayerModels.
using ModelId = std::uint8_t;

/// Everything is by the turns of the next round.
struct Score {
  using ByTurn = std::array<std::uint8_t, max_solved_players>;

  struct Hash {
    std::size_t operator()(const Score& score) const {
      return mix(mix(score.rounds_left, std::bit_cast<std::uint64_t>(score.lives)),
                 std::bit_cast<std::uint64_t>(score.models));
    }
  };

  ByTurn lives{};  // 0 past the last turn
  ByTurn models{};
  int players = 0;
  int rounds_left = 0;  // 0 if no limit can end the match

  bool operator==(const Score&) const = default;
};

/// The turn of a seat that is still in, in the next round. The opener plays the letter that follows
/// the opening.
int turn_of(Seat seat, const Scoreboard& scoreboard, int opening);

/// `models` is by seat. The match is not finished, and has at most `max_solved_players` left.
Score score_of(const Scoreboard& scoreboard, std::span<const ModelId> models, int opening);

/// The lives in the same proportions, with nobody above `most_lives`.
Scoreboard with_fewer_lives(Scoreboard scoreboard, int most_lives);

/// In a finished match. Seats that are level share the win.
double share_of_win(const Scoreboard& scoreboard, Seat seat);

}  // namespace ghost
