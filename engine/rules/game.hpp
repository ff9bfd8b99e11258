// What all matches of a tournament have in common: rules, words and the openings to draw from.
#pragma once

#include <memory>
#include <string>

#include "engine/random.hpp"
#include "engine/rules/rules.hpp"
#include "engine/words/match_trie.hpp"

namespace ghost {

class Game {
 public:
  /// Throws InputError if the rules leave no word or no opening.
  Game(const Rules& rules, const WordList& words, HouseWords house = {});

  const Rules& rules() const { return rules_; }
  const HouseWords& house_words() const { return house_; }
  const std::shared_ptr<const Dictionary>& dictionary() const { return dictionary_; }
  /// The dictionary with the house words, as each match starts.
  const MatchTrie& words() const { return words_; }

  /// A uniformly random opening that still starts a word of `in_play`; with none left, no letters.
  std::string_view draw_opening(const MatchTrie& in_play, Random random) const;

 private:
  void collect_openings(Cursor at, Sequence& prefix);

  Rules rules_;
  HouseWords house_;
  std::shared_ptr<const Dictionary> dictionary_;
  MatchTrie words_;
  std::string openings_;  // end to end, each of `rules_.opening` letters
};

}  // namespace ghost
