#include "engine/strategy/champion/memory/styles.hpp"

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::champion {

ByStyle chances_by_style(const MatchTrie& words, Cursor at, char letter) {
  ByStyle chances{};
  for (std::size_t part = 0; part < blend.size(); ++part) {
    chances[part] = LetterChances{static_cast<Style>(part), words, at}[letter];
    chances.back() += blend[part] * chances[part];
  }
  return chances;
}

LetterChances LetterChances::expected(Style style, const MatchTrie& words, Cursor at) {
  LetterChances chances;
  if (words.letters(at).empty()) return chances;
  if (style >= Style::popular) {
    chances.add(style, words, at, 1);
  } else {
    chances.add(style, words, at, 1 - other_style_share);
    chances.add(style == Style::random ? Style::minimax : Style::random, words, at,
                other_style_share);
  }
  return chances;
}

void LetterChances::add(Style style, const MatchTrie& words, Cursor at, float weight) {
  // Most sequences have one continuation, and then the styles differ at most in bluffing.
  if (style != Style::contest && words.letters(at).size() == 1) {
    return add_evenly(words.letters(at), weight);
  }
  switch (style) {
    case Style::random: add_evenly(random_letters(words, at), weight); break;
    case Style::contest: add_evenly(contest_letters(words, at), weight); break;
    case Style::minimax: add_evenly(minimax_letters(words, at), weight); break;
    case Style::popular: add_by_popularity(words, at, weight); break;
    case Style::blended:
      for (std::size_t part = 0; part < blend.size(); ++part) {
        add(static_cast<Style>(part), words, at, blend[part] * weight);
      }
      break;
  }
}

void LetterChances::add(char letter, float chance) {
  chances_[letter_index(letter)] = (*this)[letter] + chance;
  letters_.insert(letter);
}

void LetterChances::add_evenly(LetterSet letters, float weight) {
  const float each = weight / static_cast<float>(letters.size());
  for (const char letter : letters) add(letter, each);
}

void LetterChances::add_by_popularity(const MatchTrie& words, Cursor at, float weight) {
  const LetterSet onward = words.letters(at);
  const LetterSet safe = words.safe_letters(at);
  LetterChances weights;
  float total = 0;
  for (const char letter : onward) {
    const Cursor next = words.step(at, letter);
    weights.add(letter,
                popularity(words.listed_words(next), words.is_word(next), safe.contains(letter)));
    total += weights[letter];
  }
  for (const char letter : onward) add(letter, weight * weights[letter] / total);
}

}  // namespace ghost::champion
