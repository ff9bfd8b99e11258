#include "engine/strategy/champion/planning/worth_of_losers.hpp"

#include "engine/match_solver/score.hpp"

namespace ghost::champion {
namespace {

/// Takes each player's chance to be in proportion to a power of its lives.
float rough_chance_of_winning(const Scoreboard& scoreboard, Seat ours) {
  if (scoreboard.finished()) return static_cast<float>(share_of_win(scoreboard, ours));
  // Just before the limit on rounds, there is little time to catch up.
  const bool is_late =
      scoreboard.rounds_to_limit().value_or(max_players) < scoreboard.seats_in().size();
  const auto strength = [&](Seat seat) {
    const auto square = static_cast<float>(scoreboard.lives(seat) * scoreboard.lives(seat));
    return is_late ? square * square : square;
  };
  float total = 0;
  for (const Seat seat : scoreboard.seats_in()) total += strength(seat);
  return strength(ours) / total;
}

/// By offset.
PerPlayer chances_by_loser(const Scoreboard& scoreboard, Seat ours, const auto& chance_after) {
  const SeatSet seats = scoreboard.seats_in();
  PerPlayer chances;
  Seat loser = ours;
  for (int offset = 0; offset < std::min(seats.size(), offset_count); ++offset) {
    chances[offset] = chance_after(scoreboard.after_loss(loser), offset);
    loser = seats.after(loser);
  }
  return chances;
}

}  // namespace

PerPlayer worth_of_losers(const Scoreboard& scoreboard, Seat ours, const Forecasts& forecasts) {
  const auto roughly = [&](const Scoreboard& after, int /*loser*/) {
    return rough_chance_of_winning(after, ours);
  };
  const PerPlayer chances =
      chances_by_loser(scoreboard, ours, [&](const Scoreboard& after, int loser) {
        const std::optional<PerPlayer>& forecast = forecasts[loser];
        const bool goes_on = !after.finished() && after.seats_in() == scoreboard.seats_in();
        return goes_on && forecast ? (*forecast * chances_by_loser(after, ours, roughly)).sum()
                                   : roughly(after, loser);
      });

  // Whatever these rough chances say, anyone else's loss is better than ours.
  constexpr float least_worth = 0.2F;
  const int offsets = std::min(scoreboard.seats_in().size(), offset_count);
  const PerPlayer gains = chances - chances[our_offset];
  float most = 0;
  for (int loser = 1; loser < offsets; ++loser) most = std::max(most, gains[loser]);
  PerPlayer worth;
  for (int loser = 1; loser < offsets; ++loser) {
    worth[loser] = most > 0 ? std::max(least_worth, gains[loser] / most) : 1;
  }
  return worth;
}

}  // namespace ghost::champion
