// Shows each move's outcome with a line of play that ends in a word that most people know.
#pragma once

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/lines.hpp"

namespace ghost {

/// The rarest level of the words that most people know.
inline constexpr int familiar_level = 35;

/// One for each of the analysis's moves.
std::vector<Line> familiar_lines(const Solver& solver, const Analysis& analysis,
                                 const SearchLimits& limits);

}  // namespace ghost
