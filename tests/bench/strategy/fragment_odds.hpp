// The exact best response to a baseline in a variant that has a graph, without the champion's code.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/solver/fragment_graph.hpp"
#include "engine/strategy/baseline/baseline.hpp"

namespace ghost::bench {

/// The least chance that `turn` loses to copies of `minimax`, or else of `random`.
inline double least_chance_of_losing(const FragmentGraph& graph, int players, int turn,
                                     bool against_minimax) {
  const DoomTable& solution = *graph.solution(players);
  std::vector<double> losses(graph.size());
  const auto loss_after_move = [&](std::span<const FragmentId> moves, int mover) {
    const auto loss = [&](FragmentId move) { return losses[move]; };
    if (mover == turn) return loss(std::ranges::min(moves, {}, loss));
    const auto rank = [&](FragmentId move) {
      return move_rank(against_minimax ? Baseline::minimax : Baseline::random, graph.is_word(move),
                       !solution.doomed(move).contains(mover));
    };
    const int highest = rank(std::ranges::max(moves, {}, rank));
    double sum = 0;
    for (const FragmentId move : moves) sum += rank(move) == highest ? loss(move) : 0;
    return sum / static_cast<double>(std::ranges::count(moves, highest, rank));
  };
  graph.sweep([&](FragmentId id, int length) {
    losses[id] = graph.is_word(id) ? static_cast<double>((length - 1) % players == turn)
                                   : loss_after_move(graph.children(id), length % players);
  });
  return losses[FragmentGraph::root];
}

inline double least_percent_lost(const FragmentGraph& graph, int players, bool against_minimax) {
  double sum = 0;
  for (int turn = 0; turn < players; ++turn) {
    sum += least_chance_of_losing(graph, players, turn, against_minimax);
  }
  return 100 * sum / players;
}

}  // namespace ghost::bench
