// Numbers the shortest sequences, and finds those that lead to a word.
#pragma once

#include <string_view>

#include "engine/variants/variant.hpp"

namespace ghost {

/// A sequence's letters are the digits of its number, and no digit is 0. Not for plain GHOST.
class ShortSequences {
 public:
  ShortSequences(const Variant& variant, int letter_count)
      : allows_gaps_{variant.allows_gaps()},
        ignores_order_{variant.ignores_order()},
        base_{static_cast<std::uint32_t>(letter_count + 1)} {}

  /// With gaps, a word has too many sequences of three letters to list them.
  int longest() const { return allows_gaps_ ? 2 : 3; }
  /// All numbers are below it.
  std::size_t limit() const { return std::size_t{base_} * base_ * (allows_gaps_ ? 1 : base_); }

  /// For a `written` sequence of up to `longest()` letters.
  std::uint32_t number(std::string_view sequence) const {
    std::uint32_t number = 0;
    for (const char letter : sequence) number = number * base_ + digit(letter);
    return number;
  }

  /// Calls `visit(number)` at least once for each that leads to `word`, except the empty one.
  void toward(std::string_view word, const auto& visit) const {
    if (!allows_gaps_) return unbroken_parts(word, visit);
    for (std::size_t end = 0; end < word.size(); ++end) {
      const std::uint32_t second = digit(word[end]);
      visit(second);
      for (const char letter : word.substr(0, end)) {
        const std::uint32_t first = digit(letter);
        visit(ignores_order_ ? std::min(first, second) * base_ + std::max(first, second)
                             : first * base_ + second);
      }
    }
  }

 private:
  static std::uint32_t digit(char letter) { return letter_index(letter) + 1; }

  void unbroken_parts(std::string_view word, const auto& visit) const {
    std::uint32_t last_one = 0;
    std::uint32_t last_two = 0;
    for (const char letter : word) {
      visit(last_two * base_ + digit(letter));
      last_two = last_one * base_ + digit(letter);
      visit(last_two);
      last_one = digit(letter);
      visit(last_one);
    }
  }

  bool allows_gaps_;
  bool ignores_order_;
  std::uint32_t base_;
};

}  // namespace ghost
