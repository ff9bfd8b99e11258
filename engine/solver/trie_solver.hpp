// The back end of Solver for plain GHOST, where the match's trie already holds every answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver/continuation.hpp"
#include "engine/solver/outcome.hpp"
#include "engine/words/match_trie.hpp"

namespace ghost {

/// Each function is that of Solver. None searches, so none needs its limits.
class TrieSolver {
 public:
  explicit TrieSolver(const MatchTrie& words) : words_{&words} {}

  std::optional<Sequence> word_for(const Sequence& sequence) const;
  std::vector<std::string> words_for(const Sequence& sequence, std::size_t most) const;
  std::vector<Continuation> continuations(const Sequence& sequence) const;

  Outcome outcome(const Sequence& sequence, int turn, const SearchLimits& limits) const;
  std::vector<Outcome> outcomes(const std::vector<Continuation>& moves,
                                const SearchLimits& limits) const;
  std::optional<Turns> doomed(const Sequence& sequence, const SearchLimits& limits) const;
  std::optional<Continuation> deciding_move(const Sequence& sequence, int turn,
                                            const SearchLimits& limits) const;

 private:
  const MatchTrie* words_;
};

}  // namespace ghost
