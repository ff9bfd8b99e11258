// The letters a-z, which are the alphabet of every cipher whatever the game's alphabet is.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "engine/small_set.hpp"
#include "engine/words/letters.hpp"

namespace ghost::cipher {

inline constexpr int alphabet_size = 26;

using LetterSet = SmallSet<char, std::uint32_t, 'a'>;
inline constexpr LetterSet all_letters = LetterSet::first(alphabet_size);

constexpr bool is_letter(char c) {
  return c >= 'a' && c <= 'z';
}

constexpr LetterSet letters_of(std::string_view text) {
  LetterSet letters;
  for (const char c : text) {
    if (is_letter(c)) letters.insert(c);
  }
  return letters;
}

/// Whether `text` is 1 to 64 letters.
constexpr bool is_word(std::string_view text) {
  return !text.empty() && text.size() <= max_word_length &&
         std::ranges::all_of(text, [](char c) { return is_letter(c); });
}

}  // namespace ghost::cipher
