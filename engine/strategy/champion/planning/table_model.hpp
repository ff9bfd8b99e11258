// The champion's model of one round: its own turn, and the opponents in playing order.
#pragma once

#include <array>
#include <utility>

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/memory/memory.hpp"
#include "engine/strategy/champion/planning/per_player.hpp"

namespace ghost::champion {

struct TableModel {
  /// With the prior model for every opponent.
  static TableModel of_unknown_opponents(int players, int turn, Disclosure disclosure);
  static TableModel at_table(const Memory& memory, const MatchView& view, Opponents opponents,
                             int turn);

  /// How many offsets are in use, and how many of those stand for exactly one player.
  int offsets() const { return std::min(players, offset_count); }
  int own_offsets() const { return players > offset_count ? offset_count - 1 : players; }

  /// Whether every opponent follows its style exactly, so that histories are not needed.
  bool is_predictable() const;
  /// The same with typical error rates. Plans are made for these, so that tables can share them.
  TableModel typical() const;

  /// An equal chance for each opponent.
  PerPlayer any_opponent() const {
    PerPlayer chances = PerPlayer::evenly(offsets() - 1);
    std::swap(chances[our_offset], chances[offsets() - 1]);
    return chances;
  }

  /// Each player's chance of losing after we bluff, or challenge a sequence that leads to a word.
  PerPlayer losers_after_bluff() const {
    return mixture(models[1].misses_bluffs.chance(), PerPlayer::only(1),
                   PerPlayer::only(our_offset));
  }
  PerPlayer losers_after_challenge() const {
    const int last = offsets() - 1;
    return mixture(models[last].names_no_word.chance(), PerPlayer::only(last),
                   PerPlayer::only(our_offset));
  }

  /// Hashes of the opponents' models and of their identities, respectively.
  std::uint64_t key() const;
  std::uint64_t seating_key() const;

  int players = 0;
  int turn = 0;                // ours
  bool lacks_opening = false;  // the rules ask for openings, but this match has none left
  QuantizedChance refusals;
  std::array<OpponentModel, offset_count> models{};
  std::array<OpponentId, offset_count> opponents{};
};

}  // namespace ghost::champion
