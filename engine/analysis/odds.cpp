#include "engine/analysis/odds.hpp"

#include <algorithm>

namespace ghost {

double chance_of_losing(const MatchTrie& words, Cursor at, std::span<const LetterPolicy> table,
                        int turn) {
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

double share_of_rounds_lost(const MatchTrie& words, LetterPolicy player, LetterPolicy others) {
  double sum = 0;
  for (int turn = 0; turn < words.players(); ++turn) {
    std::vector<LetterPolicy> table(words.players(), others);
    table[turn] = player;
    sum += chance_of_losing(words, words.root(), table, turn);
  }
  return sum / words.players();
}

}  // namespace ghost
