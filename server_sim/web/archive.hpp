// Finds a running tournament's finished matches: the latest in memory, the rest in its database.
#pragma once

#include <algorithm>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/store/records.hpp"

namespace ghost::sim {

/// The match numbers from `first` up to, but not including, `end`.
struct MatchRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - first; }
  bool contains(std::uint64_t number) const { return number >= first && number < end; }
  /// The highest `count` of them.
  MatchRange last(std::uint64_t count) const { return {end - std::min(count, size()), end}; }
};

/// For any thread. It finds only matches among the entrants of the `plan` that it is asked with.
class MatchArchive {
 public:
  /// Memory holds the matches with the highest numbers: at most this many, in about this much.
  static constexpr std::size_t max_matches_kept = 50'000;
  static constexpr std::size_t max_bytes_kept = std::size_t{16} << 20;
  /// Beyond this many, only the database has what bots sent when they forfeited.
  static constexpr std::size_t max_rejected_kept = 10'000;

  /// `database_path` is empty if results are not stored.
  MatchArchive(const TournamentPlan& plan, std::string database_path);

  void add(const MatchRecord& match);

  std::optional<MatchRecord> find(std::uint64_t number, const TournamentPlan& plan) const;
  /// Visits each once, in any order.
  void for_each(MatchRange numbers, const TournamentPlan& plan,
                const std::function<void(const MatchRecord&)>& visit) const;
  /// Spans the matches that can be found.
  MatchRange kept() const;
  /// The number of the match that was added last.
  std::optional<std::uint64_t> latest() const;
  bool predates_rejected_replies(std::uint64_t number) const;

 private:
  struct Slot {
    std::uint64_t number = 0;
    std::string bytes;
    std::vector<RejectedReply> rejected;
    bool lacks_rejected = false;
  };

  Slot copy_of_slot(std::uint64_t number) const;
  bool decode(const Slot& slot, const TournamentPlan& plan, MatchRecord& match) const;

  Rules rules_;
  std::optional<Schedule> schedule_;
  std::string database_path_;
  mutable std::mutex mutex_;
  std::vector<Slot> slots_;  // a ring buffer, indexed by match number
  std::size_t rejected_kept_ = 0;
  std::uint64_t end_ = 0;  // of the numbers that were added
  std::optional<std::uint64_t> latest_;
};

}  // namespace ghost::sim
