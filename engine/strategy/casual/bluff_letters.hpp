// The common vowels and consonants of a language, with which a bluff looks like a word.
#pragma once

#include "engine/words/trie.hpp"

namespace ghost {

/// Neither set is empty.
struct BluffLetters {
  /// Those of English for a-z. For another alphabet they are worked out from the words.
  static BluffLetters of(const Trie& words);

  /// The consonants if `sequence` ends in a vowel, and otherwise the vowels.
  LetterSet after(std::string_view sequence) const {
    return !sequence.empty() && vowels.contains(sequence.back()) ? consonants : vowels;
  }

  LetterSet vowels;
  LetterSet consonants;
};

}  // namespace ghost
