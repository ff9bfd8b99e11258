// How much our chance of first place gains if a given player loses this round.
#pragma once

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/planning/per_player.hpp"

namespace ghost::champion {

class LoserUtility {
 public:
  LoserUtility(const Rules& rules, const Scoreboard& scoreboard, Seat ours);

  /// Whether the round can leave the same players to play another, which its loser opens.
  bool goes_on_after(int loser) const;
  /// Sets who is likely to lose that next round. By default, all players are equally likely.
  void expect(int loser, const PerPlayer& next_losers) { next_losers_[loser] = next_losers; }

  /// By loser: 0 for ourselves, and 1 for the opponent whose loss helps most.
  PerPlayer worth() const;

 private:
  float chance_of_first_place(const PerPlayer& lives, int rounds_left) const;

  PerPlayer lives_;
  int offsets_;
  int rounds_left_;
  std::array<PerPlayer, offset_count> next_losers_;
};

/// `LoserUtility::worth` for the round in `view`. `forecast(our turn)` is a pointer or an
/// optional: each player's chance of losing a round with no opening, if that is known.
PerPlayer worth_of_losers(const MatchView& view, const auto& forecast) {
  const Rules& rules = view.rules();
  const int players = view.round().seats.size();
  if (players == 2 || rules.rounds == 1) return 1 - PerPlayer::only(our_offset);
  LoserUtility utility{rules, view.scoreboard(), view.seat()};
  if (rules.opening == 0 && players <= offset_count) {
    for (int loser = 0; loser < players; ++loser) {
      if (!utility.goes_on_after(loser)) continue;
      const auto next_losers = forecast((players - loser) % players);
      if (next_losers) utility.expect(loser, *next_losers);
    }
  }
  return utility.worth();
}

}  // namespace ghost::champion
