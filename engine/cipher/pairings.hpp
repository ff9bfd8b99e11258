// For a lexicon of a contest's size: which words each cipher word may stand for, and which of
// those pairings can share a key.
#pragma once

#include <array>
#include <bit>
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

/// The candidates of each cipher word. They are held in vectors, as a search does little else than
/// combine them, and compilers turn a plain array of this size into twenty scalars.
class Pairings {
 public:
  WordSet operator[](int word) const { return WordSet{quads_[word / 4][word % 4]}; }
  void set(int word, WordSet candidates) { quads_[word / 4][word % 4] = candidates.bits(); }
  void insert(int word, int candidate) { quads_[word / 4][word % 4] |= 1U << candidate; }

  /// The words that have no candidate.
  WordSet empty_words() const {
    Quad found{};
    for (int quad = 0; quad < quad_count; ++quad) {
      found |= Quad(quads_[quad] == 0) & (Quad{1, 2, 4, 8} << (4 * quad));
    }
    return WordSet{found[0] | found[1] | found[2] | found[3]};
  }

  Pairings& operator&=(const Pairings& other) {
    for (int quad = 0; quad < quad_count; ++quad) quads_[quad] &= other.quads_[quad];
    return *this;
  }
  Pairings& operator|=(const Pairings& other) {
    for (int quad = 0; quad < quad_count; ++quad) quads_[quad] |= other.quads_[quad];
    return *this;
  }
  Pairings& operator-=(const Pairings& other) {
    for (int quad = 0; quad < quad_count; ++quad) quads_[quad] &= ~other.quads_[quad];
    return *this;
  }
  bool operator==(const Pairings& other) const {
    using Flat = ByWord<std::uint32_t>;
    return std::bit_cast<Flat>(quads_) == std::bit_cast<Flat>(other.quads_);
  }

 private:
  using Quad [[gnu::vector_size(16)]] = std::uint32_t;
  static constexpr int quad_count = small_lexicon_size / 4;
  static_assert(small_lexicon_size % 4 == 0);

  std::array<Quad, quad_count> quads_{};
};

/// A key is consistent if every two of its pairings are, so this table is all that a search needs.
class PairingTable {
 public:
  /// Neither may have more than `small_lexicon_size` words.
  PairingTable(const Lexicon& lexicon, std::span<const Shape> words, KeyKind kind);

  /// The pairings that some key gives.
  const Pairings& possible() const { return possible_; }
  /// The pairings that can join this possible one. It is among them itself.
  const Pairings& compatible(int word, int candidate) const { return compatible_[word][candidate]; }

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
  ByWord<ByWord<Pairings>> compatible_{};
  ByWord<LetterSet> cipher_letters_{};
  ByWord<LetterSet> plain_letters_{};
  ByLetter<WordSet> having_;
};

/// A state of the small search.
struct Placement {
  Pairings pairings;
  WordSet open;  // the cipher words without a plain word yet
  LetterSet used_cipher;
  LetterSet used_plain;
};

/// Cipher words that share no free letter need candidates that share none. This looks for such a
/// set of candidates without asking which word gets which, and so spares the search every order
/// of them: seven pairs of letters, say, do not fit into six triangles.
bool has_room(const PairingTable& table, const Placement& placement);

}  // namespace ghost::cipher
