// The table of one round, as the champion pictures it from its own turn.
#pragma once

#include <array>

#include "engine/strategy/champion/learning/memory.hpp"
#include "engine/strategy/champion/planning/lanes.hpp"

namespace ghost::champion {

struct Lineup {
  /// Of people never met.
  static Lineup strangers(int players, int turn, Disclosure disclosure);
  static Lineup at_table(const Memory& memory, Disclosure disclosure, Opponents opponents,
                         SeatSet seats, Seat ours, int turn);

  /// The lanes in use, and those of them that are one player's alone.
  int lanes() const { return std::min(players, lane_count); }
  int own_lanes() const { return players > lane_count ? lane_count - 1 : players; }

  /// Whether notes could tell us nothing about anyone here.
  bool is_predictable() const;
  /// The like of it for which a plan is made.
  Lineup typical() const;

  /// Hashes: of how the table plays, and of who sits at it.
  std::uint64_t play_key() const;
  std::uint64_t seating_key() const;

  int players = 0;
  int turn = 0;  // ours
  Grade refusals;
  std::array<Temper, lane_count> tempers{};
  std::array<OpponentId, lane_count> opponents{};
};

}  // namespace ghost::champion
