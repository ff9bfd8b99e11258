// What all matches of a tournament have in common: rules, words and the openings to draw from.
#pragma once

#include <memory>
#include <string>

#include "engine/random.hpp"
#include "engine/rules/opening_seed.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/shared_house_words.hpp"

namespace ghost {

class Game {
 public:
  /// `words` are in the alphabet of `rules`. Throws InputError if the rules leave no word or no
  /// opening.
  Game(const Rules& rules, const WordList& words, HouseWords house = {});
  /// The same words under rules with the same alphabet and `min_length`. Throws as above.
  Game with_rules(const Rules& rules) const { return {rules, dictionary_, house_}; }

  const Rules& rules() const { return rules_; }
  const SharedHouseWords& house_words() const { return house_; }
  const std::shared_ptr<const Dictionary>& dictionary() const { return dictionary_; }
  /// The dictionary with the house words, as each match starts.
  const MatchTrie& words() const { return words_; }

  std::size_t opening_count() const {
    return openings_.empty() ? 0 : openings_.size() / rules_.opening;
  }
  /// A uniformly random opening that still leads to a word; with none left, no letters. `in_play`
  /// is a copy of `words()`, with a match's bans.
  std::string_view draw_opening(const MatchTrie& in_play, const OpeningSeed& seed, int round) const;

 private:
  Game(const Rules& rules, std::shared_ptr<const Dictionary> dictionary, SharedHouseWords house);

  /// Empty if bans have used that opening up.
  std::string_view opening_if_in_play(const MatchTrie& in_play, std::size_t chosen) const;

  Rules rules_;
  SharedHouseWords house_;
  std::shared_ptr<const Dictionary> dictionary_;
  MatchTrie words_;
  std::string openings_;  // end to end, each of `rules_.opening` letters
};

}  // namespace ghost
