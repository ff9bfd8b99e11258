#include "engine/contest/contest_letter.hpp"

namespace ghost {

std::optional<char> contest_letter(const MatchTrie& words, Cursor at, int players,
                                   Preference preference) {
  const LetterSet onward = words.letters(at);
  if (onward.empty()) return std::nullopt;
  const Positions ours = Positions::every(players, at.length);
  std::optional<char> smallest_valid;
  for (const char letter : onward) {
    const Positions endings = words.endings(words.step(at, letter));
    if ((endings - ours).empty()) continue;
    if (preference == Preference::smallest || (endings & ours).empty()) return letter;
    if (!smallest_valid) smallest_valid = letter;
  }
  return smallest_valid;
}

}  // namespace ghost
