// Each player's chance of winning the match, and how a position's chances follow from its moves'.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/match_solver/round_graph.hpp"

namespace ghost {

/// Larger tables have too many scores to solve.
inline constexpr int max_solved_players = 8;

/// By turn.
using Chances = std::array<double, max_solved_players>;

/// A chooser picks evenly among the moves that are this close to its best.
inline constexpr double tie_margin = 1e-7;

struct WeightedChances {
  Chances chances;
  double weight;
};

inline double best_chance(std::span<const WeightedChances> moves, int chooser) {
  double best = 0;
  for (const WeightedChances& move : moves) best = std::max(best, move.chances[chooser]);
  return best;
}

/// `chooser` is a turn or `RoundGraph::by_chance`. One move at least has a weight.
inline Chances chances_before(std::span<const WeightedChances> moves, int chooser) {
  const bool is_choice = chooser != RoundGraph::by_chance;
  const double least = is_choice ? best_chance(moves, chooser) - tie_margin : 0;
  Chances sum{};
  double total = 0;
  for (const auto& [chances, weight] : moves) {
    if (is_choice && chances[chooser] < least) continue;
    for (int turn = 0; turn < max_solved_players; ++turn) sum[turn] += weight * chances[turn];
    total += weight;
  }
  const double scale = 1 / total;
  for (double& chance : sum) chance *= scale;
  return sum;
}

}  // namespace ghost
