// How likely each Style is to make each of the moves at a sequence, in the variants.
#pragma once

#include "engine/match_solver/player_model.hpp"
#include "engine/strategy/baseline/baseline.hpp"
#include "engine/strategy/champion/memory/styles.hpp"

namespace ghost::champion {

class MoveChances {
 public:
  /// Every move must be added before a chance is asked for.
  void add(const MoveTraits& move) {
    random_.add(rank(Baseline::random, move));
    minimax_.add(rank(Baseline::minimax, move));
    total_popularity_ += popularity(move.words, move.is_word, move.is_safe);
  }

  ByStyle by_style(const MoveTraits& move) const {
    ByStyle chances{};
    const auto of = [&](Style style) -> float& { return chances[static_cast<int>(style)]; };
    of(Style::random) = random_.chance(rank(Baseline::random, move));
    of(Style::minimax) = minimax_.chance(rank(Baseline::minimax, move));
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
    return of_random * random_.chance(rank(Baseline::random, move)) +
           (1 - of_random) * minimax_.chance(rank(Baseline::minimax, move));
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

  static int rank(Baseline baseline, const MoveTraits& move) {
    return move_rank(baseline, move.is_word, move.is_safe);
  }

  HighestRank random_;
  HighestRank minimax_;
  float total_popularity_ = 0;
};

}  // namespace ghost::champion
