// Adds up an open field's deals pair by pair, in memory that does not grow with their number.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "server_sim/stats/anchored_fit.hpp"
#include "server_sim/stats/plackett_luce.hpp"
#include "server_sim/stats/repeat_sampler.hpp"

namespace ghost::sim {

/// How often one bot finished ahead of another, level with it and behind it.
struct HeadToHead {
  std::uint64_t ahead = 0;
  std::uint64_t level = 0;
  std::uint64_t behind = 0;

  /// The counter for a match with those places.
  std::uint64_t& of(int place, int other_place) {
    if (place == other_place) return level;
    return place < other_place ? ahead : behind;
  }
  std::uint64_t count() const { return ahead + level + behind; }
  /// Two for each match ahead, and one for each level.
  std::uint64_t points() const { return 2 * ahead + level; }
  HeadToHead reversed() const { return {behind, level, ahead}; }
};

/// Calls `visit(first, second, record)` for each two bots of a deal, the lower id first.
/// `finishes` has one for each seat, match after match.
void for_each_pair(std::span<const Finish> finishes, std::size_t seats,
                   const std::function<void(BotId, BotId, const HeadToHead&)>& visit);

/// A deal counts once its last match is in. The order of the matches makes no difference.
class PairTable {
 public:
  explicit PairTable(const TournamentPlan& plan)
      : seats_(plan.rules.players), deal_size_(plan.deal_size()) {}

  /// Equal matches have equal fingerprints.
  void add(std::uint64_t deal, std::uint64_t fingerprint, std::span<const Finish> finishes);
  /// For deals that will never be finished.
  void drop_open_deals() { open_.clear(); }

  /// The number of pairs that have met.
  std::size_t size() const { return pairs_.size(); }
  /// An estimate above a few thousand.
  std::uint64_t distinct_matches() const { return matches_.distinct(); }
  HeadToHead between(BotId bot, BotId opponent) const;
  /// The share of two bots' deals that were no repeats; 1 if they have not met.
  double novelty(BotId bot, BotId opponent) const;
  std::vector<PairScore> scores() const;

  void transfer(auto& archive) { archive(pairs_, open_, matches_); }

 private:
  struct Pair {
    HeadToHead record;                 // of the bot with the lower id
    std::uint64_t squared_points = 0;  // deal by deal
    RepeatSampler<16> deals;

    void transfer(auto& archive) {
      archive(record.ahead, record.level, record.behind, squared_points, deals);
    }
  };

  struct OpenDeal {
    std::uint64_t fingerprint = 0;
    std::vector<Finish> finishes;

    void transfer(auto& archive) { archive(fingerprint, finishes); }
  };

  const Pair* find(BotId bot, BotId opponent) const;

  std::size_t seats_;
  std::size_t deal_size_;
  std::map<std::pair<BotId, BotId>, Pair> pairs_;
  std::map<std::uint64_t, OpenDeal> open_;
  RepeatSampler<4096> matches_;
};

}  // namespace ghost::sim
