#include "engine/strategy/baseline/baseline.hpp"

#include "engine/contest/contest_letter.hpp"

namespace ghost {

std::string_view to_string(Baseline baseline) {
  constexpr std::array<std::string_view, 4> names{"random", "contest", "minimax", "quick_minimax"};
  return names[static_cast<int>(baseline)];
}

LetterSet baseline_letters(Baseline baseline, const MatchTrie& words, Cursor at) {
  if (baseline == Baseline::random) return random_letters(words, at);
  return baseline == Baseline::contest ? contest_letters(words, at) : minimax_letters(words, at);
}

LetterSet random_letters(const MatchTrie& words, Cursor at) {
  const LetterSet onward = words.letters(at);
  if (onward.empty()) return words.alphabet().letters();
  const LetterSet unfinished = onward - words.finishing_letters(at);
  return unfinished.empty() ? onward : unfinished;
}

LetterSet contest_letters(const MatchTrie& words, Cursor at) {
  const LetterSet bluffs = words.alphabet().letters() - words.letters(at);
  const char bluff = bluffs.empty() ? letter_at(0) : bluffs.front();
  return LetterSet::only(
      contest_letter(words, at, words.players(), Preference::guaranteed).value_or(bluff));
}

LetterSet minimax_letters(const MatchTrie& words, Cursor at) {
  const LetterSet safe = words.safe_letters(at);
  return safe.empty() ? random_letters(words, at) : safe;
}

}  // namespace ghost
