// How much our chance of winning gains if a given player loses this round, where the match is not
// solved.
#pragma once

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/planning/per_player.hpp"

namespace ghost::champion {

/// By the loser of this round, each player's chance of losing the next. Null if it is not known.
using Forecasts = std::array<std::optional<PerPlayer>, offset_count>;

/// By loser: 0 for ourselves, and 1 for the opponent whose loss helps most.
PerPlayer worth_of_losers(const Scoreboard& scoreboard, Seat ours, const Forecasts& forecasts);

/// The same for the round in `view`. `forecast(our turn)` is a pointer or an optional: each
/// player's chance of losing a round with no opening, if that is known.
PerPlayer worth_of_losers(const MatchView& view, const auto& forecast) {
  const int players = view.round().seats.size();
  if (players == 2 || view.rules().rounds == 1) return 1 - PerPlayer::only(our_offset);
  Forecasts forecasts;
  if (view.rules().opening == 0 && players <= offset_count) {
    for (int loser = 0; loser < players; ++loser) {
      if (const auto losers = forecast((players - loser) % players)) forecasts[loser] = *losers;
    }
  }
  return worth_of_losers(view.scoreboard(), view.seat(), forecasts);
}

}  // namespace ghost::champion
