// How likely we are to lose a round, when nobody knows the others' words or the referee's.
#pragma once

#include "engine/strategy/champion/planning/lookahead.hpp"

namespace ghost::champion {

struct PrivateOutlook {
  /// For each opponent, the chance that it knows a word that starts here,
  Lanes knows;
  /// and the chance that it does and, going by its own words, is doomed.
  Lanes fears;
  /// Our chance of losing, if the player who moved or is to move against us knows such a word,
  float loss = 0;
  /// and if the player to move knows none.
  float loss_if_lost = 0;
  /// The chance of the likeliest word that starts here.
  float surest_word = 0;

  static PrivateOutlook solve(Lookahead<PrivateOutlook>& lookahead, const Spot& spot);
  static PrivateOutlook guess(const Scene& scene, const Spot& spot);
};

/// The chance that the referee takes the sequence as a word.
float chance_of_word(const Scene& scene, const Spot& spot);

/// The letters that may lead toward a word: by our list, by a hunch, or because they were played.
LetterSet conceivable_letters(const Scene& scene, const Spot& spot);

}  // namespace ghost::champion
