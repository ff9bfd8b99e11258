// What a plan for the whole match assumes of each player.
#pragma once

#include <array>

#include "engine/match_solver/score.hpp"
#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/memory/memory.hpp"

namespace ghost::champion {

struct SeatModel {
  enum class Kind : std::uint8_t {
    rational,  // it maximizes its chance of winning the match, as we do
    baseline,  // it follows its style exactly
    habits,    // it repeats its earlier moves, and follows its style where it has made none
  };

  static SeatModel of(OpponentId opponent, const Profile& profile);

  Kind kind = Kind::rational;
  Style style{};          // only for `baseline`
  OpponentId opponent{};  // only for `habits`

  auto operator<=>(const SeatModel&) const = default;
};

/// The last few players of a match, in an order that is the same whichever of them sits first.
struct MatchTable {
  using Models = std::array<SeatModel, max_solved_players>;

  /// `models` is in the order of play.
  MatchTable(int player_count, const Models& in_order, SharedHouseWords house,
             std::uint64_t house_key);

  /// The same for players with the same model, and 0 for the rational ones.
  ModelId id_of(const SeatModel& model) const;

  std::uint64_t key() const { return key_; }
  bool has_habits() const;

  int players;
  Models models;  // rational past `players`
  SharedHouseWords house_words;

 private:
  std::uint64_t key_;
};

}  // namespace ghost::champion
