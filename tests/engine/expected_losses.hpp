// The exact share of rounds that one baseline loses in plain GHOST, to compare other figures with.
#pragma once

#include <span>
#include <vector>

#include "tests/engine/letter_policies.hpp"

namespace ghost::test {

/// In place of a policy: whatever letter makes one's own loss least likely.
inline constexpr LetterPolicy best_response = nullptr;

/// The chance that the player at `turn` loses from `at`. `table` has a policy for each turn of
/// `words`; only the one at `turn` may be `best_response`.
inline double chance_of_losing(const MatchTrie& words, Cursor at,
                               std::span<const LetterPolicy> table, int turn) {
  const int players = words.players();
  if (at.length > 0 && deserves_challenge(words, at)) {
    return (at.length - 1) % players == turn ? 1 : 0;
  }
  const LetterPolicy policy = table[at.length % players];
  const LetterSet choices = policy == best_response ? words.letters(at) : policy(words, at);
  double least = 1;
  double sum = 0;
  for (const char letter : choices) {
    const double chance = chance_of_losing(words, words.step(at, letter), table, turn);
    least = std::min(least, chance);
    sum += chance;
  }
  return policy == best_response ? least : sum / choices.size();
}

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

}  // namespace ghost::test
