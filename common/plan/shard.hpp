// One share of a tournament's deals and cipher jobs, for one machine to play.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ghost {

/// Of each `count` items in a row, every shard has one. Which one varies from row to row, or a
/// shard could get the same tables, and so the slowest bot, every time. Stored shards rely on this
/// choice, so it never changes.
struct Shard {
  static constexpr std::uint64_t max_count = 100'000;

  std::uint64_t number = 1;  // from 1
  std::uint64_t count = 1;

  /// "K/N". Throws InputError.
  static Shard parse(std::string_view text);
  std::string text() const;

  /// Whether it has the deal or the job of this number.
  bool has(std::uint64_t item) const;
  /// How many it has of the first `items`.
  std::uint64_t share_of(std::uint64_t items) const;

  bool operator==(const Shard&) const = default;
};

}  // namespace ghost
