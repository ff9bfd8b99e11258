// Solves a round for several scores at once, one in each lane of the processor's vectors.
#pragma once

#include <array>
#include <vector>

#include "engine/match_solver/round_graph.hpp"

namespace ghost {

/// It follows the rule of `chances_before`, in each lane.
class RoundSweep {
 public:
  static constexpr int lane_count = 8;

  struct alignas(64) Lanes : std::array<double, lane_count> {};

  /// The memory that a sweep of `graph` takes.
  static std::size_t bytes(const RoundGraph& graph) {
    return graph.size() * graph.players() * sizeof(Lanes);
  }

  /// `graph` must outlive the sweep's use of it.
  void reset(const RoundGraph& graph);

  /// A turn's chance of winning the match. Set it for the ends of the round, and `run` gives it for
  /// every other node.
  Lanes& chance(RoundGraph::Node node, int turn) {
    return chances_[std::size_t{node} * graph_->players() + turn];
  }
  void run();

 private:
  const RoundGraph* graph_ = nullptr;
  std::vector<Lanes> chances_;
  std::vector<Lanes> weights_;  // of one node's edges
};

}  // namespace ghost
