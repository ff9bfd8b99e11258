// Learns a private referee's words from its verdicts.
#pragma once

#include "engine/strategy/champion/planning/groundwork.hpp"
#include "engine/strategy/match_view.hpp"

namespace ghost::champion {

/// For later matches. `view` is as the round ended.
void remember_rulings(Memory& memory, const Groundwork& groundwork, const MatchView& view,
                      const Verdict& verdict);

/// For this match, in its own words.
void apply_rulings(MatchView& view, const Verdict& verdict);

}  // namespace ghost::champion
