#include "engine/strategy/champion/planning/loser_utility.hpp"

namespace ghost::champion {

LoserUtility::LoserUtility(const Rules& rules, const Scoreboard& scoreboard, Seat ours)
    : offsets_{std::min(scoreboard.seats_in().size(), offset_count)},
      rounds_left_{rules.rounds > 0 ? rules.rounds - scoreboard.rounds_played()
                                    : max_players * max_lives} {
  Seat seat = ours;
  for (int offset = 0; offset < offsets_; ++offset, seat = scoreboard.seats_in().after(seat)) {
    lives_[offset] = static_cast<float>(scoreboard.lives(seat));
  }
  next_losers_.fill(PerPlayer::evenly(offsets_));
}

bool LoserUtility::goes_on_after(int loser) const {
  return rounds_left_ > 1 && lives_[loser] > 1;
}

float LoserUtility::chance_of_first_place(const PerPlayer& lives, int rounds_left) const {
  if (lives[our_offset] <= 0) return 0;
  // Strength grows faster than lives do. After the last round, only the most lives count.
  PerPlayer strengths = lives * lives * (1 / (lives_[our_offset] * lives_[our_offset]));
  if (rounds_left < offsets_) strengths = strengths * strengths;
  if (rounds_left > 0) return strengths[our_offset] / strengths.sum();
  float level = 0;
  for (int offset = 0; offset < offsets_; ++offset) {
    if (lives[offset] > lives[our_offset]) return 0;
    if (lives[offset] == lives[our_offset]) ++level;
  }
  return 1 / level;
}

PerPlayer LoserUtility::worth() const {
  PerPlayer chances;
  for (int loser = 0; loser < offsets_; ++loser) {
    const PerPlayer lives = lives_ - PerPlayer::only(loser);
    if (!goes_on_after(loser)) {
      chances[loser] = chance_of_first_place(lives, rounds_left_ - 1);
      continue;
    }
    for (int next = 0; next < offsets_; ++next) {
      chances[loser] += next_losers_[loser][next] *
                        chance_of_first_place(lives - PerPlayer::only(next), rounds_left_ - 2);
    }
  }

  // Whatever these rough chances say, anyone else's loss is better than ours.
  constexpr float least_worth = 0.2F;
  float most = 0;
  for (int loser = 1; loser < offsets_; ++loser)
    most = std::max(most, chances[loser] - chances[our_offset]);
  PerPlayer worth;
  for (int loser = 1; loser < offsets_; ++loser) {
    worth[loser] =
        most > 0 ? std::max(least_worth, (chances[loser] - chances[our_offset]) / most) : 1;
  }
  return worth;
}

}  // namespace ghost::champion
