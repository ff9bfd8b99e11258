// What a search finds out about a player, and how far it may go.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/words/solving_rules.hpp"

namespace ghost {

/// A doomed player loses if all the others play against it. The first two are always exact.
enum class Outcome : std::uint8_t { safe, doomed, unknown };

constexpr Outcome outcome_among(Turns doomed, int turn) {
  return doomed.contains(turn) ? Outcome::doomed : Outcome::safe;
}

/// Limits on one call. What a search has proved is kept, so the next one gets further.
struct SearchLimits {
  /// A step is about the work of looking at one word. The default takes some ten seconds.
  std::uint64_t max_steps = 500'000'000;
  /// Each is called about once a millisecond during a search, if it is set.
  std::function<bool()> should_stop{};
  std::function<void(double share_done)> on_progress{};
};

}  // namespace ghost
