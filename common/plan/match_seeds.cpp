#include "common/plan/match_seeds.hpp"

namespace ghost {

std::uint64_t MatchSeeds::seating(std::uint64_t deal) const {
  return derive_seed(seed_, SeedUse::seating, deal);
}

OpeningSeed MatchSeeds::opening(const Fixture& fixture) const {
  if (!distinct_openings_) return derive_seed(seed_, SeedUse::opening, label_of(fixture.deal));
  return {derive_seed(seed_, SeedUse::opening_order, shares_deals_ ? 0 : fixture.table),
          first_opening_position(rules_, fixture.deal, table_count_)};
}

std::uint64_t MatchSeeds::seat(const Fixture& fixture, Seat seat) const {
  // A shared seed stays with its seat for the whole deal. If it followed the match, a bot's luck
  // would depend on its order of entry, and be the same at all its tables.
  const std::uint64_t label = shares_deals_ ? label_of(fixture.deal) : fixture.number;
  return derive_seed(seed_, SeedUse::seat, label * max_players + index(seat));
}

}  // namespace ghost
