// The back end of Solver for the variants, which searches and keeps what it proves.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/solver/continuation.hpp"
#include "engine/solver/outcome.hpp"
#include "engine/variants/variant.hpp"

namespace ghost {

class ChangedWords;
class FragmentGraph;
class GameSearch;
class SolvedVariant;

/// Each function is that of Solver.
class SearchSolver {
 public:
  SearchSolver(const Variant& variant, const MatchTrie& words)
      : variant_{variant}, words_{&words} {}

  std::optional<Sequence> word_for(const Sequence& sequence) const;
  std::vector<std::string> words_for(const Sequence& sequence, std::size_t most) const;
  std::vector<Continuation> continuations(const Sequence& sequence) const;

  Outcome outcome(const Sequence& sequence, int turn, const SearchLimits& limits) const;
  std::vector<Outcome> outcomes(const std::vector<Continuation>& moves,
                                const SearchLimits& limits) const;
  std::optional<Turns> doomed(const Sequence& sequence, const SearchLimits& limits) const;
  std::optional<Continuation> deciding_move(const Sequence& sequence, int turn,
                                            const SearchLimits& limits) const;

  bool prepare(int players, const SearchLimits& limits) const;
  const FragmentGraph* graph() const;
  GameSearch walk() const;

 private:
  int players() const { return words_->players(); }
  int last_mover(const Sequence& sequence) const { return (sequence.size() - 1) % players(); }
  bool is_word(const Sequence& sequence) const {
    return variant_.word_made(*words_, sequence).has_value();
  }
  const SolvedVariant& shared() const;
  const std::shared_ptr<const ChangedWords>& changes() const;

  Variant variant_;
  const MatchTrie* words_;
  mutable std::shared_ptr<const ChangedWords> changes_;  // as of `revision_`
  mutable std::uint32_t revision_ = 0;
};

}  // namespace ghost
