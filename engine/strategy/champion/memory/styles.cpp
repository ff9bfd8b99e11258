#include "engine/strategy/champion/memory/styles.hpp"

#include <cmath>

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::champion {
namespace {

/// What `personal` is made of, by Style.
constexpr std::array blend{0.2F, 0.1F, 0.45F, 0.25F};

}  // namespace

ByStyle chances_by_style(const MatchTrie& words, Cursor at, char letter) {
  ByStyle chances{};
  for (std::size_t part = 0; part < blend.size(); ++part) {
    chances[part] = LetterChances{static_cast<Style>(part), words, at}[letter];
    chances.back() += blend[part] * chances[part];
  }
  return chances;
}

void LetterChances::add(Style style, const MatchTrie& words, Cursor at, float weight) {
  // Most sequences go on in one way only, and then the styles differ at most in bluffing.
  if (style != Style::contest && words.letters(at).size() == 1) {
    return add_evenly(words.letters(at), weight);
  }
  switch (style) {
    case Style::random: add_evenly(random_letters(words, at), weight); break;
    case Style::contest: add_evenly(contest_letters(words, at), weight); break;
    case Style::minimax: add_evenly(minimax_letters(words, at), weight); break;
    case Style::intuitive: add_intuitively(words, at, weight); break;
    case Style::personal:
      for (std::size_t part = 0; part < blend.size(); ++part) {
        add(static_cast<Style>(part), words, at, blend[part] * weight);
      }
      break;
  }
}

void LetterChances::add_evenly(LetterSet letters, float weight) {
  letters_ = letters_ | letters;
  const float each = weight / static_cast<float>(letters.size());
  for (const char letter : letters) chances_[letter - 'a'] += each;
}

void LetterChances::add_intuitively(const MatchTrie& words, Cursor at, float weight) {
  const LetterSet onward = words.letters(at);
  const LetterSet safe = words.safe_letters(at);
  std::array<float, alphabet_size> appeal{};
  float total = 0;
  for (const char letter : onward) {
    const Cursor next = words.step(at, letter);
    const float caution = words.is_word(next) ? 0.03F : 0.5F;
    appeal[letter - 'a'] = std::sqrt(1 + static_cast<float>(words.listed_words(next))) *
                           (safe.contains(letter) ? 1 : caution);
    total += appeal[letter - 'a'];
  }
  letters_ = letters_ | onward;
  for (const char letter : onward) chances_[letter - 'a'] += weight * appeal[letter - 'a'] / total;
}

}  // namespace ghost::champion
