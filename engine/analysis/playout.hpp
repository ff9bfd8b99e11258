// Plays a seeded sample of a round or a match, with `minimax` in each seat that has no strategy.
#pragma once

#include "engine/analysis/odds_question.hpp"

namespace ghost {

/// Who loses the question's round after `move`.
Seat play_round(const OddsQuestion& question, Move move, std::uint64_t seed,
                const SearchLimits& limits);

/// The final score, when the question's players go on from `scoreboard` in `later_rounds`.
Scoreboard play_match(const OddsQuestion& question, const Game& later_rounds,
                      const Scoreboard& scoreboard, std::uint64_t seed, const SearchLimits& limits);

}  // namespace ghost
