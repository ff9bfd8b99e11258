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

/// Each player's chance of losing after we bluff, or challenge a sequence that starts a word.
PerPlayer losers_after_bluff(const SearchContext& context);
PerPlayer losers_after_challenge(const SearchContext& context, const SearchNode& node);

}  // namespace ghost::champion
