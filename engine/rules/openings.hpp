// The sequences that a round can start with.
#pragma once

#include <string>

#include "engine/solver/solver.hpp"

namespace ghost {

/// The sequences of `length` letters that lead to a word, and that moves can reach without making
/// one; in the variants, a fixed sample of them if finding all would be slow. They are sorted and
/// written end to end. Stored tournaments resume with them, so the list never changes.
std::string list_openings(const Solver& solver, int length);

}  // namespace ghost
