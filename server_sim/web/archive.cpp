#include "server_sim/web/archive.hpp"

#include <algorithm>

#include "common/store/database.hpp"

namespace ghost::sim {
namespace {

std::size_t slots_for(const Rules& rules) {
  constexpr std::size_t bytes_per_round = 64;
  const int longest = rules.players * rules.lives - 1;
  const int rounds = rules.rounds > 0 ? std::min(rules.rounds, longest) : longest;
  return std::min(MatchArchive::max_matches_kept,
                  MatchArchive::max_bytes_kept / bytes_per_round / rounds);
}

}  // namespace

MatchArchive::MatchArchive(const TournamentPlan& plan, std::string database_path)
    : rules_{plan.rules},
      schedule_{plan},
      database_path_{std::move(database_path)},
      slots_(slots_for(plan.rules)) {}

void MatchArchive::add(const MatchRecord& match) {
  const std::scoped_lock lock{mutex_};
  Slot& slot = slots_[match.fixture.number % slots_.size()];
  slot.number = match.fixture.number;
  slot.bytes.clear();
  encode_match(match, rules_, slot.bytes);
  latest_ = slot.number;
}

std::optional<MatchRecord> MatchArchive::find(std::uint64_t number,
                                              const TournamentPlan& plan) const {
  if (number >= schedule_.size()) return std::nullopt;
  MatchRecord match;
  schedule_.look_up(number, match.fixture);
  std::unique_lock lock{mutex_};
  const Slot slot = slots_[number % slots_.size()];
  lock.unlock();
  if (slot.number == number && decode_match(slot.bytes, plan, match)) return match;
  if (database_path_.empty()) return std::nullopt;
  // Opened only for this lookup, as an open reader blocks merging of the write-ahead log.
  Database database{database_path_, Sqlite::Access::read};
  database.freeze();
  std::optional<MatchRecord> stored = database.match(number);
  const bool has_newer_entrant =
      stored && index(std::ranges::max(stored->fixture.seating)) >= plan.entrants.size();
  return has_newer_entrant ? std::nullopt : stored;
}

std::optional<std::uint64_t> MatchArchive::latest() const {
  const std::scoped_lock lock{mutex_};
  return latest_;
}

}  // namespace ghost::sim
