// The alphabet, and short runs of its letters.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

#include "engine/small_set.hpp"

namespace ghost {

inline constexpr int alphabet_size = 26;
inline constexpr int max_word_length = 64;

using LetterSet = SmallSet<char, std::uint32_t, 'a'>;
inline constexpr LetterSet all_letters = LetterSet::first(alphabet_size);

constexpr bool is_letter(char c) {
  return c >= 'a' && c <= 'z';
}

/// Whether `text` could be a sequence or a word: at most 64 letters a-z.
constexpr bool is_spellable(std::string_view text) {
  return text.size() <= max_word_length &&
         std::ranges::all_of(text, [](char c) { return is_letter(c); });
}

/// A spellable text, held without allocating.
class Sequence {
 public:
  constexpr Sequence() = default;
  constexpr explicit Sequence(std::string_view letters)
      : size_{static_cast<std::uint8_t>(letters.size())} {
    assert(is_spellable(letters));
    std::ranges::copy(letters, letters_.begin());
  }

  constexpr std::string_view view() const { return {letters_.data(), size_}; }
  constexpr int size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr char operator[](int position) const { return letters_[position]; }

  constexpr void push_back(char letter) {
    assert(size_ < max_word_length);
    letters_[size_++] = letter;
  }
  constexpr void insert(int position, char letter) {
    push_back(letter);
    for (int at = size_ - 1; at > position; --at) std::swap(letters_[at], letters_[at - 1]);
  }
  constexpr void erase(int position) {
    for (--size_; position < size_; ++position) letters_[position] = letters_[position + 1];
  }
  constexpr void pop_back() { --size_; }
  constexpr void clear() { size_ = 0; }

  constexpr bool operator==(const Sequence& other) const { return view() == other.view(); }

 private:
  std::array<char, max_word_length> letters_{};
  std::uint8_t size_ = 0;
};

}  // namespace ghost
