// A bot's own words together with its guesses at those that it lacks.
#pragma once

#include <vector>

#include "engine/strategy/champion/tables/analogies.hpp"

namespace ghost::champion {

class GuessedWords {
 public:
  /// Cuts all words short at `longest` letters.
  explicit GuessedWords(const Trie& own, int longest = max_word_length);

  const Analogies& analogies() const { return analogies_; }
  /// Our own words and the likelier guesses.
  const Trie& trie() const { return trie_; }
  /// The chance that a node of `trie()` is a word, given that it is not on our list.
  float chance(NodeId node) const { return chances_[node]; }

 private:
  void guess_from_spelling(const Trie& own);

  Analogies analogies_;
  Trie trie_;
  std::vector<float> chances_;
};

}  // namespace ghost::champion
