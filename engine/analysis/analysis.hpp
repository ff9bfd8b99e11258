// All that is known about one position: who can force what, and each move's outcome.
#pragma once

#include <optional>
#include <vector>

#include "engine/solver/solver.hpp"

namespace ghost {

enum class PositionKind { open, word, starts_no_word };

struct Analysis {
  PositionKind kind = PositionKind::open;
  int mover = 0;
  /// Those who lose if all others play against them. Nothing if the search was cut short.
  std::optional<Turns> doomed;
  /// The moves that lead toward a word, in the alphabet's order; none if a challenge wins.
  std::vector<Continuation> moves;
  /// Of each move, for the mover.
  std::vector<Outcome> outcomes;

  bool is_complete() const { return doomed && std::ranges::count(outcomes, Outcome::unknown) == 0; }
  /// The first player from the mover on who is known not to be doomed.
  std::optional<int> first_safe_turn(int players) const;
};

/// The first letter of `sequence` was played at turn 0. The solver has a word.
Analysis analyze(const Solver& solver, const Sequence& sequence, const SearchLimits& limits = {});

}  // namespace ghost
