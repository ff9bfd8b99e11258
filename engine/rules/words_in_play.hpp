// The rules that change a match's words, for the referee and the seats alike.
#pragma once

#include "engine/rules/round.hpp"
#include "engine/words/match_trie.hpp"

namespace ghost {

inline void apply_house_words(MatchTrie& trie, const HouseWords& house) {
  for (const std::string& word : house.allowed) trie.add(word);
  for (const std::string& word : house.banned) trie.ban(word);
}

inline void retire_word(MatchTrie& trie, const Rules& rules, const Verdict& verdict) {
  if (rules.no_repeats && verdict.ended_by_word()) trie.ban(verdict.word.view());
}

}  // namespace ghost
