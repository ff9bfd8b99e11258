// The least that can be lost to `minimax` under a private dictionary, by a player who is told more
// than the protocol tells.
#pragma once

#include <algorithm>
#include <string>

#include "tests/engine/arena.hpp"

namespace ghost::bench {

/// It sees its rival's words and the referee's, but plays only toward those that it can name.
class Oracle {
 public:
  Oracle(const Game& game, const Dictionary& rivals, const Dictionary& nameable)
      : game_{&game}, rivals_{rivals}, nameable_{nameable} {}

  /// Over both turns and all openings.
  double percent_lost() const {
    double lost = 0;
    int rounds = 0;
    game_->dictionary()->for_each_sequence([&](std::string_view opening, NodeId /*node*/) {
      if (std::ssize(opening) != game_->rules().opening) return;
      for (const int turn : {0, 1}) lost += chance_of_losing(std::string{opening}, turn);
      rounds += 2;
    });
    return 100 * lost / rounds;
  }

 private:
  double chance_of_losing(const std::string& sequence, int turn) const {
    const bool is_word = game_->words().is_word(game_->words().find(sequence));
    const bool is_ours = std::ssize(sequence) % 2 == turn;
    const Cursor known = rivals_.find(sequence);
    if (is_ours && is_word) return 0;
    if (!is_ours && deserves_challenge(rivals_, known)) return is_word ? 1 : 0;
    const LetterSet choices =
        is_ours ? nameable_.letters(nameable_.find(sequence)) : minimax_letters(rivals_, known);
    double least = 1;
    double sum = 0;
    for (const char letter : choices) {
      const double chance = chance_of_losing(sequence + letter, turn);
      least = std::min(least, chance);
      sum += chance;
    }
    return is_ours ? least : sum / choices.size();
  }

  const Game* game_;
  MatchTrie rivals_;
  MatchTrie nameable_;
};

inline WordList words_of_either(const Trie& one, const Trie& other) {
  WordList::Builder list{one.node_count() + other.node_count(), one.alphabet()};
  for (const Trie* trie : {&one, &other}) {
    trie->for_each_word([&](std::string_view word, NodeId /*node*/) { list.add(word); });
  }
  return std::move(list).finish();
}

}  // namespace ghost::bench
