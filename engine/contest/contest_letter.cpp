#include "engine/contest/contest_letter.hpp"

#include <algorithm>

namespace ghost {

std::optional<char> contest_letter(const MatchTrie& words, Cursor at, int players,
                                   Preference preference) {
  Positions ours;
  const int stride = std::min(players, max_word_length);
  for (int position = at.length; position < max_word_length; position += stride) {
    ours.insert(position);
  }

  std::optional<char> smallest_valid;
  for (const char letter : words.letters(at)) {
    const Positions endings = words.endings(words.step(at, letter));
    if ((endings - ours).empty()) continue;
    if (preference == Preference::smallest || (endings & ours).empty()) return letter;
    if (!smallest_valid) smallest_valid = letter;
  }
  return smallest_valid;
}

}  // namespace ghost
