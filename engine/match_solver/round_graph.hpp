// One round's choices and chances, without its letters, so that equal subtrees are one node.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/words/trie.hpp"

namespace ghost {

/// Node t, for each turn t, is the end of a round that t lost. Every other node comes after those
/// that it leads to, so a forward sweep meets children before their parents.
class RoundGraph {
 public:
  using Node = NodeId;

  /// A weight is the number of equal moves that a chooser has, or else a relative chance.
  struct Edge {
    Node to = 0;
    float weight = 0;

    bool operator==(const Edge&) const = default;
  };

  /// In place of a turn, where a model or a draw picks the edge.
  static constexpr int by_chance = -1;
  /// Two ends, a reversal and 64 letters.
  static constexpr std::size_t max_moves = std::size_t{4} * max_alphabet_size;

  class Builder;

  int players() const { return players_; }
  std::size_t size() const { return choosers_.size(); }
  std::size_t edge_count() const { return edges_.size(); }
  std::size_t bytes() const;

  Node start() const { return start_; }
  /// The turn that picks the edge that is best for it, or `by_chance`.
  int chooser(Node node) const { return choosers_[node]; }
  std::span<const Edge> edges(Node node) const {
    return {edges_.data() + first_edges_[node], first_edges_[node + 1] - first_edges_[node]};
  }
  /// The node of a trie node or a fragment; `no_node` if the round cannot reach it.
  Node node_at(NodeId position) const {
    return position < by_position_.size() ? by_position_[position] : no_node;
  }
  /// Saves memory: `node_at` knows only the positions before `end` from now on.
  void forget_positions_from(NodeId end);

 private:
  int players_ = 0;
  Node start_ = 0;
  std::vector<std::int8_t> choosers_;
  std::vector<std::uint32_t> first_edges_;
  std::vector<Edge> edges_;
  std::vector<Node> by_position_;
};

class RoundGraph::Builder {
 public:
  Builder(int players, std::size_t positions);

  /// An equal node if there is one, and the only child if there is no choice. Reorders `edges`,
  /// of which one at least has a weight.
  Node add(int chooser, std::span<Edge> edges);
  Node& node_at(NodeId position) { return graph_.by_position_[position]; }

  RoundGraph finish(Node start) &&;

 private:
  Node& slot_for(int chooser, std::span<const Edge> edges);
  void grow_index();

  RoundGraph graph_;
  std::vector<Node> index_;  // by hash, with linear probing
};

}  // namespace ghost
