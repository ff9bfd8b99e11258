// How far a casual player sees in the variants.
#pragma once

#include "engine/solver/search.hpp"
#include "engine/solver/solver.hpp"

namespace ghost {

/// Serves one move. What it cannot think through looks safe: a sequence that leads to many words,
/// and all that is left once it has looked at a few hundred sequences.
class ShallowSearch {
 public:
  /// It sees words of at most `horizon` letters. `solver` must outlive it.
  ShallowSearch(const Solver& solver, const Sequence& sequence, int horizon);

  const std::vector<Branch>& moves() const { return *moves_; }
  /// Whether the others can make the mover finish a word after one of `moves()`.
  bool loses_after(const Branch& move) { return loses_after(move, 0); }

 private:
  bool loses_after(const Branch& move, int depth);

  GameSearch walk_;
  int length_;
  int players_;
  Positions losing_;
  const std::vector<Branch>* moves_;
  int sequences_left_ = 300;
};

}  // namespace ghost
