// The depth-first search that proves a player doomed or safe.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "engine/solver/position.hpp"

namespace ghost {

/// Serves one call of a Solver, on one thread. All its questions share the limits.
class GameSearch {
 public:
  /// `shared` and `limits` must outlive this. Its progress counts on `questions` questions.
  GameSearch(const SolvedVariant& shared, std::shared_ptr<const ChangedWords> changed,
             const SearchLimits& limits, std::size_t questions = 1)
      : shared_{&shared}, changed_{std::move(changed)}, limits_{&limits}, questions_{questions} {}

  /// In no particular order, and valid until the next call. A branch's `possible` and `losing`
  /// words have a meaning only if `losing` gives the positions at which a word's end loses.
  const std::vector<Branch>& branches(const Sequence& sequence,
                                      std::optional<Positions> losing = {});
  /// Walks on from there: the branches after one of those that were last given `depth` moves on.
  /// It leaves the lists up to that depth valid.
  const std::vector<Branch>& branches_after(std::size_t depth, const Branch& branch,
                                            std::optional<Positions> losing = {});
  std::uint64_t steps() const { return steps_; }

  /// These two need a sequence that leads to a word and is none.
  Outcome outcome(const Sequence& sequence, DoomQuestion question);
  std::optional<Branch> deciding_branch(const Sequence& sequence, DoomQuestion question);

 private:
  struct Frame {
    SearchPosition position;
    std::size_t tried = 0;  // of its branches
  };

  Frame& frame(std::size_t depth);
  void ask(const Sequence& sequence, DoomQuestion question);
  std::vector<Branch>& expand(std::size_t depth);
  const std::vector<Branch>& walk_to(std::size_t depth, std::optional<Positions> losing);
  Outcome wanted_by_mover(int length) const;
  Outcome solve(std::size_t depth);
  Outcome try_branches(std::size_t depth);
  Outcome evident_outcome(const MoveCounts& counts, int length) const;
  bool must_stop(std::size_t depth);

  const SolvedVariant* shared_;
  std::shared_ptr<const ChangedWords> changed_;
  const SearchLimits* limits_;
  std::deque<Frame> frames_;

  DoomQuestion question_;
  const FragmentGraph* graph_ = nullptr;  // if the branches come from it
  const DoomTable* table_ = nullptr;      // the graph's solution

  std::size_t questions_;
  std::size_t asked_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t next_poll_ = 0;
  bool stopped_ = false;
};

}  // namespace ghost
