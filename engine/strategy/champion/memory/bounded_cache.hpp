// A hash table of bounded size, which evicts rarely used entries once it is full.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace ghost::champion {

/// Keys are hashes. Each key maps to one bucket of a few slots, so no choice of keys is slow.
template <class Entry>
class BoundedCache {
 public:
  /// `limit` is a power of two.
  explicit BoundedCache(std::size_t limit)
      : BoundedCache{limit, std::min<std::size_t>(limit, 256)} {}

  const Entry* find(std::uint64_t key) const {
    const std::size_t slot = slot_of(key);
    return keys_[slot] == marked(key) ? &entries_[slot] : nullptr;
  }

  /// The key's entry, new if need be. Never allocates, but may move other entries.
  Entry& obtain(std::uint64_t key) {
    std::size_t slot = slot_of(key);
    if (keys_[slot] != marked(key)) {
      has_full_bucket_ = has_full_bucket_ || slot % ways == ways - 1;
      keys_[slot] = marked(key);
      entries_[slot] = Entry{};
    } else if (slot % ways > 0 && keys_.size() == limit_) {
      // Eviction takes a bucket's last slot, so each use moves an entry one slot forward.
      std::swap(keys_[slot], keys_[slot - 1]);
      std::swap(entries_[slot], entries_[slot - 1]);
      --slot;
    }
    return entries_[slot];
  }

  /// Grows until no bucket is full, as far as the limit allows.
  void make_room() {
    while (has_full_bucket_ && keys_.size() < limit_) {
      BoundedCache larger{limit_, 2 * keys_.size()};
      for_each([&](std::uint64_t key, const Entry& entry) { larger.obtain(key) = entry; });
      *this = std::move(larger);
    }
  }

  void for_each(const auto& visit) const {
    for (std::size_t slot = 0; slot < keys_.size(); ++slot) {
      if (keys_[slot] != 0) visit(keys_[slot], entries_[slot]);
    }
  }

 private:
  static constexpr std::size_t ways = 8;

  BoundedCache(std::size_t limit, std::size_t slots)
      : keys_(slots), entries_(slots), limit_{limit} {}

  static std::uint64_t marked(std::uint64_t key) { return key | 1; }

  /// Where the key is or would go.
  std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = key & (keys_.size() - ways);
    const std::size_t last = slot + ways - 1;
    while (slot < last && keys_[slot] != marked(key) && keys_[slot] != 0) ++slot;
    return slot;
  }

  std::vector<std::uint64_t> keys_;  // 0 where free
  std::vector<Entry> entries_;
  std::size_t limit_;
  bool has_full_bucket_ = false;
};

}  // namespace ghost::champion
