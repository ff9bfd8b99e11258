// Each move's chance of losing the round against players whose strategies are known.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/odds_question.hpp"

namespace ghost {

struct Odds {
  /// For each of the sequence's continuations.
  std::vector<double> chances_of_losing;
  /// For an estimate, how many rounds were played after each move.
  std::optional<int> rounds;
};

// Both need opponents, and a sequence that is no word and leads to one.

/// The mover goes on to play the best response, with a bluff or a challenge where that is best.
/// Nothing if an opponent cannot state its chances, the game is too large or the search is stopped.
std::optional<Odds> exact_odds(const OddsQuestion& question, const SearchLimits& limits = {});

/// The mover goes on to play as `minimax`, for `rounds` seeded rounds after each move, or fewer if
/// it is stopped. Nothing if it is stopped before each move has had one.
std::optional<Odds> estimated_odds(const OddsQuestion& question, int rounds,
                                   const SearchLimits& limits = {});

}  // namespace ghost
