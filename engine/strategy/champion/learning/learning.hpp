// Learns about each opponent from its moves in one finished round.
#pragma once

#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// `view` is as the round ended.
void observe_opponents(Memory& memory, const GameTables& tables, const MatchView& view,
                       Opponents opponents, const Verdict& verdict);

/// For later matches. `view` is as the round ended.
void remember_rulings(Memory& memory, const GameTables& tables, const MatchView& view,
                      const Verdict& verdict);

/// For this match, in its own words.
void apply_rulings(MatchView& view, const Verdict& verdict);

}  // namespace ghost::champion
