// How likely each Style is to make each of the moves at a sequence, in the variants.
#pragma once

#include "engine/strategy/baseline/variant_moves.hpp"
#include "engine/strategy/champion/memory/styles.hpp"

namespace ghost::champion {

/// All that a Style sees of a move that leads to a word.
struct MoveTraits {
  std::uint32_t words = 0;
  bool is_word = false;
  bool is_safe = false;  // for the mover
};

class MoveChances {
 public:
  /// Every move must be added before a chance is asked for.
  void add(const MoveTraits& move) {
    random_.add(random_rank(move.is_word));
    minimax_.add(minimax_rank(move.is_word, move.is_safe));
    total_popularity_ += popularity(move.words, move.is_word, move.is_safe);
  }

  ByStyle by_style(const MoveTraits& move) const {
    ByStyle chances{};
    const auto of = [&](Style style) -> float& { return chances[static_cast<int>(style)]; };
    of(Style::random) = random_.chance(random_rank(move.is_word));
    of(Style::minimax) = minimax_.chance(minimax_rank(move.is_word, move.is_safe));
    of(Style::popular) = popularity(move.words, move.is_word, move.is_safe) / total_popularity_;
    for (std::size_t part = 0; part < blend.size(); ++part) {
      // `contest` does not play the variants, so its share goes to the style that is most like it.
      const auto style = static_cast<Style>(part);
      of(Style::blended) += blend[part] * of(style == Style::contest ? Style::minimax : style);
    }
    return chances;
  }

  /// The chance to plan with.
  float expected(Style style, const MoveTraits& move) const {
    if (style != Style::random && style != Style::minimax) {
      return by_style(move)[static_cast<int>(style == Style::popular ? style : Style::blended)];
    }
    const float of_random = style == Style::random ? 1 - other_style_share : other_style_share;
    return of_random * random_.chance(random_rank(move.is_word)) +
           (1 - of_random) * minimax_.chance(minimax_rank(move.is_word, move.is_safe));
  }

 private:
  /// The moves among which a baseline picks.
  struct HighestRank {
    int rank = 0;
    float moves = 0;

    void add(int other) {
      if (other > rank) *this = {other, 0};
      if (other == rank) ++moves;
    }
    float chance(int other) const { return other == rank ? 1 / moves : 0; }
  };

  HighestRank random_;
  HighestRank minimax_;
  float total_popularity_ = 0;
};

}  // namespace ghost::champion
