// The exact share of rounds that one strategy loses, to compare measured play with.
#pragma once

#include <vector>

#include "engine/analysis/odds.hpp"

namespace ghost {

/// The share of rounds with no opening that `player` loses to copies of `others`, over all turns.
inline double share_of_rounds_lost(const MatchTrie& words, LetterPolicy player,
                                   LetterPolicy others) {
  double sum = 0;
  for (int turn = 0; turn < words.players(); ++turn) {
    std::vector<LetterPolicy> table(words.players(), others);
    table[turn] = player;
    sum += chance_of_losing(words, words.root(), table, turn);
  }
  return sum / words.players();
}

}  // namespace ghost
