// The words that a plaintext may use, indexed by their patterns of repeated letters.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/cipher/letters.hpp"
#include "engine/words/word_list.hpp"

namespace ghost::cipher {

/// How unlikely a word or a reading is: its negative log-probability, in tenths of a nat.
using Cost = int;
inline constexpr Cost nat = 10;

Cost cost_of_share(double share);

/// A word split into its pattern, which every key preserves, and its letters, which a key changes.
struct Shape {
  explicit Shape(std::string_view word);

  std::string pattern;  // "that" and "else" are both "abca"; an apostrophe stays as it is
  std::string letters;  // the distinct ones, in order; a letter's place here is its slot
};

/// Immutable, so threads can share it. Words are numbered so that those of one pattern are
/// neighbours, the cheapest first, and are tested 64 at a time.
class Lexicon {
 public:
  using WordId = std::uint32_t;
  static constexpr WordId block_size = 64;

  struct Entry {
    std::string_view word;
    Cost cost = 0;
  };

  struct Range {
    WordId begin = 0;
    WordId end = 0;
  };

  /// Every word at no cost.
  explicit Lexicon(const WordList& words);
  /// From distinct words of a-z and apostrophes.
  explicit Lexicon(std::vector<Entry> entries);

  std::size_t size() const { return costs_.size(); }
  Range find(const std::string& pattern) const;
  std::optional<WordId> lookup(std::string_view word) const;
  bool contains(std::string_view word) const { return lookup(word).has_value(); }

  Cost cost(WordId word) const { return costs_[word]; }
  Cost highest_cost() const { return highest_cost_; }
  char letter(WordId word, std::size_t slot) const { return letters_[slot * costs_.size() + word]; }
  /// For each block, a bit for each of its words that has `letter` in `slot`.
  const std::uint64_t* having(std::size_t slot, char letter) const {
    return &having_[column(slot, letter)];
  }

 private:
  std::size_t column(std::size_t slot, char letter) const {
    return (slot * alphabet_size + (letter - 'a')) * blocks_;
  }

  std::unordered_map<std::string, Range> ranges_;
  std::vector<Cost> costs_;
  std::string letters_;
  std::vector<std::uint64_t> having_;
  std::size_t blocks_;
  Cost highest_cost_ = 0;
};

}  // namespace ghost::cipher
