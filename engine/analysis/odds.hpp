// Each move's chance of losing the round against players whose strategies are known.
#pragma once

#include <optional>
#include <vector>

#include "engine/player/strategy.hpp"
#include "engine/rules/game.hpp"

namespace ghost {

/// A position that is no word and leads to one. Seat 0 played its first letter.
struct OddsQuestion {
  const Game* game = nullptr;
  Sequence sequence;
  /// From the next player on, repeated if there are too few. They have entered the game, and do
  /// not learn.
  std::vector<Strategy*> opponents;

  int players() const { return game->rules().players; }
  Seat mover() const { return static_cast<Seat>(sequence.size() % players()); }
  /// For any seat but the mover's.
  Strategy& opponent(Seat seat) const;
  MatchSetup setup(Seat seat, std::uint64_t seed) const;
  /// Moves that make the sequence.
  std::vector<Move> moves_so_far() const;
};

struct Odds {
  /// For each of the sequence's continuations.
  std::vector<double> chances_of_losing;
  /// For an estimate, how many rounds were played after each move.
  std::optional<int> rounds;
};

/// The mover goes on to play the best response, with a bluff or a challenge where that is best.
/// Nothing if an opponent cannot state its chances, the game is too large or the search is stopped.
std::optional<Odds> exact_odds(const OddsQuestion& question, const SearchLimits& limits = {});

/// The mover goes on to play as `minimax`, for `rounds` seeded rounds after each move, or fewer if
/// it is stopped. Nothing if it is stopped before each move has had one.
std::optional<Odds> estimated_odds(const OddsQuestion& question, int rounds,
                                   const SearchLimits& limits = {});

}  // namespace ghost
