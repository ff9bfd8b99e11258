// Converts a match to the bytes that are stored, and back.
#pragma once

#include <string>
#include <string_view>

#include "common/store/records.hpp"

namespace ghost {

/// Appends the stored form of `match`, which docs/results.md describes, to `bytes`.
void encode_match(const MatchRecord& match, const Rules& rules, std::string& bytes);

/// Fills in `match`. Returns false unless the bytes are a whole match of this plan, seated as its
/// schedule says for that number.
bool decode_match(std::uint64_t number, std::string_view bytes, const TournamentPlan& plan,
                  const std::optional<Schedule>& schedule, MatchRecord& match);

}  // namespace ghost
