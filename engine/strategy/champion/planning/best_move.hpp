// Keeps the best of the moves that it is offered.
#pragma once

#include "engine/random.hpp"
#include "engine/variants/move.hpp"

namespace ghost::champion {

/// Ties are broken at random, which also explores the opponents.
class BestMove {
 public:
  explicit BestMove(Random random) : random_{random} {}

  void offer(Move move, float merit) {
    merit += 1e-5F * static_cast<float>(random_.fraction());
    if (merit <= best_merit_) return;
    best_merit_ = merit;
    winner_ = move;
  }
  Move winner() const { return winner_; }

 private:
  Random random_;
  Move winner_ = Move::challenge();
  float best_merit_ = -1;
};

}  // namespace ghost::champion
