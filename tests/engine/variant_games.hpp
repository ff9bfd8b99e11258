// What the tests of the strategies in the variants share.
#pragma once

#include <span>

#include "tests/engine/small_games.hpp"

namespace ghost::test {

inline constexpr auto four_variants = std::span{variants}.subspan(1);
inline constexpr auto graph_variants = four_variants.first(2);
inline constexpr auto searched_variants = four_variants.last(2);

/// Of four to seven letters, from the first `letters` of the alphabet.
inline WordSet longer_words(Random& random, int count, int letters) {
  WordSet words;
  while (std::ssize(words) < count) {
    std::string word(4 + random.below(4), 0);
    for (char& letter : word) letter = letter_at(random.below(letters));
    words.insert(word);
  }
  return words;
}

}  // namespace ghost::test
