// House words that are applied to a dictionary once, however many matches have them.
#pragma once

#include <memory>

#include "engine/rules/rules.hpp"
#include "engine/words/match_trie.hpp"

namespace ghost {

/// Cheap to copy, and safe to use on any thread.
class SharedHouseWords {
 public:
  SharedHouseWords() = default;
  explicit SharedHouseWords(HouseWords lists);

  bool empty() const { return !state_; }
  const HouseWords& lists() const;

  /// The words as a match starts. All tries of one dictionary share the nodes that were changed.
  MatchTrie applied_to(const Dictionary& dictionary, int players = 2) const {
    return empty() ? MatchTrie{dictionary, players} : shared_trie(dictionary, players);
  }

  bool operator==(const SharedHouseWords& other) const {
    return state_ == other.state_ || lists() == other.lists();
  }

 private:
  struct State;

  MatchTrie shared_trie(const Dictionary& dictionary, int players) const;

  std::shared_ptr<State> state_;
};

}  // namespace ghost
