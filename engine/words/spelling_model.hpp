// A letter n-gram model of a word list: how likely each letter is after the previous few.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/random.hpp"
#include "engine/words/trie.hpp"

namespace ghost {

/// Numbers the runs of letters with which a sequence can end, counting those that its start cuts
/// short.
struct LetterContexts {
  std::size_t alphabet_size;
  std::size_t length;

  constexpr std::size_t count() const {
    return length == 0 ? 1 : (alphabet_size + 1) * shorter().count();
  }
  constexpr LetterContexts shorter() const { return {alphabet_size, length - 1}; }

  /// A number below `count()`. Modulo `shorter().count()`, it is the shorter context's number.
  constexpr std::size_t of(std::string_view sequence) const {
    std::size_t context = 0;
    for (const char letter : sequence.substr(sequence.size() - std::min(length, sequence.size()))) {
      context = context * (alphabet_size + 1) + letter_index(letter) + 1;
    }
    return context;
  }
};

class SpellingModel {
 public:
  explicit SpellingModel(const Trie& words);

  float chance_of_letter(std::string_view sequence, char letter) const {
    return after(sequence)[letter_index(letter)];
  }
  float chance_of_end(std::string_view sequence) const { return after(sequence).back(); }

  /// Draws one of `letters`, which is not empty, weighted by its chance of following `sequence`.
  char draw_letter(std::string_view sequence, LetterSet letters, Random& random) const;

  struct InventedWord {
    Sequence word;
    float likelihood = 1;
  };
  /// A random wordlike extension of `start`, which must have room for a letter.
  InventedWord invent_word(const Sequence& start, Random& random) const;

 private:
  /// For each letter, and then for the end of the word.
  std::span<const float> after(std::string_view sequence) const {
    const std::size_t outcomes = contexts_.alphabet_size + 1;
    return {chances_.data() + contexts_.of(sequence) * outcomes, outcomes};
  }

  LetterContexts contexts_;
  std::vector<float> chances_;  // a row for each context
  LetterSet letters_;
  int min_length_;
};

}  // namespace ghost
