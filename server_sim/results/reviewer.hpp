// What it takes to mark the moves of a tournament's matches.
#pragma once

#include <mutex>

#include "common/store/records.hpp"
#include "engine/match_solver/solved_match.hpp"
#include "engine/rules/game.hpp"

namespace ghost::sim {

/// For any thread.
class Reviewer {
 public:
  /// `game` need not have the openings of the tournament's `rules`.
  Reviewer(Game game, Rules rules) : game_{std::move(game)}, rules_{std::move(rules)} {}

  const Game& game() const { return game_; }
  /// Null unless it is exact for this match. The first call solves it, in a few seconds at most.
  const SolvedMatch* solution_for(const MatchRecord& match) const;

 private:
  Game game_;
  Rules rules_;
  mutable std::once_flag is_solved_;
  mutable std::unique_ptr<const SolvedMatch> solution_;
};

}  // namespace ghost::sim
