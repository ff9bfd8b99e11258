#include "engine/strategy/champion/open/stakes.hpp"

namespace ghost::champion {

Stakes::Stakes(const Rules& rules, const Scoreboard& scoreboard, Seat ours)
    : lanes_{std::min(scoreboard.seats_in().size(), lane_count)},
      rounds_left_{rules.rounds > 0 ? rules.rounds - scoreboard.rounds_played()
                                    : max_players * max_lives} {
  Seat seat = ours;
  Lanes anyone;
  for (int lane = 0; lane < lanes_; ++lane, seat = scoreboard.seats_in().after(seat)) {
    lives_[lane] = static_cast<float>(scoreboard.lives(seat));
    anyone[lane] = 1 / static_cast<float>(lanes_);
  }
  next_losers_.fill(anyone);
}

bool Stakes::goes_on_after(int loser) const {
  return rounds_left_ > 1 && lives_[loser] > 1;
}

float Stakes::chance_of_first_place(const Lanes& lives, int rounds_left) const {
  if (lives[our_lane] <= 0) return 0;
  // A lead in lives counts for more than its share, and for all once the rounds run out.
  Lanes strengths = lives * lives * (1 / (lives_[our_lane] * lives_[our_lane]));
  if (rounds_left < lanes_) strengths = strengths * strengths;
  if (rounds_left > 0) return strengths[our_lane] / strengths.sum();
  float level = 0;
  for (int lane = 0; lane < lanes_; ++lane) {
    if (lives[lane] > lives[our_lane]) return 0;
    if (lives[lane] == lives[our_lane]) ++level;
  }
  return 1 / level;
}

Lanes Stakes::worth() const {
  Lanes chances;
  for (int loser = 0; loser < lanes_; ++loser) {
    const Lanes lives = lives_ - Lanes::only(loser);
    if (!goes_on_after(loser)) {
      chances[loser] = chance_of_first_place(lives, rounds_left_ - 1);
      continue;
    }
    for (int next = 0; next < lanes_; ++next) {
      chances[loser] += next_losers_[loser][next] *
                        chance_of_first_place(lives - Lanes::only(next), rounds_left_ - 2);
    }
  }

  // Whatever these rough chances say, anyone else's loss is better than ours.
  constexpr float least_worth = 0.2F;
  float most = 0;
  for (int loser = 1; loser < lanes_; ++loser)
    most = std::max(most, chances[loser] - chances[our_lane]);
  Lanes worth;
  for (int loser = 1; loser < lanes_; ++loser) {
    worth[loser] =
        most > 0 ? std::max(least_worth, (chances[loser] - chances[our_lane]) / most) : 1;
  }
  return worth;
}

}  // namespace ghost::champion
