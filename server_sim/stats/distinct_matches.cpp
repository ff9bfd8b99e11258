#include "server_sim/stats/distinct_matches.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/random.hpp"

namespace ghost::sim {

void DistinctMatches::add(std::uint64_t fingerprint, std::uint64_t deal, DealScore score) {
  ++total_;
  if (4 * (size() + 1) > 3 * slots_.size()) rebuild(size() + 1);
  insert({scramble(fingerprint) | 1, static_cast<std::uint32_t>(deal), score});
  shrink_to_capacity();
}

void DistinctMatches::merge(const DistinctMatches& other) {
  total_ += other.total_;
  const std::size_t entries = size() + other.size();
  if (other.halvings_ > halvings_ || 4 * entries > 3 * slots_.size()) {
    halvings_ = std::max(halvings_, other.halvings_);
    rebuild(entries);
  }
  for (const Entry& entry : other.slots_) insert(entry);
  shrink_to_capacity();
}

DistinctMatches DistinctMatches::snapshot() const {
  DistinctMatches copy;
  copy.total_ = total_;
  copy.halvings_ = halvings_;
  copy.repeated_ = repeated_;
  copy.sums_ = sums_;
  return copy;
}

std::uint64_t DistinctMatches::distinct() const {
  const std::uint64_t estimate = std::min(std::uint64_t{size()} << halvings_, total_);
  // Without a sign of repeats, the total is a better estimate.
  const double least = static_cast<double>(total_) * (1 - 3 / std::sqrt(size()));
  return repeated_ == 0 && static_cast<double>(estimate) >= least ? total_ : estimate;
}

void DistinctMatches::insert(const Entry& entry) {
  if (entry.hash == 0 || std::countl_zero(entry.hash) < halvings_) return;
  std::uint64_t position = entry.hash >> 1;
  const auto slot = [&]() -> Entry& { return slots_[position & (slots_.size() - 1)]; };
  while (slot().hash != 0 && slot().hash != entry.hash) ++position;
  Entry& kept = slot();
  if (kept.hash == 0) {
    kept = entry;
  } else {
    sums_.add(kept.score, -1);
    if (kept.is_repeated) --repeated_;
    if (entry.deal < kept.deal) kept = entry;
    kept.is_repeated = true;
  }
  sums_.add(kept.score, 1);
  if (kept.is_repeated) ++repeated_;
}

void DistinctMatches::rebuild(std::size_t entries) {
  const auto old_slots =
      std::exchange(slots_, std::vector<Entry>(std::bit_ceil(entries * 4 / 3 + 1)));
  sums_ = {};
  repeated_ = 0;
  for (const Entry& entry : old_slots) insert(entry);
}

void DistinctMatches::shrink_to_capacity() {
  while (size() > capacity_) {
    ++halvings_;
    rebuild(size());
  }
}

}  // namespace ghost::sim
