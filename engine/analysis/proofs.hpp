// Example words that prove a position's outcome, and the words to memorize in order to win.
#pragma once

#include <string>
#include <vector>

#include "engine/words/match_trie.hpp"

namespace ghost {

/// The word that ends the round if the player at `turn` plays its best and all others play against
/// it. That player finishes it if and only if it is doomed. `sequence` starts a word.
std::string proving_line(const MatchTrie& words, std::string_view sequence, int turn);

/// A smallest list of words, in order, by which the player at `turn` cannot lose after `sequence`:
/// whatever the others play toward a word, one of these has its reply. That player is not doomed.
std::vector<std::string> words_to_memorize(const MatchTrie& words, std::string_view sequence,
                                           int turn);

}  // namespace ghost
