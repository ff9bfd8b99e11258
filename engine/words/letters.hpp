// Letters as the engine holds them, and short runs of them.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

#include "engine/small_set.hpp"

namespace ghost {

inline constexpr int max_alphabet_size = 64;
inline constexpr int max_word_length = 64;

/// The engine holds a letter as one `char`: 'a' for an alphabet's first, 'b' for its second, and so
/// on past 'z'. So a-z stand for themselves, and texts compare in the alphabet's order. Single
/// letters compare by their index, since a `char` may be signed. An `Alphabet` converts to UTF-8.
constexpr int letter_index(char letter) {
  return static_cast<std::uint8_t>(letter - 'a');
}

constexpr char letter_at(int index) {
  return static_cast<char>('a' + index);
}

using LetterSet = SmallSet<char, std::uint64_t, 'a'>;

constexpr LetterSet letters_in(std::string_view text) {
  LetterSet letters;
  for (const char letter : text) letters.insert(letter);
  return letters;
}

/// Whether `text` is at most 64 letters, all among the first `letter_count` of an alphabet.
constexpr bool is_within(std::string_view text, int letter_count) {
  return text.size() <= max_word_length &&
         std::ranges::all_of(text, [=](char c) { return letter_index(c) < letter_count; });
}

constexpr bool is_a_to_z(std::string_view text) {
  return is_within(text, 26);
}

/// Up to 64 letters, held without allocating.
class Sequence {
 public:
  constexpr Sequence() = default;
  constexpr explicit Sequence(std::string_view letters)
      : size_{static_cast<std::uint8_t>(letters.size())} {
    assert(is_within(letters, max_alphabet_size));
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
  constexpr void reverse() { std::reverse(letters_.begin(), letters_.begin() + size_); }
  constexpr Sequence reversed() const {
    Sequence copy = *this;
    copy.reverse();
    return copy;
  }
  constexpr void sort() {
    std::ranges::sort(letters_.begin(), letters_.begin() + size_, {}, letter_index);
  }
  constexpr void pop_back() { --size_; }
  constexpr void clear() { size_ = 0; }

  constexpr bool operator==(const Sequence& other) const { return view() == other.view(); }
  constexpr auto operator<=>(const Sequence& other) const { return view() <=> other.view(); }

 private:
  std::array<char, max_word_length> letters_{};
  std::uint8_t size_ = 0;
};

}  // namespace ghost
