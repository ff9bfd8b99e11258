// A dictionary's words by number, and bit sets of those that have each letter.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "engine/variants/variant.hpp"

namespace ghost {

using WordId = std::uint32_t;

/// Words are numbered in the alphabet's order.
class WordIndex {
 public:
  WordIndex(const Trie& trie, const Variant& variant);

  std::string_view word(WordId id) const { return in(text_, id); }
  std::string_view written(WordId id) const { return in(written_.empty() ? text_ : written_, id); }

  /// Calls `visit(id)` in order, until it returns false, for the words that may have all of
  /// `letters`. No word that has them is left out.
  void for_each_candidate(const Sequence& letters, const auto& visit) const {
    const std::vector<const std::uint64_t*> sets = sets_of(letters);
    for (std::size_t block = 0; block < blocks_; ++block) {
      std::uint64_t bits = ~std::uint64_t{0};
      for (const std::uint64_t* set : sets) bits &= set[block];
      for (; bits != 0; bits &= bits - 1) {
        if (!visit(static_cast<WordId>(block * 64 + std::countr_zero(bits)))) return;
      }
    }
  }

 private:
  /// There are sets of the words that have a letter once or more, twice or more, and so on.
  static constexpr int most_repeats = 3;

  std::string_view in(const std::string& text, WordId id) const {
    return {text.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }
  void for_each_set(std::string_view letters, const auto& visit) const;
  std::vector<const std::uint64_t*> sets_of(const Sequence& letters) const;

  std::string text_;
  std::string written_;  // empty if it would be the same
  std::vector<std::uint32_t> starts_{0};
  std::size_t blocks_;               // of 64 words, in each set
  std::vector<std::uint64_t> sets_;  // the first has every word
};

}  // namespace ghost
