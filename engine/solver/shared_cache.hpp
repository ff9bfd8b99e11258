// A cache of bounded size that threads share.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

namespace ghost {

/// It has two generations. When the young one is full, the entries that nobody has used since it
/// began are dropped.
template <class Value>
class SharedCache {
 public:
  explicit SharedCache(std::size_t max_bytes) : generation_bytes_{max_bytes / 2} {}

  std::optional<Value> find(const std::string& key) {
    const std::scoped_lock lock{mutex_};
    if (const auto found = young_.find(key); found != young_.end()) return found->second.value;
    const auto found = old_.find(key);
    if (found == old_.end()) return std::nullopt;
    const Entry entry = found->second;
    keep(key, entry);
    return entry.value;
  }

  /// `heap_bytes` is the memory that the value owns.
  void insert(const std::string& key, Value value, std::size_t heap_bytes = 0) {
    const std::scoped_lock lock{mutex_};
    keep(key, {std::move(value), static_cast<std::uint32_t>(heap_bytes)});
  }

 private:
  struct Entry {
    Value value;
    std::uint32_t heap_bytes = 0;
  };

  void keep(const std::string& key, const Entry& entry) {
    if (young_bytes_ >= generation_bytes_) {
      old_ = std::exchange(young_, {});
      young_bytes_ = 0;
    }
    constexpr std::size_t overhead = 80;  // of a node and its bucket
    if (young_.emplace(key, entry).second) young_bytes_ += overhead + key.size() + entry.heap_bytes;
  }

  std::mutex mutex_;
  std::unordered_map<std::string, Entry> young_;
  std::unordered_map<std::string, Entry> old_;
  std::size_t young_bytes_ = 0;
  std::size_t generation_bytes_;
};

}  // namespace ghost
