// Finds the words in which three letters stand together.
#pragma once

#include <span>
#include <vector>

#include "engine/variants/packed_words.hpp"

namespace ghost {

/// It has a list of words for each three letters.
class TrigramIndex {
 public:
  static constexpr int length = 3;

  TrigramIndex(const PackedWords& words, int letter_count);

  /// Calls `visit(id)` in order, until it returns false, for the words with the rarest trigram of
  /// the sequence, and perhaps with that of its reversal. It must have one.
  void for_each_candidate(const Sequence& sequence, bool or_reversed, const auto& visit) const {
    List one = shortest_list(sequence);
    List other = or_reversed ? shortest_list(sequence.reversed()) : List{};
    for (WordId unvisited = 0; !one.empty() || !other.empty(); one = one.subspan(1)) {
      if (one.empty() || (!other.empty() && other.front() < one.front())) std::swap(one, other);
      if (one.front() >= unvisited && !visit(one.front())) return;
      unvisited = one.front() + 1;
    }
  }

 private:
  using List = std::span<const WordId>;

  void for_each_trigram(std::string_view letters, const auto& visit) const;
  List shortest_list(const Sequence& sequence) const;

  std::size_t bits_per_letter_;
  std::vector<std::uint32_t> starts_;  // of each list
  std::vector<WordId> lists_;          // a word comes as often as it has the trigram
};

}  // namespace ghost
