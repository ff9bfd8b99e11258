// Seeded randomness that gives the same numbers with every compiler and standard library.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace ghost {

/// SplitMix64's finaliser: quick and well spread, but anyone can invert it.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return scramble(hash + golden_gamma * (value + 1));
}

std::uint64_t mix(std::uint64_t hash, std::string_view text);

/// A seed that tells nothing about `secret` or about the seeds for other labels (SipHash-2-4).
std::uint64_t derive_seed(std::uint64_t secret, std::uint64_t purpose, std::uint64_t label);

/// SplitMix64.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_{seed} {}

  constexpr std::uint64_t next() { return scramble(state_ += golden_gamma); }
  /// Uniform in [0, bound), for a bound below 2^32.
  template <class Integer>
  constexpr Integer below(Integer bound) {
    return static_cast<Integer>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }
  /// Uniform in [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  constexpr bool chance(double probability) { return fraction() < probability; }

  /// One element of a SmallSet that is not empty.
  constexpr auto pick(auto set) { return set.nth(below(set.size())); }

  constexpr void shuffle(auto& items) {
    for (auto rest = items.size(); rest > 1; --rest) std::swap(items[rest - 1], items[below(rest)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace ghost
