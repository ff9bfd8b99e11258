// All that is known about one position: who can force what, and each letter's outcome.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost {

/// The parts of an analysis that cost a search of their own.
struct AnalysisOptions {
  /// The other players from the next one on, repeated to fill the seats. Empty skips the odds.
  std::vector<LetterPolicy> opponents;
  bool memorize = false;
};

enum class PositionKind { open, word, starts_no_word };

struct LetterOutcome {
  char letter = 0;
  bool safe = false;
  bool finishes_word = false;
  std::string line;
  int loser = 0;  // the turn that finishes `line`
  std::optional<double> chance_of_losing;
};

struct WordsToMemorize {
  int turn = 0;
  std::vector<std::string> words;
};

struct Analysis {
  PositionKind kind = PositionKind::open;
  int mover = 0;
  /// Those who lose if all others play against them.
  Turns doomed;
  /// The letters that lead toward a word; none if a challenge wins.
  std::vector<LetterOutcome> letters;
  /// For the first player from the mover on who is not doomed, if there is one.
  std::optional<WordsToMemorize> to_memorize;
};

/// The first letter of `sequence` was played at turn 0. `words` has a word.
Analysis analyze(const MatchTrie& words, std::string_view sequence,
                 const AnalysisOptions& options = {});

/// In place of a policy: whatever letter makes one's own loss least likely.
inline constexpr LetterPolicy best_response = nullptr;

/// The chance that the player at `turn` loses from `at`. `table` has a policy for each turn of
/// `words`; only the one at `turn` may be `best_response`.
double chance_of_losing(const MatchTrie& words, Cursor at, std::span<const LetterPolicy> table,
                        int turn);

}  // namespace ghost
