// Tells new matches from repeats, in bounded memory and whatever their order.
#pragma once

#include <cstdint>
#include <vector>

#include "server_sim/stats/deal_scores.hpp"

namespace ghost::sim {

/// It is exact up to its capacity. Whenever that is passed, it keeps a random half of the matches.
class DistinctMatches {
 public:
  explicit DistinctMatches(std::size_t capacity = 0) : capacity_{capacity} {}

  /// Equal matches have equal fingerprints. Each keeps the score of the lowest deal that has it.
  void add(std::uint64_t fingerprint, std::uint64_t deal = 0, DealScore score = {});
  void merge(const DistinctMatches& other);
  /// A copy that is quick to make, and to which nothing may be added.
  DistinctMatches snapshot() const;

  std::uint64_t total() const { return total_; }
  std::uint64_t distinct() const;
  /// Of the distinct matches that it keeps.
  const DealSums& sums() const { return sums_; }

  void transfer(auto& archive) { archive(capacity_, total_, halvings_, repeated_, sums_, slots_); }

 private:
  struct Entry {
    std::uint64_t hash = 0;  // 0 marks a free slot
    std::uint32_t deal = 0;
    DealScore score;
    bool is_repeated = false;

    void transfer(auto& archive) { archive(hash, deal, score, is_repeated); }
  };

  std::size_t size() const { return sums_.matches; }
  void insert(const Entry& entry);
  void rebuild(std::size_t entries);
  void shrink_to_capacity();

  std::size_t capacity_;
  std::uint64_t total_ = 0;
  int halvings_ = 0;  // it keeps the hashes that start with this many zero bits
  std::uint64_t repeated_ = 0;
  DealSums sums_;
  std::vector<Entry> slots_;  // a hash table with linear probing
};

}  // namespace ghost::sim
