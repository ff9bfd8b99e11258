#include "engine/analysis/odds.hpp"

namespace ghost {

std::vector<LetterPolicy> seat_opponents(const std::vector<LetterPolicy>& opponents, int players,
                                         int mover) {
  std::vector<LetterPolicy> table(players, best_response);
  for (int behind = 1; behind < players; ++behind) {
    table[(mover + behind) % players] = opponents[(behind - 1) % opponents.size()];
  }
  return table;
}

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

}  // namespace ghost
