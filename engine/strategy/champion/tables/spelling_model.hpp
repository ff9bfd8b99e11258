// A letter n-gram model of a word list: how likely each letter is after the previous three.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/random.hpp"
#include "engine/words/trie.hpp"

namespace ghost::champion {

/// How many contexts of so many letters there are, counting those that a word's start cuts short.
constexpr std::size_t context_count(std::size_t letters) {
  return letters == 0 ? 1 : (alphabet_size + 1) * context_count(letters - 1);
}

/// The last letters of a sequence as a number below `context_count(letters)`.
constexpr std::size_t context_of(std::string_view sequence, std::size_t letters) {
  std::size_t context = 0;
  for (const char letter : sequence.substr(sequence.size() - std::min(letters, sequence.size()))) {
    context = context * (alphabet_size + 1) + (letter - 'a' + 1);
  }
  return context;
}

class SpellingModel {
 public:
  explicit SpellingModel(const Trie& words);

  /// Draws one of `letters`, which is not empty, weighted by its chance of following `sequence`.
  char draw_letter(std::string_view sequence, LetterSet letters, Random& random) const;

  struct InventedWord {
    Sequence word;
    float likelihood = 1;
  };
  /// A random wordlike extension of `start`, which must have room for a letter.
  InventedWord invent_word(const Sequence& start, Random& random) const;

 private:
  static constexpr std::size_t end_of_word = alphabet_size;
  /// For each letter, and then for the end of the word.
  using Chances = std::array<float, alphabet_size + 1>;

  const Chances& after(std::string_view sequence) const;

  std::vector<Chances> chances_;  // by context
  int min_length_;
};

}  // namespace ghost::champion
