// How likely we are to lose a round, when nobody knows the others' words or the referee's.
#pragma once

#include "engine/strategy/champion/planning/lookahead.hpp"

namespace ghost::champion {

struct PrivateEvaluation {
  /// For each opponent, the chance that it knows a word that starts here,
  PerPlayer knows;
  /// and the chance that it does and, going by its own words, is doomed.
  PerPlayer fears;
  /// Our chance of losing, if the player who moved or is to move against us knows such a word,
  float loss = 0;
  /// and if the player to move knows none.
  float loss_if_lost = 0;
  /// The chance of the likeliest word that starts here.
  float surest_word = 0;

  static PrivateEvaluation solve(Lookahead<PrivateEvaluation>& lookahead, const SearchNode& node);
  static PrivateEvaluation guess(const SearchContext& context, const SearchNode& node);
};

/// The chance that the referee takes the sequence as a word.
float chance_of_word(const SearchContext& context, const SearchNode& node);

/// The letters that may lead toward a word: by our list, by a hunch, or because they were played.
LetterSet conceivable_letters(const SearchContext& context, const SearchNode& node);

}  // namespace ghost::champion
