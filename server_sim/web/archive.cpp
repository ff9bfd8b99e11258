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

/// Each lookup opens it again, as an open reader blocks merging of the write-ahead log.
Database open_to_read(const std::string& path) {
  return {path, Sqlite::Access::read};
}

}  // namespace

MatchArchive::MatchArchive(const TournamentPlan& plan, std::string database_path)
    : rules_{plan.rules},
      schedule_{schedule_of(plan)},
      database_path_{std::move(database_path)},
      slots_(slots_for(plan.rules)) {}

void MatchArchive::add(const MatchRecord& match) {
  const std::scoped_lock lock{mutex_};
  Slot& slot = slots_[match.fixture.number % slots_.size()];
  slot.number = match.fixture.number;
  slot.bytes.clear();
  encode_match(match, rules_, slot.bytes);
  rejected_kept_ -= slot.rejected.size();
  slot.lacks_rejected = rejected_kept_ + match.rejected.size() > max_rejected_kept;
  slot.rejected = slot.lacks_rejected ? std::vector<RejectedReply>{} : std::vector{match.rejected};
  rejected_kept_ += slot.rejected.size();
  latest_ = slot.number;
  end_ = std::max(end_, slot.number + 1);
}

std::optional<MatchRecord> MatchArchive::find(std::uint64_t number,
                                              const TournamentPlan& plan) const {
  if (number >= max_matches) return std::nullopt;
  const Slot slot = copy_of_slot(number);
  if (MatchRecord match; slot.number == number && !slot.lacks_rejected && decode(slot, plan, match))
    return match;
  std::optional<MatchRecord> found;
  for_each({number, number + 1}, plan, [&](const MatchRecord& match) { found = match; });
  return found;
}

void MatchArchive::for_each(MatchRange numbers, const TournamentPlan& plan,
                            const std::function<void(const MatchRecord&)>& visit) const {
  if (numbers.size() == 0) return;
  std::vector<bool> is_stored(numbers.size());
  std::optional<Database> stored;
  if (!database_path_.empty()) stored.emplace(database_path_, Sqlite::Access::read);
  // The write-ahead log grows for as long as one reading lasts, so each is short.
  constexpr std::uint64_t matches_at_once = 2000;
  for (MatchRange part{numbers.first, numbers.first}; stored && part.end < numbers.end;) {
    part = {part.end, std::min(part.end + matches_at_once, numbers.end)};
    Database& database = *stored;
    database.freeze();
    database.read_matches(part.first, part.end - 1, [&](const MatchRecord& match) {
      is_stored[match.fixture.number - numbers.first] = true;
      if (index(std::ranges::max(match.fixture.seating)) < plan.entrants.size()) visit(match);
    });
    database.thaw();
  }
  MatchRecord match;
  for (std::uint64_t at = numbers.last(slots_.size()).first; at < numbers.end; ++at) {
    const Slot slot = copy_of_slot(at);
    if (!numbers.contains(slot.number) || is_stored[slot.number - numbers.first]) continue;
    if (decode(slot, plan, match)) visit(match);
  }
}

bool MatchArchive::decode(const Slot& slot, const TournamentPlan& plan, MatchRecord& match) const {
  if (slot.bytes.empty()) return false;
  match.rejected = slot.rejected;
  return decode_match(slot.number, slot.bytes, plan, schedule_, match);
}

MatchArchive::Slot MatchArchive::copy_of_slot(std::uint64_t number) const {
  const std::scoped_lock lock{mutex_};
  return slots_[number % slots_.size()];
}

MatchRange MatchArchive::kept() const {
  std::unique_lock lock{mutex_};
  const MatchRange added{0, end_};
  lock.unlock();
  if (database_path_.empty()) return added.last(slots_.size());
  return {0, std::max(added.end, open_to_read(database_path_).match_end())};
}

bool MatchArchive::predates_rejected_replies(std::uint64_t number) const {
  return !database_path_.empty() && open_to_read(database_path_).predates_rejected_replies(number);
}

std::optional<std::uint64_t> MatchArchive::latest() const {
  const std::scoped_lock lock{mutex_};
  return latest_;
}

}  // namespace ghost::sim
