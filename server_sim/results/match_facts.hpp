// What a tally needs to know of one match.
#pragma once

#include "common/store/records.hpp"
#include "engine/rules/scoreboard.hpp"

namespace ghost::sim {

/// A hash of its seating and moves. Digests are compared across versions, so this never changes.
std::uint64_t fingerprint_of(const MatchRecord& match);

SeatSet seats_that_forfeited(const MatchRecord& match);

/// Whether `seat` would have caught up with a seat that it did not beat, had that seat lost the
/// rounds that `seat` forfeited.
bool forfeits_cost_place(const Rules& rules, const MatchRecord& match, Seat seat);

}  // namespace ghost::sim
