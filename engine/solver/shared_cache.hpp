// A cache of bounded size that threads share.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "engine/solver/string_map.hpp"

namespace ghost {

/// It has two generations. When the young one is full, the entries that nobody has used since it
/// began are dropped.
template <class Value>
class SharedCache {
 public:
  explicit SharedCache(std::size_t max_bytes) : generation_bytes_{max_bytes / 2} {}

  std::optional<Value> find(std::string_view key) {
    const std::scoped_lock lock{mutex_};
    if (const Entry* const found = young_.find(key)) return found->value;
    const Entry* const found = old_.find(key);
    if (found == nullptr) return std::nullopt;
    const Entry entry = *found;
    keep(key, entry);
    return entry.value;
  }

  /// `heap_bytes` is the memory that the value owns.
  void insert(std::string_view key, Value value, std::size_t heap_bytes = 0) {
    const std::scoped_lock lock{mutex_};
    keep(key, {std::move(value), static_cast<std::uint32_t>(heap_bytes)});
  }

 private:
  struct Entry {
    Value value;
    std::uint32_t heap_bytes = 0;
  };

  void keep(std::string_view key, const Entry& entry) {
    if (young_.bytes() + young_heap_bytes_ >= generation_bytes_) {
      // Growing a new table each time would fragment the heap.
      std::swap(old_, young_);
      young_.clear();
      young_heap_bytes_ = 0;
    }
    if (young_.insert(key, entry)) young_heap_bytes_ += entry.heap_bytes;
  }

  std::mutex mutex_;
  StringMap<Entry> young_;
  StringMap<Entry> old_;
  std::size_t young_heap_bytes_ = 0;
  std::size_t generation_bytes_;
};

}  // namespace ghost
