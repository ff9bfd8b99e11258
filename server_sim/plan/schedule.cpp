#include "server_sim/plan/schedule.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "engine/random.hpp"
#include "engine/text/input_error.hpp"

namespace ghost::sim {
namespace {

/// Steps to the next ascending choice among `count` things. Returns false after the last.
bool next_combination(std::vector<std::size_t>& chosen, std::size_t count) {
  for (std::size_t slot = chosen.size(); slot-- > 0;) {
    if (chosen[slot] + chosen.size() - slot == count) continue;
    std::iota(chosen.begin() + static_cast<std::ptrdiff_t>(slot), chosen.end(), chosen[slot] + 1);
    return true;
  }
  return false;
}

}  // namespace

Schedule::Schedule(const TournamentPlan& plan)
    : bots_{plan.entrants.size()},
      seats_(plan.rules.players),
      matches_per_table_{plan.matches_per_table},
      seed_{plan.seed} {
  if (bots_ < seats_) {
    throw InputError{fmt::format("a table has {} seats, but there {}; add bots or lower --players",
                                 seats_,
                                 bots_ == 1 ? "is 1 bot" : fmt::format("are {} bots", bots_))};
  }
  if (seats_ == 2 && plan.format == Format::round_robin) {
    table_count_ = bots_ * (bots_ - 1) / 2;
  } else {
    list_tables(plan.format);
  }
  if (matches_per_table_ > max_matches / table_count_) {
    throw InputError{
        fmt::format("that is more than the limit of {} matches; lower --matches", max_matches)};
  }
}

void Schedule::list_tables(Format format) {
  std::vector<std::size_t> chosen(seats_);
  std::iota(chosen.begin(), chosen.end(), 0);
  do {
    if (tables_.size() >= max_table_seats) {
      throw InputError{
          fmt::format("the tables have more than the limit of {} seats in all; use "
                      "fewer bots or --format gauntlet",
                      max_table_seats)};
    }
    for (const std::size_t bot : chosen) tables_.push_back(static_cast<BotId>(bot));
    ++table_count_;
  } while (next_combination(chosen, bots_) && (format != Format::gauntlet || chosen[0] == 0));
}

boost::container::static_vector<BotId, max_players> Schedule::table(std::uint64_t table) const {
  if (!tables_.empty()) return {&tables_[table * seats_], &tables_[table * seats_] + seats_};
  // With the bots in a ring, each meets its next neighbour, then each its second, and so on. So
  // even with thousands of bots, all are soon playing.
  const std::uint64_t one = table % bots_;
  const std::uint64_t other = (one + 1 + table / bots_) % bots_;
  return {static_cast<BotId>(std::min(one, other)), static_cast<BotId>(std::max(one, other))};
}

void Schedule::look_up(std::uint64_t number, Fixture& fixture) const {
  const std::uint64_t pass = number / (table_count() * seats_);
  const std::uint64_t within_pass = number % (table_count() * seats_);
  const std::uint64_t deal_size = std::min(seats_, matches_per_table_ - pass * seats_);
  fixture.number = number;
  fixture.table = within_pass / deal_size;
  fixture.deal = pass * table_count() + fixture.table;

  const auto bots = table(fixture.table);
  fixture.seating.assign(bots.begin(), bots.end());
  // With more than two seats it matters who sits behind whom.
  if (seats_ > 2)
    Random{derive_seed(seed_, SeedUse::seating, fixture.deal)}.shuffle(fixture.seating);
  const auto rotation = static_cast<std::ptrdiff_t>(within_pass % deal_size);
  std::ranges::rotate(fixture.seating, fixture.seating.begin() + rotation);
}

std::uint64_t Schedule::opening_seed(const Fixture& fixture) const {
  return derive_seed(seed_, SeedUse::opening, fixture.deal);
}

std::uint64_t Schedule::seat_seed(const Fixture& fixture, Seat seat) const {
  return derive_seed(seed_, SeedUse::seat, fixture.number * max_players + index(seat));
}

}  // namespace ghost::sim
