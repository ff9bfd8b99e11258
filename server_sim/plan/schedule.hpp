// Who plays whom in each match, worked out from the match's number.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server_sim/plan/plan.hpp"

namespace ghost::sim {

inline constexpr std::uint64_t max_table_seats = 4'000'000;  // over all tables
inline constexpr std::uint64_t max_matches = 1'000'000'000;

/// A *table* is a combination of bots. A *deal* is one match at a table for each of its seats, all
/// with the same openings, the bots moving on by one seat each time.
struct Fixture {
  std::uint64_t number = 0;  // from 0
  std::uint64_t table = 0;
  std::uint64_t deal = 0;      // counted over all tables
  std::vector<BotId> seating;  // by seat
};

/// Goes round the tables one deal at a time, so an unfinished tournament is evenly spread. If the
/// matches for a table are no multiple of its seats, its last deal is cut short.
class Schedule {
 public:
  /// Throws InputError if there are too few bots for a table, or too many tables or matches.
  explicit Schedule(const Plan& plan);

  std::uint64_t size() const { return table_count() * matches_per_table_; }
  std::uint64_t table_count() const { return tables_.size() / seats_; }
  /// In ascending order.
  std::span<const BotId> table(std::uint64_t table) const {
    return std::span{tables_}.subspan(table * seats_, seats_);
  }

  /// Writes into `fixture`, to reuse its memory.
  void look_up(std::uint64_t number, Fixture& fixture) const;

  std::uint64_t opening_seed(const Fixture& fixture) const;
  std::uint64_t seat_seed(const Fixture& fixture, Seat seat) const;

 private:
  std::size_t seats_;
  std::uint64_t matches_per_table_;
  std::uint64_t seed_;
  std::vector<BotId> tables_;  // end to end
};

}  // namespace ghost::sim
