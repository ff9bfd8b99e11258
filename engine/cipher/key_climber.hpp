// Improves a key for a text by hill-climbing, and keeps the best keys that it meets.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/cipher/solver.hpp"
#include "engine/cipher/word_model.hpp"

namespace ghost::cipher {

class KeyClimber {
 public:
  /// A distinct word of the ciphertext.
  struct Word {
    std::string_view text;
    LetterSet letters;
    int occurrences = 0;
  };

  /// Keeps up to `wanted` readings. The other arguments must outlive this.
  KeyClimber(const WordModel& model, const Puzzle& puzzle, std::size_t wanted,
             const std::function<bool()>& should_stop);

  std::span<const Word> words() const { return words_; }

  /// `key` with its blanks filled in some way that the puzzle allows, and the text's cost by that.
  Reading complete(const Key& key) const;
  /// What the text would cost if it were random letters, each as frequent as it is in the text.
  Cost cost_as_noise() const;

  /// Changes a key without blanks, a few letters at a time, until no such change lowers the cost.
  void climb(const Key& start);
  /// The cheapest reading so far and its close rivals, in order. Letters that the text lacks are
  /// blank.
  const std::vector<Reading>& best() const { return best_; }

 private:
  Cost cost(const Word& word, const Key& key) const;
  bool try_move(const Key& key);
  void record(Reading reading);

  const WordModel& model_;
  const Puzzle& puzzle_;
  std::size_t wanted_;
  const std::function<bool()>& should_stop_;
  std::vector<Word> words_;
  LetterSet letters_;

  Reading current_;
  std::vector<Cost> costs_;  // of each word, by the current key
  std::vector<Reading> best_;
};

}  // namespace ghost::cipher
