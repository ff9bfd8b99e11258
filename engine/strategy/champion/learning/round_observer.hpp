// Learns about each opponent from its moves in one finished round.
#pragma once

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// `view` is as the round ended.
void observe_opponents(Memory& memory, const GameTables& tables, const MatchView& view,
                       Opponents opponents, const Verdict& verdict);

}  // namespace ghost::champion
