// Estimates, in bounded memory, how many of a stream's values are distinct.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ghost::sim {

/// Counts the occurrences of the `Capacity` lowest hashes, which are a fair sample of all. It is
/// exact up to that many distinct hashes, and whenever none repeats. Their order does not matter.
template <std::size_t Capacity>
class RepeatSampler {
 public:
  void add(std::uint64_t hash) {
    ++total_;
    const auto place = std::ranges::lower_bound(lowest_, hash, {}, &Entry::hash);
    if (place != lowest_.end() && place->hash == hash) {
      ++place->count;
    } else if (const std::size_t rank = place - lowest_.begin(); rank < Capacity) {
      if (lowest_.size() == Capacity) lowest_.pop_back();
      lowest_.insert(lowest_.begin() + static_cast<std::ptrdiff_t>(rank), {hash, 1});
    }
  }

  std::uint64_t total() const { return total_; }
  std::uint64_t distinct() const {
    std::uint64_t sampled = 0;
    for (const Entry& entry : lowest_) sampled += entry.count;
    return sampled == 0 ? 0 : total_ * lowest_.size() / sampled;
  }

  void transfer(auto& archive) { archive(total_, lowest_); }

 private:
  struct Entry {
    std::uint64_t hash = 0;
    std::uint64_t count = 0;

    void transfer(auto& archive) { archive(hash, count); }
  };

  std::uint64_t total_ = 0;
  std::vector<Entry> lowest_;  // in ascending order
};

}  // namespace ghost::sim
