// Who plays whom in each match, worked out from the match's number.
#pragma once

#include <cstdint>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "common/plan/match_seeds.hpp"

namespace ghost {

inline constexpr std::uint64_t max_table_seats = 4'000'000;  // over all listed tables
inline constexpr std::uint64_t max_matches = 1'000'000'000;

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

  /// Writes into `fixture`, to reuse its memory.
  void look_up(std::uint64_t number, Fixture& fixture) const;

  const MatchSeeds& seeds() const { return seeds_; }

  /// The matches from this one on are those of the tables' last deals, if those are short.
  std::uint64_t first_of_short_deals() const {
    return matches_per_table_ / seats_ * seats_ * table_count_;
  }
  /// The number that a match has in the same tournament with more matches at each table.
  std::uint64_t number_in(const Schedule& longer, std::uint64_t number) const;

 private:
  struct PlaceInDeal {
    std::uint64_t deal;
    std::uint64_t table;
    std::ptrdiff_t rotation;
  };

  void list_tables(Format format, std::size_t bots);
  void add_baseline_tables();
  PlaceInDeal locate(std::uint64_t number) const;

  std::size_t bots_;
  std::size_t seats_;
  std::uint64_t matches_per_table_;
  MatchSeeds seeds_;
  bool is_paired_;
  std::optional<Shard> shard_;
  std::uint64_t table_count_ = 0;
  std::vector<BotId> tables_;  // concatenated; empty for a two-seat round robin, which is computed
};

/// None if the field is open. Throws as the constructor does.
std::optional<Schedule> schedule_of(const TournamentPlan& plan);

}  // namespace ghost
