// Lives, elimination and places in one match.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/rules.hpp"

namespace ghost {

class Scoreboard {
 public:
  explicit Scoreboard(const Rules& rules);

  /// Ends a round. `loser` is still in, and the match is not finished.
  void lose_round(Seat loser);

  bool finished() const { return seats_in_.size() == 1 || rounds_played_ == round_limit_; }
  int rounds_played() const { return rounds_played_; }
  SeatSet seats_in() const { return seats_in_; }
  Seat next_opener() const { return next_opener_; }
  int lives(Seat seat) const { return standing_[index(seat)] > 0 ? standing_[index(seat)] : 0; }

  /// From 1, by order of elimination and then by lives. Seats that are level share a place.
  int place(Seat seat) const;

 private:
  /// A seat's lives; once it is out, minus the number of seats that outlasted it.
  std::array<std::int8_t, max_players> standing_{};
  SeatSet seats_in_;
  int rounds_played_ = 0;
  int round_limit_;
  std::uint8_t players_;
  Seat next_opener_{};
};

}  // namespace ghost
