// Lives, elimination and places in one match.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/rules/rules.hpp"

namespace ghost {

class Scoreboard {
 public:
  explicit Scoreboard(const Rules& rules);

  /// Ends a round. `loser` is still in, and the match is not finished.
  void lose_round(Seat loser);
  Scoreboard after_loss(Seat loser) const {
    Scoreboard after = *this;
    after.lose_round(loser);
    return after;
  }
  /// These two set up a score to analyze. The seat is still in, and stays so.
  void set_lives(Seat seat, int lives) { standing_[index(seat)] = static_cast<std::int8_t>(lives); }
  void set_next_opener(Seat seat) { next_opener_ = seat; }

  bool finished() const { return seats_in_.size() == 1 || rounds_played_ == round_limit_; }
  int rounds_played() const { return rounds_played_; }
  SeatSet seats_in() const { return seats_in_; }
  Seat next_opener() const { return next_opener_; }
  int lives(Seat seat) const { return standing_[index(seat)] > 0 ? standing_[index(seat)] : 0; }
  int most_lives() const;
  int total_lives() const;
  /// The rounds that are left, if the limit on rounds may end the match before the lives do.
  std::optional<int> rounds_to_limit() const;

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
