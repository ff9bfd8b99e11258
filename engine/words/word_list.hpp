// A sorted list of distinct words, in the one form that is hashed and sent to bots.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ghost {

class WordList {
 public:
  class Builder;

  WordList() = default;
  /// From spellable, non-empty words in any order, with repeats.
  explicit WordList(std::vector<std::string_view> words);

  /// The list whose `text()` this is, if it is one.
  static std::optional<WordList> from_text(std::string_view text);

  /// Every word in byte order, each followed by a newline.
  const std::string& text() const { return text_; }

  std::size_t size() const { return starts_.size() - 1; }
  bool empty() const { return text_.empty(); }
  std::string_view operator[](std::size_t index) const {
    return {text_.data() + starts_[index], starts_[index + 1] - starts_[index] - 1};
  }
  std::optional<std::size_t> find(std::string_view word) const;

  /// Keeps each word with the chance `share`, whatever other words the list has.
  WordList sample(double share, std::uint64_t seed) const;

 private:
  void append(std::string_view word);

  std::string text_;
  std::vector<std::uint32_t> starts_{0};
};

/// Gathers spellable, non-empty words in any order, with repeats. Quickest if they come sorted.
class WordList::Builder {
 public:
  /// For a file of about this size.
  explicit Builder(std::size_t bytes);

  void add(std::string_view word);

  WordList finish() &&;

 private:
  WordList list_;
  bool is_sorted_ = true;
};

}  // namespace ghost
