// A dictionary's words by number, and bit sets that rule out most of them for a sequence.
#pragma once

#include <vector>

#include "engine/variants/packed_words.hpp"
#include "engine/variants/variant.hpp"

namespace ghost {

/// Words are numbered in the alphabet's order. There is a set of the words with each letter. If a
/// variant allows gaps, there are also sets of those that repeat it. If not, there are sets of
/// those in which two letters are neighbours.
class WordIndex {
 public:
  WordIndex(const Trie& trie, const Variant& variant);

  const PackedWords& words() const { return words_; }

  /// Calls `visit(id)` in order, until it returns false, for all words that the sequence can
  /// become, and for some others.
  void for_each_candidate(const Sequence& sequence, const auto& visit) const {
    const std::vector<const std::uint64_t*> sets = sets_of(sequence);
    for (std::size_t block = 0; block < blocks_; ++block) {
      std::uint64_t bits = ~std::uint64_t{0};
      for (const std::uint64_t* set : sets) bits &= set[block];
      for (const int bit : Positions{bits}) {
        if (!visit(static_cast<WordId>(block * 64 + bit))) return;
      }
    }
  }

 private:
  static constexpr int most_repeats = 3;
  /// Pairs of letters share these sets, so that a large alphabet needs no more.
  static constexpr int pair_set_count = 127;

  /// `first` may be the boundary.
  int pair_number(char first, char second) const;
  void for_each_set(std::string_view letters, const auto& visit) const;
  std::vector<const std::uint64_t*> sets_of(const Sequence& sequence) const;

  Variant variant_;
  int letter_count_;
  std::vector<std::uint8_t> pair_sets_;  // by `pair_number`
  PackedWords words_;
  std::size_t blocks_;               // of 64 words, in each set
  std::vector<std::uint64_t> sets_;  // the first has every word
};

}  // namespace ghost
