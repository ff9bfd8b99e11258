// Converts a match to the bytes that are stored, and back.
#pragma once

#include <string>
#include <string_view>

#include "common/store/records.hpp"

namespace ghost {

/// Appends the stored form of `match`, which docs/results.md describes, to `bytes`.
void encode_match(const MatchRecord& match, const Rules& rules, std::string& bytes);

/// Fills in `match`, whose fixture is as the schedule gives it. Returns false unless the bytes are
/// a whole match of this plan with that fixture.
bool decode_match(std::string_view bytes, const TournamentPlan& plan, MatchRecord& match);

}  // namespace ghost
