// Counts the words of all the shortest sequences in one pass over a list.
#pragma once

#include <vector>

#include "engine/solver/move_tally.hpp"
#include "engine/variants/short_sequences.hpp"

namespace ghost {

/// The counts by the sequences' numbers. A word is losing if its last letter is at one of `losing`.
/// Tallying the first moves one sequence at a time would read each word about twenty times.
std::vector<MoveCounts> count_short_sequences(const Variant& variant, int letter_count,
                                              const PackedWords& words, Positions losing);

}  // namespace ghost
