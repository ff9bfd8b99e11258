#include "engine/match_solver/score.hpp"

namespace ghost {

int turn_of(Seat seat, const Scoreboard& scoreboard, int opening) {
  const SeatSet seats = scoreboard.seats_in();
  const int after_opener = seats.rank(seat) - seats.rank(scoreboard.next_opener()) + seats.size();
  return (opening + after_opener) % seats.size();
}

Score score_of(const Scoreboard& scoreboard, std::span<const ModelId> models, int opening) {
  Score score{.players = scoreboard.seats_in().size(),
              .rounds_left = scoreboard.rounds_to_limit().value_or(0)};
  for (const Seat seat : scoreboard.seats_in()) {
    const int turn = turn_of(seat, scoreboard, opening);
    score.lives[turn] = static_cast<std::uint8_t>(scoreboard.lives(seat));
    score.models[turn] = models[index(seat)];
  }
  return score;
}

Scoreboard with_fewer_lives(Scoreboard scoreboard, int most_lives) {
  const int lead = scoreboard.most_lives();
  if (lead <= most_lives) return scoreboard;
  for (const Seat seat : scoreboard.seats_in()) {
    scoreboard.set_lives(seat,
                         std::max(1, (scoreboard.lives(seat) * most_lives + lead / 2) / lead));
  }
  return scoreboard;
}

double share_of_win(const Scoreboard& scoreboard, Seat seat) {
  const int most = scoreboard.most_lives();
  const SeatSet winners =
      scoreboard.seats_in().filter([&](Seat other) { return scoreboard.lives(other) == most; });
  return winners.contains(seat) ? 1.0 / winners.size() : 0;
}

}  // namespace ghost
