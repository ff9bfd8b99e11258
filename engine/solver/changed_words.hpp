// A match's changes to the dictionary, laid out for the searches of a variant.
#pragma once

#include <vector>

#include "engine/solver/letter_index.hpp"
#include "engine/variants/variant.hpp"

namespace ghost {

class ChangedWords {
 public:
  /// The added words, or the banned ones.
  class List : public PackedWords {
   public:
    List(const std::vector<WordChange>& changes, bool is_added, int letter_count);

    /// Sets `ids` to the words that `sequence` can become. Not for plain GHOST, so one letter can
    /// become any word that has it.
    void find_possible(const Variant& variant, const Sequence& sequence,
                       std::vector<WordId>& ids) const;

   private:
    std::optional<LetterIndex> index_;  // none without words
  };

  ChangedWords(std::vector<WordChange> changes, int letter_count)
      : all{std::move(changes)}, added{all, true, letter_count}, banned{all, false, letter_count} {}

  /// The approximate memory used.
  std::size_t bytes() const {
    constexpr std::size_t smallest_indexes = std::size_t{20} << 10;
    return smallest_indexes + all.size() * 3 * sizeof(WordChange);
  }

  std::vector<WordChange> all;  // in the alphabet's order
  List added;
  List banned;
};

}  // namespace ghost
