// A hash table from strings that needs no allocation of its own for each entry.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ghost {

/// It takes a third of the memory of a `std::unordered_map`, and a miss reads one cache line. The
/// keys must take less than 4 GiB in all.
template <class Value>
class StringMap {
 public:
  /// Valid until the next `insert`.
  const Value* find(std::string_view key) const {
    const Slot slot = slots_[place_of(key, hash_of(key))];
    return slot.entry == no_entry ? nullptr : &entries_[slot.entry].value;
  }

  /// Does nothing and returns false if the key is there.
  bool insert(std::string_view key, Value value) {
    const std::uint32_t hash = hash_of(key);
    Slot& slot = slots_[place_of(key, hash)];
    if (slot.entry != no_entry) return false;
    slot = {hash, static_cast<std::uint32_t>(entries_.size())};
    keys_ += key;
    entries_.push_back({static_cast<std::uint32_t>(keys_.size()), std::move(value)});
    if (4 * entries_.size() > 3 * slots_.size()) grow();
    return true;
  }

  /// Keeps the memory for the next entries.
  void clear() {
    std::ranges::fill(slots_, Slot{});
    entries_.clear();
    keys_.clear();
  }

  std::size_t bytes() const {
    return slots_.size() * sizeof(Slot) + entries_.size() * sizeof(Entry) + keys_.size();
  }

 private:
  static constexpr std::uint32_t no_entry = ~std::uint32_t{0};

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t entry = no_entry;
  };
  struct Entry {
    std::uint32_t key_end = 0;
    Value value;
  };

  static std::uint32_t hash_of(std::string_view key) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
  }

  std::string_view key_of(std::uint32_t entry) const {
    const std::uint32_t begin = entry == 0 ? 0 : entries_[entry - 1].key_end;
    return {keys_.data() + begin, entries_[entry].key_end - begin};
  }

  /// The first slot for this hash that is empty or that `is_wanted`.
  std::size_t probe(std::uint32_t hash, const auto& is_wanted) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (slots_[place].entry != no_entry && !is_wanted(slots_[place])) place = (place + 1) & mask;
    return place;
  }

  std::size_t place_of(std::string_view key, std::uint32_t hash) const {
    return probe(hash, [&](Slot slot) { return slot.hash == hash && key_of(slot.entry) == key; });
  }

  void grow() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.entry != no_entry) slots_[probe(slot.hash, [](Slot) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(8);  // a power of two
  std::vector<Entry> entries_;
  std::string keys_;
};

}  // namespace ghost
