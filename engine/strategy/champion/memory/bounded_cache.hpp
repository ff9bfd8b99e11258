// A hash table of bounded size, which forgets what is little used once it is full.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace ghost::champion {

/// Keys are hashes. Each has one bucket of a few places, so no choice of keys makes it slow.
template <class Entry>
class BoundedCache {
 public:
  /// `limit` is a power of two.
  explicit BoundedCache(std::size_t limit)
      : BoundedCache{limit, std::min<std::size_t>(limit, 256)} {}

  const Entry* find(std::uint64_t key) const {
    const std::size_t place = place_of(key);
    return keys_[place] == marked(key) ? &entries_[place] : nullptr;
  }

  /// The key's entry, new if need be. Never allocates, but may move other entries.
  Entry& obtain(std::uint64_t key) {
    std::size_t place = place_of(key);
    if (keys_[place] != marked(key)) {
      is_crowded_ = is_crowded_ || place % ways == ways - 1;
      keys_[place] = marked(key);
      entries_[place] = Entry{};
    } else if (place % ways > 0 && keys_.size() == limit_) {
      // A bucket's last place is the one that is given away, so use moves an entry off it.
      std::swap(keys_[place], keys_[place - 1]);
      std::swap(entries_[place], entries_[place - 1]);
      --place;
    }
    return entries_[place];
  }

  /// Grows if a bucket has filled up and the limit allows it.
  void make_room() {
    if (!is_crowded_ || keys_.size() == limit_) return;
    BoundedCache larger{limit_, 2 * keys_.size()};
    for_each([&](std::uint64_t key, const Entry& entry) { larger.obtain(key) = entry; });
    *this = std::move(larger);
  }

  void for_each(const auto& visit) const {
    for (std::size_t place = 0; place < keys_.size(); ++place) {
      if (keys_[place] != 0) visit(keys_[place], entries_[place]);
    }
  }

 private:
  static constexpr std::size_t ways = 8;

  BoundedCache(std::size_t limit, std::size_t places)
      : keys_(places), entries_(places), limit_{limit} {}

  static std::uint64_t marked(std::uint64_t key) { return key | 1; }

  /// Where the key is or would go.
  std::size_t place_of(std::uint64_t key) const {
    std::size_t place = key & (keys_.size() - ways);
    const std::size_t last = place + ways - 1;
    while (place < last && keys_[place] != marked(key) && keys_[place] != 0) ++place;
    return place;
  }

  std::vector<std::uint64_t> keys_;  // 0 where free
  std::vector<Entry> entries_;
  std::size_t limit_;
  bool is_crowded_ = false;
};

}  // namespace ghost::champion
