// A match as the bytes that are stored. docs/results.md describes them.
#pragma once

#include <string>
#include <string_view>

#include "server_sim/results/records.hpp"

namespace ghost::sim {

/// Appends to `bytes`.
void encode_match(const MatchRecord& match, std::string& bytes);

/// Fills in `match`, whose fixture is set. Returns false unless the bytes are a whole match with
/// that seating under these rules.
bool decode_match(std::string_view bytes, const Rules& rules, MatchRecord& match);

}  // namespace ghost::sim
