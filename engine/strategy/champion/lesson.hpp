// Learns from one finished round: about each opponent, and about a private referee's words.
#pragma once

#include "engine/strategy/champion/mind.hpp"

namespace ghost::champion {

/// `view` is as the round ended.
void learn(Memory& memory, const Groundwork& groundwork, const MatchView& view, Opponents opponents,
           const Verdict& verdict);

/// Puts what the verdict shows of the referee's words into the match's own.
void correct_words(MatchTrie& words, const Verdict& verdict);

}  // namespace ghost::champion
