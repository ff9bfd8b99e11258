// The random choices of each match, which follow from the plan's seed.
#pragma once

#include <vector>

#include "common/plan/plan.hpp"
#include "engine/rules/opening_seed.hpp"

namespace ghost {

/// A *table* is a combination of bots. A *deal* is one match at a table for each of its seats, all
/// with the same openings, the bots moving on by one seat each time.
struct Fixture {
  std::uint64_t number = 0;  // from 0
  std::uint64_t table = 0;
  std::uint64_t deal = 0;      // counted over all tables
  std::vector<BotId> seating;  // by seat
  bool is_rated = true;        // a visitor's match on a ladder is not, nor is it stored or shown
};

/// With distinct openings, where a deal starts in its table's shuffled openings. Each deal reserves
/// enough for the longest match, so that its openings do not depend on how other deals went.
inline std::uint64_t first_opening_position(const Rules& rules, std::uint64_t deal,
                                            std::uint64_t table_count) {
  return deal / table_count * rules.longest_match();
}

class MatchSeeds {
 public:
  /// The tables take turns to play a deal. A ladder's deals are all counted as one table's.
  explicit MatchSeeds(const TournamentPlan& plan, std::uint64_t table_count = 1)
      : seed_{plan.seed},
        rules_{plan.rules},
        table_count_{table_count},
        distinct_openings_{plan.distinct_openings},
        shares_deals_{plan.shared_deals && table_count > 1} {}

  /// It is never shared, or a bot would have the same luck with its neighbours at all its tables.
  std::uint64_t seating(std::uint64_t deal) const;
  OpeningSeed opening(const Fixture& fixture) const;
  std::uint64_t seat(const Fixture& fixture, Seat seat) const;

 private:
  /// Deals with the same label have the same seeds.
  std::uint64_t label_of(std::uint64_t deal) const {
    return shares_deals_ ? deal / table_count_ : deal;
  }

  std::uint64_t seed_;
  Rules rules_;
  std::uint64_t table_count_;
  bool distinct_openings_;
  bool shares_deals_;
};

}  // namespace ghost
