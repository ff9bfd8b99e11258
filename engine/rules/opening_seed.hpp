// What decides the openings of one match.
#pragma once

#include <cstdint>
#include <optional>

namespace ghost {

struct OpeningSeed {
  /// Each round's opening is drawn independently of all others.
  // NOLINTNEXTLINE(google-explicit-constructor): a plain seed is the usual case.
  constexpr OpeningSeed(std::uint64_t seed = 0) : value{seed} {}
  /// The seed shuffles all openings, and the rounds take them in order from `position` on. Matches
  /// with one seed and positions far enough apart therefore share no opening.
  constexpr OpeningSeed(std::uint64_t seed, std::uint64_t position)
      : value{seed}, first_position{position} {}

  bool operator==(const OpeningSeed&) const = default;

  std::uint64_t value;
  std::optional<std::uint64_t> first_position;
};

}  // namespace ghost
