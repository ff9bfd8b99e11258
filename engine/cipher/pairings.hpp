// For a lexicon of a contest's size: which words each cipher word may stand for, and which of
// those pairings can share a key.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/cipher/key.hpp"
#include "engine/cipher/lexicon.hpp"

namespace ghost::cipher {

inline constexpr int small_lexicon_size = 20;

/// Of cipher words or of the lexicon's words, by number.
using WordSet = SmallSet<int, std::uint32_t>;

/// One value for each cipher word, or for each of the lexicon's words.
template <class Value>
using ByWord = std::array<Value, small_lexicon_size>;

/// The candidates of each cipher word. A whole one is combined in five vector instructions.
using Pairings = ByWord<WordSet>;

/// A key is consistent if every two of its pairings are, so this table is all that a search needs.
class PairingTable {
 public:
  /// Neither may have more than `small_lexicon_size` words.
  PairingTable(const Lexicon& lexicon, std::span<const Shape> words, KeyKind kind);

  /// The pairings that some key gives.
  const Pairings& possible() const { return possible_; }
  /// The pairings that can join this possible one. It is among them itself.
  const Pairings& beside(int word, int candidate) const { return beside_[word][candidate]; }

  LetterSet cipher_letters(int word) const { return cipher_letters_[word]; }
  LetterSet plain_letters(int candidate) const { return plain_letters_[candidate]; }
  WordSet candidates_with(LetterSet any_of) const {
    WordSet found;
    for (const char letter : any_of) found = found | having_[letter];
    return found;
  }

 private:
  void find_possible(const Lexicon& lexicon, std::span<const Shape> words, KeyKind kind);

  Pairings possible_{};
  ByWord<ByWord<Pairings>> beside_{};
  ByWord<LetterSet> cipher_letters_{};
  ByWord<LetterSet> plain_letters_{};
  ByLetter<WordSet> having_;
};

inline Pairings operator&(Pairings left, const Pairings& right) {
#pragma GCC unroll 20
  for (int word = 0; word < small_lexicon_size; ++word) left[word] = left[word] & right[word];
  return left;
}

inline Pairings operator|(Pairings left, const Pairings& right) {
#pragma GCC unroll 20
  for (int word = 0; word < small_lexicon_size; ++word) left[word] = left[word] | right[word];
  return left;
}

}  // namespace ghost::cipher
