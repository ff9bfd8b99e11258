// The words that a player must know in order never to lose.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/solver/solver.hpp"

namespace ghost {

/// Lower is more familiar.
using Rarity = std::function<int(std::string_view word)>;

struct WordsToMemorize {
  int turn = 0;
  std::vector<std::string> words;  // in the alphabet's order
  bool is_smallest = false;        // proved so
  /// The sequence to make now, if it is that player's turn.
  std::optional<Sequence> first_move;
};

/// A list by which the player at `turn` cannot lose after `sequence`: whatever the others play
/// toward a word, it has a move toward one of these, and another player finishes one of these.
/// Of two lists of one size it takes the one with the lower sum of `rarity`.
///
/// That player is not doomed, and the sequence is no word. Nothing if the search is cut short.
std::optional<WordsToMemorize> words_to_memorize(const Solver& solver, const Sequence& sequence,
                                                 int turn, const Rarity& rarity = {},
                                                 const SearchLimits& limits = {});

}  // namespace ghost
