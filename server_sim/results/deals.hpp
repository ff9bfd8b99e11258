// Groups matches into deals, which are the samples for ratings, and detects repeated matches.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/plan/schedule.hpp"
#include "server_sim/stats/plackett_luce.hpp"

namespace ghost::sim {

/// One way for a deal to end, and how often it did.
struct DealResult {
  std::uint64_t key = 0;         // a hash of who took which places
  std::vector<Finish> finishes;  // one for each seat, match after match
  std::uint64_t matches = 0;
  /// Of those, the ones that no deal with a lower number has.
  std::uint64_t new_matches = 0;
};

class Deals {
 public:
  Deals(const TournamentPlan& plan, std::uint64_t table_count);

  /// Equal matches have equal fingerprints.
  void add(std::uint64_t deal, std::uint64_t fingerprint, std::span<const Finish> finishes);
  void merge(const Deals& other);
  /// Copies the results of `other` but not its matches, so no match may be added afterwards.
  void copy_results(const Deals& other) {
    results_ = other.results_;
    distinct_ = other.distinct_;
  }

  std::uint64_t distinct_matches() const { return distinct_; }
  /// The results of the finished deals, in no particular order.
  const std::vector<DealResult>& results() const { return results_; }

 private:
  static constexpr std::uint32_t no_deal = UINT32_MAX;
  static_assert(max_matches < no_deal);

  /// A distinct match, with the lowest finished deal that has it.
  struct SeenMatch {
    std::uint64_t fingerprint = 0;  // 0 marks a free slot
    std::uint32_t deal = no_deal;
    std::uint32_t result = 0;
  };

  struct OpenDeal {
    std::uint64_t number = 0;
    std::vector<std::uint64_t> fingerprints;
    std::vector<Finish> finishes;
  };

  void switch_to_deal(std::uint64_t deal);
  void close_current();
  std::uint32_t find_result(std::uint64_t key, const std::vector<Finish>& finishes);
  SeenMatch& slot_for(std::uint64_t fingerprint);
  void record_seen(SeenMatch seen);

  std::uint64_t seats_;
  std::uint64_t full_deals_;  // over all tables; the short ones come after them
  std::uint64_t short_deal_size_;
  OpenDeal current_;  // matches mostly come deal by deal, and then this is the only open one
  std::unordered_map<std::uint64_t, OpenDeal> open_;
  std::vector<DealResult> results_;
  std::unordered_map<std::uint64_t, std::uint32_t> result_by_key_;
  std::vector<SeenMatch> seen_{16};  // a hash table with linear probing
  std::uint64_t distinct_ = 0;
};

}  // namespace ghost::sim
