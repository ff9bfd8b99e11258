// Who plays whom in each match, worked out from the match's number.
#pragma once

#include <cstdint>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "common/plan/plan.hpp"
#include "engine/rules/opening_seed.hpp"

namespace ghost {

inline constexpr std::uint64_t max_table_seats = 4'000'000;  // over all listed tables
inline constexpr std::uint64_t max_matches = 1'000'000'000;

/// A *table* is a combination of bots. A *deal* is one match at a table for each of its seats, all
/// with the same openings, the bots moving on by one seat each time.
struct Fixture {
  std::uint64_t number = 0;  // from 0
  std::uint64_t table = 0;
  std::uint64_t deal = 0;      // counted over all tables
  std::vector<BotId> seating;  // by seat
};

/// With distinct openings, where a deal starts in its table's shuffled openings. Each deal reserves
/// enough for the longest match, so that its openings do not depend on how other deals went.
inline std::uint64_t first_opening_position(const Rules& rules, std::uint64_t deal,
                                            std::uint64_t table_count) {
  return deal / table_count * rules.longest_match();
}

/// Cycles through the tables one deal at a time, so an unfinished tournament is evenly spread. If a
/// table's number of matches is not a multiple of its seats, its last deal is shorter.
class Schedule {
 public:
  /// Throws InputError if there are too few bots for a table, or too many tables or matches.
  explicit Schedule(const TournamentPlan& plan);

  std::uint64_t size() const { return table_count() * matches_per_table_; }
  std::uint64_t table_count() const { return table_count_; }
  std::uint64_t deal_count() const {
    return table_count() * ((matches_per_table_ + seats_ - 1) / seats_);
  }
  /// Whether this match is played here, and not by another shard.
  bool plays(std::uint64_t number) const { return !shard_ || shard_->has(locate(number).deal); }
  /// All of them, or the shard's.
  std::uint64_t matches_to_play() const;
  /// In ascending order.
  boost::container::static_vector<BotId, max_players> table(std::uint64_t table) const;

  /// Writes into `fixture`, to reuse its memory. In an open field, the seating is left empty.
  void look_up(std::uint64_t number, Fixture& fixture) const;

  OpeningSeed opening_seed(const Fixture& fixture) const;
  std::uint64_t seat_seed(const Fixture& fixture, Seat seat) const;

 private:
  struct PlaceInDeal {
    std::uint64_t deal;
    std::uint64_t table;
    std::ptrdiff_t rotation;
  };

  void list_tables(Format format);
  PlaceInDeal locate(std::uint64_t number) const;

  std::size_t bots_;
  std::size_t seats_;
  std::uint64_t matches_per_table_;
  std::uint64_t seed_;
  Rules rules_;
  bool distinct_openings_;
  std::optional<Shard> shard_;
  std::uint64_t table_count_ = 0;
  std::uint64_t open_deal_size_ = 0;  // 0 unless the field is open
  std::vector<BotId> tables_;  // concatenated; empty for a two-seat round robin, which is computed
};

}  // namespace ghost
