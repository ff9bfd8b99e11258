// Adds up the matches pair by pair, in memory that does not grow with their number.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "server_sim/stats/distinct_matches.hpp"
#include "server_sim/stats/pair_score.hpp"

namespace ghost::sim {

struct Finish {
  BotId bot{};
  int place = 0;

  void transfer(auto& archive) { archive(bot, place); }
};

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
  HeadToHead reversed() const { return {behind, level, ahead}; }
  HeadToHead& operator+=(const HeadToHead& other);
  void transfer(auto& archive) { archive(ahead, level, behind); }
};

/// The order of the matches makes no difference. A deal is one sample, so its matches wait for each
/// other; but all that it reports includes those that are waiting.
class PairTable {
 public:
  /// It tells this many distinct matches apart in all, and for each pair. More are estimated.
  struct Capacity {
    std::size_t in_all;
    std::size_t per_pair;
  };

  PairTable(int seats, int deal_size, Capacity capacity)
      : seats_(seats), deal_size_(deal_size), capacity_{capacity}, matches_{capacity.in_all} {}

  /// Equal matches have equal fingerprints.
  void add(std::uint64_t deal, std::uint64_t fingerprint, std::span<const Finish> finishes);
  void merge(const PairTable& other);
  /// A copy that is quick to make, and to which nothing may be added.
  PairTable snapshot() const;

  /// The number of pairs that have finished a deal.
  std::size_t size() const { return pairs_.size(); }
  std::uint64_t distinct_matches() const { return matches_.distinct(); }
  /// The share of two bots' finished deals that were no repeats; 1 if there are none.
  double novelty(BotId bot, BotId opponent) const;
  /// How each bot of `rows` did against each of `columns`.
  std::vector<std::vector<HeadToHead>> cross_table(std::span<const BotId> rows,
                                                   std::span<const BotId> columns) const;
  std::vector<PairScore> scores() const;

  void transfer(auto& archive) { archive(pairs_, open_, matches_, period_bits_); }

 private:
  using Bots = std::pair<BotId, BotId>;  // the lower id first

  struct Pair {
    HeadToHead places;
    std::vector<PeriodScore> periods;  // in ascending order
    DistinctMatches matches;

    void transfer(auto& archive) { archive(places, periods, matches); }
  };

  struct OpenDeal {
    std::vector<std::uint64_t> fingerprints;
    std::vector<Finish> finishes;  // match after match, each in the order of the bots' ids

    void transfer(auto& archive) { archive(fingerprints, finishes); }
  };

  void add_to_deal(std::uint64_t deal, std::uint64_t fingerprint, std::span<const Finish> finishes);
  void close(std::uint64_t number, const OpenDeal& deal);
  void for_each_pair(const OpenDeal& deal, const auto& visit) const;
  void lengthen_periods(int bits);
  Pair& pair_of(Bots bots);

  std::size_t seats_;
  std::size_t deal_size_;
  Capacity capacity_;
  std::map<Bots, Pair> pairs_;
  std::map<std::uint64_t, OpenDeal> open_;
  OpenDeal spare_;  // the memory of the last one that was closed
  DistinctMatches matches_;
  int period_bits_ = 0;  // a period has two to this power of deals
};

}  // namespace ghost::sim
