// Solves two-player `--no-repeats` matches, where enough bans flip which player can force a win.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/player/match_view.hpp"

namespace ghost::champion {

/// For two players and no opening, where perfect play makes the opener always win or always lose.
class NoRepeatsSolver {
 public:
  explicit NoRepeatsSolver(const Dictionary& dictionary);

  /// The fewest bans that flip the winner of a round. Counts stop at 255.
  int bans_to_flip(const MatchTrie& words) const { return cost(words, words.root()).to_flip; }

  /// Whether a round that brings the flip nearer is good for us (1), bad (-1) or neutral (0).
  int preference(const MatchView& view) const;

  /// The chance that this round brings the flip nearer after `letter`, if we play by `preference`.
  float chance_of_progress(const MatchView& view, char letter, int preference) const;

 private:
  struct Cost {
    std::uint8_t to_flip = 0;   // bans until the other player wins from here
    std::uint8_t to_erase = 0;  // bans until no word starts here
  };

  static Cost solve(const MatchTrie& words, Cursor at, const auto& cost_after);
  Cost cost(const MatchTrie& words, Cursor at) const;
  LetterSet critical_letters(const MatchTrie& words, Cursor at) const;
  float chance_from(const MatchTrie& words, Cursor at, int our_turn, int preference) const;

  std::vector<Cost> costs_;
};

}  // namespace ghost::champion
