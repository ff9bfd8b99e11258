// The recurrences that solve a trie: who is doomed at a sequence, and where words can end.
#pragma once

#include <cstdint>

#include "engine/small_set.hpp"

namespace ghost {

/// Players by their first turn: with k players, the letter at position p is player p mod k's.
using Turns = SmallSet<int, std::uint64_t>;

/// Positions in a word, from 0.
using Positions = SmallSet<int, std::uint64_t>;

/// Who is doomed after every one of a position's letters, and who after some.
struct DoomedAfter {
  Turns every;
  Turns some;

  /// `doomed_after(i)` is the answer after the i-th of the `choices` letters that lead to words.
  static constexpr DoomedAfter of(int choices, const auto& doomed_after) {
    DoomedAfter after{Turns{~std::uint64_t{0}}};
    for (int choice = 0; choice < choices; ++choice) {
      const Turns doomed = doomed_after(choice);
      after = {after.every & doomed, after.some | doomed};
    }
    return after;
  }
};

/// Finds who is doomed after a sequence: who loses if all the others play against them.
class DoomRule {
 public:
  constexpr DoomRule(int length, int players)
      : mover_{Turns::only(length % players)},
        last_mover_{Turns::only((length + players - 1) % players)} {}

  constexpr bool spares_mover(Turns doomed) const { return (doomed & mover_).empty(); }

  /// `doomed_after` is not asked about the letters after a word.
  constexpr Turns solve(bool is_word, int choices, const auto& doomed_after) const {
    return solve(is_word, DoomedAfter::of(is_word ? 0 : choices, doomed_after));
  }

  /// The mover needs one safe letter. For anyone else, one losing letter is enough to be doomed.
  constexpr Turns solve(bool is_word, DoomedAfter after) const {
    const Turns by_letters = (after.every & mover_) | (after.some - mover_);
    return is_word ? last_mover_ : by_letters;
  }

 private:
  Turns mover_;
  Turns last_mover_;
};

/// A sequence's endings: the positions at which the first word from here on can be completed.
constexpr Positions solve_endings(bool is_word, int length, int choices,
                                  const auto& endings_after) {
  if (is_word) return Positions::only(length - 1);
  Positions endings;
  for (int choice = 0; choice < choices; ++choice) endings = endings | endings_after(choice);
  return endings;
}

}  // namespace ghost
