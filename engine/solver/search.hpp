// The depth-first search that proves a player doomed or safe.
#pragma once

#include <deque>
#include <optional>

#include "engine/solver/solved_variant.hpp"

namespace ghost {

/// Serves one call of a Solver, on one thread. All its questions share the limits.
class GameSearch {
 public:
  /// The arguments must outlive this. It will be asked `questions` outcomes, for its progress.
  GameSearch(const SolvedVariant& shared, const std::vector<WordChange>& changes,
             const SearchLimits& limits, std::size_t questions = 1);

  /// In no particular order, and valid until the next call.
  const std::vector<Branch>& branches(const Sequence& sequence);
  /// Walks on from there: the branches after one of those that were last given `depth` moves on.
  /// It leaves the lists up to that depth valid.
  const std::vector<Branch>& branches_after(std::size_t depth, const Branch& branch);
  std::uint64_t steps() const { return steps_; }
  /// For a sequence that leads to a word and is none.
  Outcome outcome(const Sequence& sequence, int players, int turn);
  std::optional<Branch> deciding_branch(const Sequence& sequence, int players, int turn);

 private:
  /// A sequence on the path that is being searched.
  struct Frame {
    Sequence sequence;
    Changes changes;            // those that it can still become
    std::vector<WordId> words;  // the same of the dictionary's, if `has_words`
    bool has_words = false;
    std::vector<Branch> branches;
    BranchFinder finder;
    std::string key;
    std::size_t tried = 0;  // of `branches`
  };

  Frame& frame(std::size_t depth);
  void start(const Sequence& sequence);
  void ask(int players, int turn);
  void descend(std::size_t depth, const Branch& branch);
  void expand(Frame& at);
  void expand_from_graph(Frame& at) const;
  void expand_from_words(Frame& at);
  Outcome solve(std::size_t depth);
  Outcome try_branches(std::size_t depth);
  Outcome evident_outcome(const Branch& branch, int length) const;
  bool must_stop(std::size_t depth);

  const SolvedVariant* shared_;
  const std::vector<WordChange>* changes_;
  const SearchLimits* limits_;
  const FragmentGraph* graph_;
  const DoomTable* table_ = nullptr;
  std::deque<Frame> frames_;

  int players_ = 0;
  int turn_ = 0;
  Positions losing_;  // where a word's end makes `turn_` lose

  std::size_t questions_;
  std::size_t asked_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t next_poll_ = 0;
  bool stopped_ = false;
};

}  // namespace ghost
