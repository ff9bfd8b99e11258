#include "server_sim/merge/shard_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/store/database.hpp"
#include "common/store/settings.hpp"
#include "engine/text/input_error.hpp"

namespace ghost::sim {
namespace {

StoredShard read_progress(const Database& database) {
  const TournamentPlan& plan = database.plan();
  if (!plan.shard) {
    throw InputError{database.path(), "is not a shard; give only files from 'run --shard K/N'"};
  }
  StoredShard stored{.path = database.path(),
                     .shard = *plan.shard,
                     .planned_matches = Schedule{plan}.matches_to_play(),
                     .planned_jobs = plan.jobs_to_play()};
  database.for_each_match([&](const MatchRecord&) { ++stored.matches; });
  database.for_each_job([&](const CipherRecord&) { ++stored.jobs; });
  database.for_each_incident([&](const Incident& incident) {
    if (incident.kind == Incident::Kind::given_up) stored.given_up.push_back(incident.name);
  });
  return stored;
}

}  // namespace

ShardSet::ShardSet(std::span<const std::string> paths, const cli::Log& log) {
  for (const std::string& path : paths) {
    const Database database{path, Sqlite::Access::read};
    if (database.is_blank()) {
      log.warning("{} holds no tournament yet, and is left out", path);
      continue;
    }
    StoredShard stored = read_progress(database);
    require_same_tournament(stored, database.plan());
    keep_fullest(std::move(stored), log);
  }
  if (found_.empty()) throw InputError{"none of these files holds a shard yet"};
}

void ShardSet::require_same_tournament(const StoredShard& stored, TournamentPlan plan) {
  plan.shard.reset();
  if (found_.empty()) {
    plan_ = std::move(plan);
    count_ = stored.shard.count;
    return;
  }
  constexpr std::string_view wording = "{} is {} here and {} there";
  std::vector<std::string> phrases = differences(plan, plan_, wording);
  if (stored.shard.count != count_) {
    phrases.push_back(fmt::format(wording, "the number of shards", stored.shard.count, count_));
  }
  if (phrases.empty()) return;
  throw InputError{stored.path,
                   fmt::format("has other settings than {}: {}; give the shards of one tournament",
                               found_.begin()->second.path, fmt::join(phrases, ", "))};
}

void ShardSet::keep_fullest(StoredShard stored, const cli::Log& log) {
  const auto [place, is_new] = found_.try_emplace(stored.shard.number, stored);
  if (is_new) return;
  StoredShard& kept = place->second;
  const auto worth = [](const StoredShard& copy) {
    return std::pair{copy.given_up.empty(), copy.matches + copy.jobs};
  };
  if (worth(stored) > worth(kept)) std::swap(stored, kept);
  log.warning("shard {} is repeated, and counts once: {} is used, and {} is left out",
              kept.shard.text(), kept.path, stored.path);
}

std::vector<Shard> ShardSet::missing() const {
  std::vector<Shard> shards;
  for (std::uint64_t number = 1; number <= count_; ++number) {
    if (!found_.contains(number)) shards.push_back({number, count_});
  }
  return shards;
}

std::vector<StoredShard> ShardSet::unfinished() const {
  std::vector<StoredShard> shards;
  for (const auto& [number, stored] : found_) {
    if (!stored.is_finished()) shards.push_back(stored);
  }
  return shards;
}

std::vector<StoredShard> ShardSet::broken() const {
  std::vector<StoredShard> shards;
  for (const auto& [number, stored] : found_) {
    if (!stored.given_up.empty()) shards.push_back(stored);
  }
  return shards;
}

}  // namespace ghost::sim
