#include "engine/match_solver/round_graph.hpp"

#include <algorithm>

#include "engine/random.hpp"

namespace ghost {
namespace {

/// One edge for each child that has a weight, in ascending order.
std::span<RoundGraph::Edge> merged(std::span<RoundGraph::Edge> edges) {
  std::ranges::sort(edges, {},
                    [](RoundGraph::Edge edge) { return std::pair{edge.to, edge.weight}; });
  std::size_t kept = 0;
  for (const RoundGraph::Edge edge : edges) {
    if (edge.weight == 0) continue;
    if (kept > 0 && edges[kept - 1].to == edge.to) {
      edges[kept - 1].weight += edge.weight;
    } else {
      edges[kept++] = edge;
    }
  }
  return edges.first(kept);
}

}  // namespace

std::size_t RoundGraph::bytes() const {
  return choosers_.size() + std::span{first_edges_}.size_bytes() + std::span{edges_}.size_bytes() +
         std::span{by_position_}.size_bytes();
}

void RoundGraph::forget_positions_from(NodeId end) {
  by_position_.resize(std::min<std::size_t>(by_position_.size(), end));
  by_position_.shrink_to_fit();
}

RoundGraph::Builder::Builder(int players, std::size_t positions) : index_(1024, no_node) {
  graph_.players_ = players;
  graph_.choosers_.assign(players, by_chance);
  graph_.first_edges_.assign(players + 1, 0);
  graph_.by_position_.assign(positions, no_node);
}

RoundGraph::Node RoundGraph::Builder::add(int chooser, std::span<Edge> edges) {
  edges = merged(edges);
  if (edges.size() == 1) return edges.front().to;
  if (2 * graph_.size() > index_.size()) grow_index();
  Node& node = slot_for(chooser, edges);
  if (node == no_node) {
    node = static_cast<Node>(graph_.size());
    graph_.choosers_.push_back(static_cast<std::int8_t>(chooser));
    graph_.edges_.insert(graph_.edges_.end(), edges.begin(), edges.end());
    graph_.first_edges_.push_back(static_cast<std::uint32_t>(graph_.edges_.size()));
  }
  return node;
}

RoundGraph RoundGraph::Builder::finish(Node start) && {
  graph_.start_ = start;
  graph_.edges_.shrink_to_fit();
  return std::move(graph_);
}

RoundGraph::Node& RoundGraph::Builder::slot_for(int chooser, std::span<const Edge> edges) {
  std::uint64_t hash = chooser;
  for (const Edge edge : edges) hash = mix(hash, std::bit_cast<std::uint64_t>(edge));
  for (;; ++hash) {
    Node& node = index_[hash & (index_.size() - 1)];
    if (node == no_node) return node;
    if (graph_.chooser(node) == chooser && std::ranges::equal(graph_.edges(node), edges)) {
      return node;
    }
  }
}

void RoundGraph::Builder::grow_index() {
  index_.assign(4 * index_.size(), no_node);
  for (Node node = graph_.players(); node < graph_.size(); ++node) {
    slot_for(graph_.chooser(node), graph_.edges(node)) = node;
  }
}

}  // namespace ghost
