// A sorted list of distinct words in one alphabet.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/words/alphabet.hpp"

namespace ghost {

/// The words are in the engine's form, which only `text` and `from_text` convert.
class WordList {
 public:
  class Builder;

  WordList() = default;
  /// From non-empty words that `alphabet` spells, in any order, with repeats.
  explicit WordList(const std::vector<std::string_view>& words, Alphabet alphabet = {});

  /// The list whose `text()` this is, if it is one.
  static std::optional<WordList> from_text(std::string_view text, const Alphabet& alphabet = {});

  /// The form that is hashed, stored and sent to bots: every word in UTF-8 and in the alphabet's
  /// order, each followed by a newline.
  std::string text() const;

  const Alphabet& alphabet() const { return alphabet_; }

  std::size_t size() const { return starts_.size() - 1; }
  bool empty() const { return letters_.empty(); }
  std::string_view operator[](std::size_t index) const {
    return {letters_.data() + starts_[index], starts_[index + 1] - starts_[index] - 1};
  }
  /// How many first letters a word shares with one that comes before it.
  std::size_t shared_letters(std::size_t earlier, std::size_t index) const;
  std::optional<std::size_t> find(std::string_view word) const;

  /// Keeps each word with the chance `share`, whatever other words the list has.
  WordList sample(double share, std::uint64_t seed) const;

 private:
  void append(std::string_view word);
  /// Also drops repeats.
  void sort();

  Alphabet alphabet_;
  std::string letters_;  // each word is followed by a newline
  std::vector<std::uint32_t> starts_{0};
};

/// Gathers non-empty words in any order, with repeats. Quickest if they come sorted.
class WordList::Builder {
 public:
  /// For a file of about this size.
  explicit Builder(std::size_t bytes, Alphabet alphabet = {});

  void add(std::string_view word);

  WordList finish() &&;

 private:
  WordList list_;
  bool is_sorted_ = true;
};

}  // namespace ghost
