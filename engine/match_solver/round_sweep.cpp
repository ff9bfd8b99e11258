#include "engine/match_solver/round_sweep.hpp"

#include "engine/match_solver/chances.hpp"

namespace ghost {
namespace {

using Lanes = RoundSweep::Lanes;

/// A loop of a fixed length over lanes that share no memory, which compilers turn into vectors.
[[gnu::always_inline]] inline Lanes each_lane(const auto& value) {
  Lanes lanes;
#pragma GCC unroll 8
  for (int lane = 0; lane < RoundSweep::lane_count; ++lane) lanes[lane] = value(lane);
  return lanes;
}

}  // namespace

void RoundSweep::reset(const RoundGraph& graph) {
  graph_ = &graph;
  chances_.resize(std::max(chances_.size(), graph.size() * graph.players()));
}

void RoundSweep::run() {
  const int players = graph_->players();
  for (RoundGraph::Node node = players; node < graph_->size(); ++node) {
    const std::span edges = graph_->edges(node);
    const int chooser = graph_->chooser(node);
    if (weights_.size() < edges.size()) weights_.resize(edges.size());

    // Where chance picks, no edge is below the least.
    Lanes least{};
    if (chooser != RoundGraph::by_chance) {
      for (const RoundGraph::Edge edge : edges) {
        const Lanes& own = chance(edge.to, chooser);
        least =
            each_lane([&](int lane) { return least[lane] > own[lane] ? least[lane] : own[lane]; });
      }
    }
    least = each_lane([&](int lane) { return least[lane] - tie_margin; });

    Lanes total{};
    for (Lanes* weight = weights_.data(); const RoundGraph::Edge edge : edges) {
      const Lanes& own = chance(edge.to, std::max(chooser, 0));
      const double full = edge.weight;
      const Lanes taken = each_lane([&](int lane) { return own[lane] >= least[lane] ? full : 0; });
      total = each_lane([&](int lane) { return total[lane] + taken[lane]; });
      *weight++ = taken;
    }
    const Lanes scale = each_lane([&](int lane) { return 1 / total[lane]; });

    for (int turn = 0; turn < players; ++turn) {
      Lanes sum{};
      for (const Lanes* weight = weights_.data(); const RoundGraph::Edge edge : edges) {
        const Lanes& after = chance(edge.to, turn);
        sum = each_lane([&](int lane) { return sum[lane] + (*weight)[lane] * after[lane]; });
        ++weight;
      }
      chance(node, turn) = each_lane([&](int lane) { return sum[lane] * scale[lane]; });
    }
  }
}

}  // namespace ghost
