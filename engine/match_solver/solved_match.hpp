// The equilibrium of a game's matches, in which everyone plays to win.
#pragma once

#include <memory>
#include <vector>

#include "engine/match_solver/match_solution.hpp"
#include "engine/rules/round.hpp"
#include "engine/solver/solver.hpp"

namespace ghost {

/// It takes all words to stay in play. A `scoreboard` is always that from before the round.
class SolvedMatch {
 public:
  /// Null unless it can be solved exactly within `limits`, which must allow some stored bytes.
  static std::unique_ptr<const SolvedMatch> solve(const Rules& rules,
                                                  std::shared_ptr<const Dictionary> dictionary,
                                                  const SharedHouseWords& house_words,
                                                  const MatchLimits& limits);

  /// As in SolvedRound.
  BestMoves best_moves(const Scoreboard& scoreboard, const MatchTrie& words,
                       const Sequence& sequence) const;

  /// Each seat's chance of winning, between two rounds or after the last.
  std::vector<double> chances(const Scoreboard& scoreboard) const;
  /// The same within a round. Empty if a variant's round has gone on past a word.
  std::vector<double> chances(const Scoreboard& scoreboard, const Solver& solver,
                              const Round& round) const;

 private:
  int players_ = 0;
  int opening_ = 0;
  std::shared_ptr<const RoundSource> source_;
  std::unique_ptr<MatchSolution> solution_;
};

}  // namespace ghost
