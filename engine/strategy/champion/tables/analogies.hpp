// Guesses words from other words, by the endings that the stems in a list tend to share.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/words/trie.hpp"

namespace ghost::champion {

/// A list with "walking" and "walked", "talking" and "talked" and so on, that has "barking" but not
/// "barked", probably lacks it by accident. Nothing here is particular to English.
class Analogies {
 public:
  explicit Analogies(const Trie& list);

  /// The share of all words that the list seems to have.
  float coverage() const { return coverage_; }
  /// The chance that something is a word though the list lacks it, if `rate` of its kind are
  /// listed.
  float chance_if_missing(float rate) const;

  /// Calls `visit(guess, its chance if the list lacks it)` for each guess that `word` leads to.
  void for_each_guess(std::string_view word,
                      const std::function<void(std::string_view, float)>& visit) const;

 private:
  struct Swap {
    std::uint32_t ending;
    float chance;
  };

  /// By a word's ending together with the last letter of its stem.
  std::unordered_map<std::uint32_t, std::vector<Swap>> swaps_;
  float coverage_;
};

}  // namespace ghost::champion
