// An opponent that repeats its earlier moves, as the match solver sees it.
#pragma once

#include <unordered_map>

#include "engine/match_solver/player_model.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// Its style counts as one more observation at each sequence. In a variant it has only the style.
class HabitModel final : public PlayerModel {
 public:
  /// Copies the opponent's move histories at tables of up to `players`.
  HabitModel(const Memory& memory, const GameTables& tables, OpponentId opponent, int players);

  void weigh_letters(const MatchTrie& words, Cursor at, std::string_view sequence,
                     std::span<float> weights) const override;
  void weigh_moves(std::span<const MoveTraits> moves, std::span<float> weights) const override;

  std::size_t bytes() const { return played_.size() * 2 * sizeof(*played_.begin()); }

 private:
  Style style_ = Style::blended;
  SequenceKey root_;
  std::unordered_map<std::uint64_t, LetterCounts> played_;  // by sequence and number of players
};

}  // namespace ghost::champion
