#include "common/plan/schedule.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "engine/random.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {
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

/// Whether every table starts within `max_table_seats`.
bool tables_fit(Format format, std::size_t bots, std::size_t seats) {
  const std::size_t free_seats = format == Format::gauntlet ? seats - 1 : seats;
  // The binomial coefficient, by steps that only grow, so that it cannot overflow unnoticed.
  std::uint64_t tables = 1;
  for (std::size_t step = 1; step <= free_seats; ++step) {
    tables = tables * (bots - seats + step) / step;
    if ((tables - 1) * seats >= max_table_seats) return false;
  }
  return true;
}

/// Advises only changes that would be enough.
InputError too_many_tables(Format format, std::size_t bots, std::size_t seats) {
  std::size_t most_bots = seats;
  while (tables_fit(format, most_bots + 1, seats)) ++most_bots;
  std::size_t fewer_seats = seats - 1;
  while (fewer_seats > 2 && !tables_fit(format, bots, fewer_seats)) --fewer_seats;
  std::string advice = fmt::format("use at most {} bots", most_bots);
  if (fewer_seats >= 2) advice += fmt::format(", or --players {}", fewer_seats);
  if (tables_fit(Format::gauntlet, bots, seats)) advice += ", or --format gauntlet";
  return InputError{fmt::format(
      "the tables of a {} of {} bots at {} seats have more than the limit of {} seats in all; {}",
      format == Format::gauntlet ? "gauntlet" : "round robin", bots, seats, max_table_seats,
      advice)};
}

}  // namespace

Schedule::Schedule(const TournamentPlan& plan)
    : bots_{plan.entrants.size()},
      seats_(plan.rules.players),
      matches_per_table_{plan.matches_per_table},
      seeds_{plan},
      is_paired_{plan.format == Format::paired},
      shard_{plan.shard} {
  const std::size_t bots = is_paired_ ? bots_ / 2 : bots_;
  if (bots < seats_) {
    throw InputError{fmt::format("a table has {} seats, but there {}; add bots or lower --players",
                                 seats_,
                                 bots == 1 ? "is 1 bot" : fmt::format("are {} bots", bots))};
  }
  if (seats_ == 2 && plan.format == Format::round_robin) {
    table_count_ = bots_ * (bots_ - 1) / 2;
  } else if (is_paired_) {
    list_tables(Format::gauntlet, bots);
    add_baseline_tables();
  } else {
    list_tables(plan.format, bots);
  }
  seeds_ = MatchSeeds{plan, table_count_};
  if (matches_per_table_ > max_matches / table_count_) {
    throw InputError{
        fmt::format("that is more than the limit of {} matches; lower --matches", max_matches)};
  }
}

void Schedule::list_tables(Format format, std::size_t bots) {
  if (!tables_fit(format, bots, seats_)) throw too_many_tables(format, bots, seats_);
  std::vector<std::size_t> chosen(seats_);
  std::iota(chosen.begin(), chosen.end(), 0);
  do {
    for (const std::size_t bot : chosen) tables_.push_back(static_cast<BotId>(bot));
    ++table_count_;
  } while (next_combination(chosen, bots) && (format != Format::gauntlet || chosen[0] == 0));
}

void Schedule::add_baseline_tables() {
  for (std::size_t seat = 0; seat < table_count_ * seats_; ++seat) {
    tables_.push_back(static_cast<BotId>(index(tables_[seat]) + bots_ / 2));
  }
  table_count_ *= 2;
}

boost::container::static_vector<BotId, max_players> Schedule::table(std::uint64_t table) const {
  if (!tables_.empty()) return {&tables_[table * seats_], &tables_[table * seats_] + seats_};
  // With the bots in a ring, each meets its next neighbour, then each its second, and so on. So
  // even with thousands of bots, all are soon playing.
  const std::uint64_t one = table % bots_;
  const std::uint64_t other = (one + 1 + table / bots_) % bots_;
  return {static_cast<BotId>(std::min(one, other)), static_cast<BotId>(std::max(one, other))};
}

std::uint64_t Schedule::matches_to_play() const {
  const Shard shard = shard_.value_or(Shard{});
  const std::uint64_t full_deals = shard.share_of(matches_per_table_ / seats_ * table_count());
  const std::uint64_t short_deals = shard.share_of(deal_count()) - full_deals;
  return full_deals * seats_ + short_deals * (matches_per_table_ % seats_);
}

Schedule::PlaceInDeal Schedule::locate(std::uint64_t number) const {
  const std::uint64_t pass = number / (table_count() * seats_);
  const std::uint64_t within_pass = number % (table_count() * seats_);
  const std::uint64_t deal_size = std::min(seats_, matches_per_table_ - pass * seats_);
  const std::uint64_t table = within_pass / deal_size;
  return {pass * table_count() + table, table,
          static_cast<std::ptrdiff_t>(within_pass % deal_size)};
}

void Schedule::look_up(std::uint64_t number, Fixture& fixture) const {
  const PlaceInDeal place = locate(number);
  fixture.number = number;
  fixture.table = place.table;
  fixture.deal = place.deal;

  const auto bots = table(fixture.table);
  fixture.seating.assign(bots.begin(), bots.end());
  // With more than two seats it matters who sits behind whom. A baseline sits as its bot does.
  const bool is_baselines = is_paired_ && fixture.table >= table_count_ / 2;
  if (seats_ > 2)
    Random{seeds_.seating(fixture.deal - (is_baselines ? table_count_ / 2 : 0))}.shuffle(
        fixture.seating);
  std::ranges::rotate(fixture.seating, fixture.seating.begin() + place.rotation);
}

std::uint64_t Schedule::number_in(const Schedule& longer, std::uint64_t number) const {
  const auto [deal, table, rotation] = locate(number);
  const std::uint64_t pass = deal / table_count_;
  const std::uint64_t deal_size = std::min(seats_, longer.matches_per_table_ - pass * seats_);
  return pass * table_count_ * seats_ + table * deal_size + rotation;
}

std::optional<Schedule> schedule_of(const TournamentPlan& plan) {
  return plan.has_open_field() ? std::nullopt : std::optional{Schedule{plan}};
}

}  // namespace ghost
