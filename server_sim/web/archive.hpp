// Finds a running tournament's finished matches: the latest in memory, the rest in its database.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/store/records.hpp"

namespace ghost::sim {

/// For any thread.
class MatchArchive {
 public:
  /// Memory holds the matches with the highest numbers: at most this many, in about this much.
  static constexpr std::size_t max_matches_kept = 50'000;
  static constexpr std::size_t max_bytes_kept = std::size_t{16} << 20;

  /// `database_path` is empty if results are not stored.
  MatchArchive(const TournamentPlan& plan, std::string database_path);

  void add(const MatchRecord& match);

  /// Finds only matches among the entrants of `plan`.
  std::optional<MatchRecord> find(std::uint64_t number, const TournamentPlan& plan) const;
  /// The number of the match that was added last.
  std::optional<std::uint64_t> latest() const;

 private:
  struct Slot {
    std::uint64_t number = 0;
    std::string bytes;
  };

  Rules rules_;
  Schedule schedule_;
  std::string database_path_;
  mutable std::mutex mutex_;
  std::vector<Slot> slots_;  // a ring buffer, indexed by match number
  std::optional<std::uint64_t> latest_;
};

}  // namespace ghost::sim
