#include "engine/strategy/baseline/baselines.hpp"

#include "engine/contest/contest_letter.hpp"

namespace ghost {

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

Move BaselinePlayer::move(const MatchView& view) {
  const MatchTrie& words = view.words();
  if (view.round().can_challenge() && deserves_challenge(words, words.cursor())) {
    return Move::challenge();
  }
  return Move::add(view.random().pick(policy_(words, words.cursor())));
}

}  // namespace ghost
