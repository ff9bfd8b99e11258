// The contest problem's choice of a letter (ICPC Mid-Atlantic 2004, problem C).
#pragma once

#include <optional>

#include "engine/words/match_trie.hpp"

namespace ghost {

/// The judges' data prefers guaranteed letters; the published statement takes the smallest.
enum class Preference { guaranteed, smallest };

/// A letter is valid if one of its endings falls on another player, and guaranteed if all do.
/// Returns none if no letter is valid.
std::optional<char> contest_letter(const MatchTrie& words, Cursor at, int players,
                                   Preference preference);

}  // namespace ghost
