// The stored shards of one tournament: which there are, and how far each has got.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/cli/log.hpp"
#include "common/plan/plan.hpp"

namespace ghost::sim {

struct StoredShard {
  std::string path;
  Shard shard;
  std::uint64_t matches = 0;
  std::uint64_t planned_matches = 0;
  std::uint64_t jobs = 0;  // over all bots
  std::uint64_t planned_jobs = 0;
  std::vector<std::string> given_up{};  // the bots that forfeited the rest of it

  bool is_finished() const { return matches == planned_matches && jobs == planned_jobs; }
};

class ShardSet {
 public:
  /// Reads the files one at a time, and changes none. Of the copies of one shard, it keeps the
  /// first that has the most results, but one with no given-up bot before any other. Throws
  /// InputError if a file is damaged or is no shard, if settings differ, or if no file holds a
  /// tournament.
  ShardSet(std::span<const std::string> paths, const cli::Log& log);

  /// Of the whole tournament.
  const TournamentPlan& plan() const { return plan_; }
  /// How many shards the tournament has.
  std::uint64_t count() const { return count_; }
  /// By number. Never empty.
  const std::map<std::uint64_t, StoredShard>& found() const { return found_; }
  std::vector<Shard> missing() const;
  std::vector<StoredShard> unfinished() const;
  /// Those in which a bot was given up.
  std::vector<StoredShard> broken() const;

 private:
  void require_same_tournament(const StoredShard& stored, TournamentPlan plan);
  void keep_fullest(StoredShard stored, const cli::Log& log);

  TournamentPlan plan_;
  std::uint64_t count_ = 0;
  std::map<std::uint64_t, StoredShard> found_;
};

}  // namespace ghost::sim
