// Estimates who loses after each move of a variant: from a plan, or by playing out sample rounds.
#pragma once

#include "engine/solver/search.hpp"
#include "engine/solver/solver.hpp"
#include "engine/strategy/champion/variants/fragment_plan.hpp"

namespace ghost::champion {

/// The share of a move's words that the mover would have to finish. It orders moves roughly.
inline float share_of_losing_words(const Branch& move) {
  if (move.finished > 0) return 1;
  return static_cast<float>(move.losing) / static_cast<float>(move.possible + 1);
}

/// Serves one decision of ours.
class MoveEstimator {
 public:
  /// `plan` may be null. The arguments must outlive this.
  MoveEstimator(const Solver& solver, const RoundModel& model, const FragmentPlan* plan,
                const Sequence& sequence, Random& random);

  /// Their `losing` and `possible` words are counted only if there is no plan.
  const std::vector<Branch>& moves() const { return *moves_; }
  bool has_plan() const { return plan_ != nullptr; }
  /// The work so far, in the steps of SearchLimits.
  std::uint64_t steps() const { return walk_.steps(); }

  /// After one of `moves()`. Where the plan does not hold, it plays about `samples` rounds.
  PerPlayer losers_after(const Branch& move, int samples) {
    return losers_after(sequence_, move, samples);
  }

 private:
  Positions losing_for_mover(const Sequence& sequence) const;
  std::optional<PerPlayer> planned(const Sequence& sequence, const Branch& last) const;
  PerPlayer losers_after(const Sequence& before, const Branch& move, int samples);
  PerPlayer losers_after_our_move(const Sequence& sequence, const std::vector<Branch>& moves,
                                  int samples);
  PerPlayer losers_after_their_move(const Sequence& sequence, const std::vector<Branch>& moves,
                                    int samples);

  const RoundModel* model_;
  const FragmentPlan* plan_;
  const FragmentGraph* graph_;  // null without a plan
  Sequence sequence_;
  Random* random_;
  GameSearch walk_;
  const std::vector<Branch>* moves_;
};

}  // namespace ghost::champion
