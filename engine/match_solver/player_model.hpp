// How a player whose strategy is known picks its moves.
#pragma once

#include <span>
#include <string_view>

#include "engine/words/match_trie.hpp"

namespace ghost {

/// All that a model sees of a move of a variant.
struct MoveTraits {
  std::uint32_t words = 0;  // that it leads to
  bool is_word = false;
  bool is_safe = false;  // for the mover
};

/// Every model challenges finished words and bluffs, and nothing else. Each function gives the
/// relative chances of the moves that lead to a word, in the alphabet's order. If they are all 0,
/// the player bluffs.
class PlayerModel {
 public:
  virtual ~PlayerModel() = default;

  /// In plain GHOST, where `at` is the cursor of `sequence`.
  virtual void weigh_letters(const MatchTrie& words, Cursor at, std::string_view sequence,
                             std::span<float> weights) const = 0;
  virtual void weigh_moves(std::span<const MoveTraits> moves, std::span<float> weights) const = 0;
};

/// The players of a round by turn. Null stands for one who plays to win the match.
using Lineup = std::span<const PlayerModel* const>;

}  // namespace ghost
