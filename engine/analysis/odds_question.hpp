// A position, and the strategies of the other players at the table.
#pragma once

#include <vector>

#include "engine/player/strategy.hpp"
#include "engine/rules/game.hpp"

namespace ghost {

/// Seat 0 played the sequence's first letter, so the game has no opening.
struct OddsQuestion {
  const Game* game = nullptr;
  Sequence sequence;
  /// From the next player on, repeated if there are too few. They have entered the game, and do
  /// not learn.
  std::vector<Strategy*> opponents;

  int players() const { return game->rules().players; }
  Seat mover() const { return static_cast<Seat>(sequence.size() % players()); }
  /// Null for the mover, and for everyone if there are no `opponents`.
  Strategy* strategy(Seat seat) const;
  MatchSetup setup(Seat seat, std::uint64_t seed) const;
  /// Moves that make the sequence.
  std::vector<Move> moves_so_far() const;
};

}  // namespace ghost
