// Finds the words that have a sequence's letters, in any order.
#pragma once

#include <vector>

#include "engine/variants/packed_words.hpp"

namespace ghost {

/// For each letter it has bit sets of the words that have it at least once, twice and three times.
class LetterIndex {
 public:
  LetterIndex(const PackedWords& words, int letter_count);

  /// Calls `visit(id)` in order, until it returns false. The sequence is not empty.
  void for_each_candidate(const Sequence& sequence, const auto& visit) const {
    const std::vector<const Chunk*> sets = sets_of(sequence);
    for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
      auto first = static_cast<WordId>(chunk * words_per_chunk);
      for (const std::uint64_t block : common_to(sets, chunk)) {
        for (const int bit : Positions{block}) {
          if (!visit(first + bit)) return;
        }
        first += 64;
      }
    }
  }

 private:
  static constexpr int most_repeats = 3;
  static constexpr std::size_t words_per_chunk = 1024;
  /// Its fixed size lets the compiler use vector instructions.
  using Chunk = std::array<std::uint64_t, words_per_chunk / 64>;

  static void for_each_set(std::string_view letters, const auto& visit);
  std::vector<const Chunk*> sets_of(const Sequence& sequence) const;
  static Chunk common_to(const std::vector<const Chunk*>& sets, std::size_t chunk);

  std::size_t chunks_;  // in each set
  std::vector<Chunk> sets_;
};

}  // namespace ghost
