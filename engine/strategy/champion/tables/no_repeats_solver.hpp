// The duel over words that `--no-repeats` uses up: enough of the right bans turn the game around.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/player/match_view.hpp"

namespace ghost::champion {

/// For two players and no opening, where perfect play lets the same turn win every round.
class NoRepeatsSolver {
 public:
  explicit NoRepeatsSolver(const Dictionary& dictionary);

  /// The fewest bans after which the other turn wins from the start. Counts stop at 255.
  int bans_to_turn(const MatchTrie& words) const { return cost(words, words.root()).to_turn; }

  /// Whether a round that brings that turn nearer is good for us (1), bad (-1) or all the same (0).
  int interest(const MatchView& view) const;

  /// The chance that it does so after our `letter`, if we go on to play by `interest`.
  float chance_of_progress(const MatchView& view, char letter, int interest) const;

 private:
  struct Cost {
    std::uint8_t to_turn = 0;   // bans until the other turn wins from here
    std::uint8_t to_erase = 0;  // bans until no word starts here
  };

  static Cost solve(const MatchTrie& words, Cursor at, const auto& cost_after);
  Cost cost(const MatchTrie& words, Cursor at) const;
  LetterSet weakest_letters(const MatchTrie& words, Cursor at) const;
  float chance_from(const MatchTrie& words, Cursor at, int our_turn, int interest) const;

  std::vector<Cost> costs_;
};

}  // namespace ghost::champion
