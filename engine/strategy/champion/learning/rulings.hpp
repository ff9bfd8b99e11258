// Learns a private referee's words from its verdicts.
#pragma once

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// For later matches. `view` is as the round ended.
void remember_rulings(Memory& memory, const GameTables& tables, const MatchView& view,
                      const Verdict& verdict);

/// For this match, in its own words.
void apply_rulings(MatchView& view, const Verdict& verdict);

}  // namespace ghost::champion
