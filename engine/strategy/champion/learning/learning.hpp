// Learns from one finished round: about the opponents, and about a private referee's words.
#pragma once

#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// Updates each opponent's profile and move histories. `view` is as the round ended.
void observe_opponents(Memory& memory, const GameTables& tables, const MatchView& view,
                       Opponents opponents, const Verdict& verdict);

/// Stores the words that the referee accepted or refused. `view` is as the round ended.
void remember_rulings(Memory& memory, const GameTables& tables, const MatchView& view,
                      const Verdict& verdict);

/// Adds or bans those words in this match's trie.
void apply_rulings(MatchView& view, const Verdict& verdict);

}  // namespace ghost::champion
