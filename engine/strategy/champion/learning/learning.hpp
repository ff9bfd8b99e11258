// Learns from one finished round: about the opponents, and about a private referee's words.
#pragma once

#include "engine/strategy/champion/learning/observed_round.hpp"

namespace ghost::champion {

/// Updates each opponent's profile and move histories.
void learn_opponents(Memory& memory, const GameTables& tables, const ObservedRound& observed,
                     Seat ours, Opponents opponents, const Verdict& verdict);

/// Counts a finished match with an open dictionary toward each opponent's surplus of wins.
void learn_result(Memory& memory, const Scoreboard& result, Seat ours, Opponents opponents);

/// Stores the words that the referee accepted or refused. `view` is as the round ended.
void remember_rulings(Memory& memory, const GameTables& tables, const MatchView& view,
                      const Verdict& verdict);

/// Adds or bans those words in this match's trie.
void apply_rulings(MatchView& view, const Verdict& verdict);

}  // namespace ghost::champion
