// Small word lists and positions for the tests of the rules, the solver and the strategies.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "engine/random.hpp"
#include "engine/rules/rules.hpp"
#include "engine/text/strings.hpp"
#include "engine/word_files/word_file.hpp"

namespace ghost::test {

using WordSet = std::set<std::string>;

inline WordList list_of(std::string_view words) {
  return WordList{split(words, " ")};
}

inline WordList list_from(const WordSet& words) {
  return WordList{{words.begin(), words.end()}};
}

inline std::string spelled(LetterSet letters) {
  return {letters.begin(), letters.end()};
}

/// Of few letters, so that words often start alike and contain one another.
inline std::string random_word(Random& random, int longest) {
  std::string word(1 + random.below(longest), 'a');
  for (char& letter : word) letter = static_cast<char>('a' + random.below(3));
  return word;
}

inline WordSet random_words(Random& random, int count, int longest) {
  WordSet words;
  for (; count > 0; --count) words.insert(random_word(random, longest));
  return words;
}

/// With an open dictionary, and mostly at a small table.
inline Rules random_rules(Random& random) {
  return {.players = 2 + random.below(random.chance(0.1) ? 63 : 9),
          .lives = 1 + random.below(4),
          .rounds = random.chance(0.3) ? 1 + random.below(6) : 0,
          .min_length = 1 + random.below(4),
          .opening = random.below(3),
          .completion = static_cast<Completion>(random.below(2)),
          .no_repeats = random.chance(0.5)};
}

inline const WordList& american_words() {
  static const WordList words = read_word_file(TextFile::open(default_word_file)).words;
  return words;
}

}  // namespace ghost::test
