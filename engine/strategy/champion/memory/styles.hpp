// The ways of choosing a letter that the champion can tell apart.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "engine/words/match_trie.hpp"

namespace ghost::champion {

/// `popular` prefers letters that lead to many words, and to some degree safe ones. `blended` mixes
/// the others, for opponents who are new or fit none of them. Their move histories correct it.
enum class Style : std::uint8_t { random, contest, minimax, popular, blended };
inline constexpr int style_count = 5;

using ByStyle = std::array<float, style_count>;

/// The weight of each other Style in `blended`.
inline constexpr std::array blend{0.2F, 0.1F, 0.45F, 0.25F};
/// Plans mix in a little of another style, which breaks ties in favour of the more robust move.
inline constexpr float other_style_share = 0.005F;

/// The weight that `popular` gives a move that leads to this many words.
inline float popularity(std::uint32_t words, bool is_word, bool is_safe) {
  const float caution = is_word ? 0.03F : 0.5F;
  return std::sqrt(1 + static_cast<float>(words)) * (is_safe ? 1 : caution);
}

/// How likely each style is to add `letter`. Needs a letter that leads toward a word.
ByStyle chances_by_style(const MatchTrie& words, Cursor at, char letter);

/// How likely a player is to add each letter.
class LetterChances {
 public:
  LetterChances() = default;
  /// Needs a letter that leads toward a word.
  LetterChances(Style style, const MatchTrie& words, Cursor at, float weight = 1) {
    add(style, words, at, weight);
  }

  /// The chances to plan with. None if no letter leads toward a word.
  static LetterChances expected(Style style, const MatchTrie& words, Cursor at);

  void add(Style style, const MatchTrie& words, Cursor at, float weight);

  LetterSet letters() const { return letters_; }
  float operator[](char letter) const {
    return letters_.contains(letter) ? chances_[letter_index(letter)] : 0;
  }

 private:
  void add(char letter, float chance);
  void add_evenly(LetterSet letters, float weight);
  void add_by_popularity(const MatchTrie& words, Cursor at, float weight);

  LetterSet letters_;
  std::array<float, max_alphabet_size> chances_;  // set only for `letters_`, which are usually few
};

}  // namespace ghost::champion
