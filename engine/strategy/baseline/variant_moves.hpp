// How the baselines choose among the moves of any variant, where a set of letters is not enough.
#pragma once

#include "engine/player/match_view.hpp"
#include "engine/strategy/baseline/baseline.hpp"

namespace ghost {

/// Challenges if that wins, and otherwise picks evenly among the moves that it ranks highest.
Move variant_move(Baseline baseline, const MatchView& view);
/// The moves among which that picks. Empty if it has to bluff, or if a search is stopped.
std::vector<Move> variant_choices(Baseline baseline, const MatchView& view);

}  // namespace ghost
