#include "engine/rules/scoreboard.hpp"

#include <algorithm>

namespace ghost {

Scoreboard::Scoreboard(const Rules& rules)
    : seats_in_{SeatSet::first(rules.players)},
      round_limit_{rules.rounds > 0 ? rules.rounds : -1},
      players_{static_cast<std::uint8_t>(rules.players)} {
  standing_.fill(static_cast<std::int8_t>(rules.lives));
}

void Scoreboard::lose_round(Seat loser) {
  ++rounds_played_;
  next_opener_ = loser;
  if (--standing_[index(loser)] > 0) return;
  seats_in_.erase(loser);
  standing_[index(loser)] = static_cast<std::int8_t>(-seats_in_.size());
  next_opener_ = seats_in_.after(loser);
}

int Scoreboard::most_lives() const {
  return *std::max_element(standing_.begin(), standing_.begin() + players_);
}

int Scoreboard::total_lives() const {
  int total = 0;
  for (const Seat seat : seats_in_) total += lives(seat);
  return total;
}

std::optional<int> Scoreboard::rounds_to_limit() const {
  const int left = round_limit_ - rounds_played_;
  return round_limit_ > 0 && left < total_lives() - 1 ? std::optional{left} : std::nullopt;
}

int Scoreboard::place(Seat seat) const {
  const auto is_ahead = [&](std::int8_t other) { return other > standing_[index(seat)]; };
  return 1 +
         static_cast<int>(std::count_if(standing_.begin(), standing_.begin() + players_, is_ahead));
}

}  // namespace ghost
