// A seeded shuffle that gives any one of its items without storing the others.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "engine/random.hpp"

namespace ghost {

/// The item at `position` in a shuffle of [0, count). Stored tournaments resume with it, so it
/// never changes.
constexpr std::uint64_t shuffled_item(std::uint64_t seed, std::uint64_t position,
                                      std::uint64_t count) {
  // A Feistel network permutes a power of four. Applying it until the result is in range again
  // permutes the range.
  const auto half_bits = (std::bit_width(count) + 1) / 2;
  const std::uint64_t mask = (std::uint64_t{1} << half_bits) - 1;
  do {
    std::uint64_t left = position >> half_bits;
    std::uint64_t right = position & mask;
    for (std::uint64_t step = 0; step < 8; ++step) {
      left = std::exchange(right, left ^ (mix(mix(seed, step), right) & mask));
    }
    position = left << half_bits | right;
  } while (position >= count);
  return position;
}

}  // namespace ghost
