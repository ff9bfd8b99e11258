// The table of one round, as the champion pictures it from its own turn.
#pragma once

#include <array>

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/memory/memory.hpp"
#include "engine/strategy/champion/planning/per_player.hpp"

namespace ghost::champion {

struct TableModel {
  /// Of people never met.
  static TableModel of_unknown_opponents(int players, int turn, Disclosure disclosure);
  static TableModel at_table(const Memory& memory, const MatchView& view, Opponents opponents,
                             int turn);

  /// The offsets in use, and those of them that are one player's alone.
  int offsets() const { return std::min(players, offset_count); }
  int own_offsets() const { return players > offset_count ? offset_count - 1 : players; }

  /// Whether histories could tell us nothing about anyone here.
  bool is_predictable() const;
  /// The like of it for which a plan is made.
  TableModel typical() const;

  /// Hashes: of how the table plays, and of who sits at it.
  std::uint64_t play_key() const;
  std::uint64_t seating_key() const;

  int players = 0;
  int turn = 0;                // ours
  bool lacks_opening = false;  // the rules give rounds one, but this match has used them all up
  QuantizedChance refusals;
  std::array<OpponentModel, offset_count> models{};
  std::array<OpponentId, offset_count> opponents{};
};

}  // namespace ghost::champion
