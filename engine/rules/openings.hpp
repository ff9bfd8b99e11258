// The sequences that a round can start with.
#pragma once

#include <string>

#include "engine/solver/solver.hpp"

namespace ghost {

/// A variant can have millions of sequences of one length. Past this many, only a fixed sample of
/// them is extended by another letter. In a-z, all openings of up to four letters are found.
inline constexpr std::size_t max_extended_sequences = 20'000;

/// The sequences of `length` letters that lead to a word, and that moves can reach without making
/// one. They are sorted and written end to end. Stored tournaments resume with them, so the list
/// never changes.
std::string list_openings(const Solver& solver, int length);

}  // namespace ghost
