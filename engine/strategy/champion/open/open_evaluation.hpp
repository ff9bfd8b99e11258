// Who is likely to lose a round, when everyone has been given the referee's words.
#pragma once

#include "engine/strategy/champion/planning/lookahead.hpp"

namespace ghost::champion {

struct OpenEvaluation {
  /// The chance that each player loses, if we play to minimize our own.
  PerPlayer losers;

  static OpenEvaluation solve(Lookahead<OpenEvaluation>& lookahead, const SearchNode& node);
  static OpenEvaluation guess(const SearchContext& context, const SearchNode& node);
};

}  // namespace ghost::champion
