// Each player's chance of winning the whole match from one position, and the mover's after each
// move.
#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/odds_question.hpp"

namespace ghost {

struct MatchQuestion {
  /// With no opponents the answer is the equilibrium, and otherwise the mover's best response.
  OddsQuestion round;
  Scoreboard scoreboard;  // as the round began, with every seat in
  const Game* later_rounds = nullptr;
};

struct MatchOdds {
  std::vector<double> by_seat;
  /// The mover's, for each of the sequence's continuations. Empty if a challenge wins the round.
  std::vector<double> by_move;

  // Each of these is one way in which the chances are approximate.
  std::vector<int> solved_lives;       // by seat, if a match with fewer lives was solved
  bool ignores_repeats = false;        // later rounds were solved with all words in play
  std::optional<int> sampled_matches;  // for each move

  bool is_exact() const { return solved_lives.empty() && !ignores_repeats && !sampled_matches; }
};

/// By backward induction, in a few seconds at most. Nothing if the game has no graph, an opponent
/// has no model, or the scores are far too many.
std::optional<MatchOdds> solved_match_odds(const MatchQuestion& question);

/// From `matches` seeded matches after each move, or fewer if it is stopped, with `minimax` for
/// those who play to win. Nothing if it is stopped before each move has had one.
std::optional<MatchOdds> estimated_match_odds(const MatchQuestion& question, int matches,
                                              const SearchLimits& limits = {});

}  // namespace ghost
