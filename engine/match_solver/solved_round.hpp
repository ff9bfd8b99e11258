// Everyone's chance of winning the match from each position of a round, at one score.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "engine/match_solver/round_source.hpp"
#include "engine/match_solver/score.hpp"

namespace ghost {

/// A round's graph, and the nodes whose chances are stored for each score. The others are worked
/// out again from those when they are needed.
struct CheckpointedGraph {
  /// Chooses at most `most` nodes besides the ends of the round, so that no other is far from them.
  void choose_checkpoints(std::size_t most);

  std::vector<ModelId> models;  // by turn
  std::vector<const PlayerModel*> lineup;
  RoundGraph graph;
  std::vector<RoundGraph::Node> checkpoints;
  std::vector<std::uint32_t> places;  // in `checkpoints`, by node; `no_node` for the others
};

/// A chance in fixed point, which keeps ties apart where a float would not.
using StoredChance = std::uint32_t;
inline constexpr double stored_certainty = std::numeric_limits<StoredChance>::max();

/// The moves that give the mover its best chance of winning the match, to within a margin.
class BestMoves {
 public:
  std::span<const Move> moves() const { return {moves_.data(), size_}; }
  void add(Move move) { moves_[size_++] = move; }
  Move pick(Random random) const { return moves_[random.below(size_)]; }

  /// Whether any player's chance depends on which move is made.
  bool matter = false;

 private:
  std::array<Move, RoundGraph::max_moves> moves_;
  std::size_t size_ = 0;
};

/// A view into a MatchSolution. Nothing here allocates.
class SolvedRound {
 public:
  /// `stored` has each turn's chance at each checkpoint.
  SolvedRound(const Score& score, const CheckpointedGraph& graph, const StoredChance* stored)
      : score_{&score}, graph_{&graph}, stored_{stored} {}

  const Score& score() const { return *score_; }

  /// None if the sequence is a word or leads to none. `source` made the graph, and `words` are the
  /// match's. In plain GHOST the match's own bans count for this round; in a variant they do not.
  BestMoves best_moves(const RoundSource& source, const MatchTrie& words, const Sequence& sequence,
                       double margin = tie_margin) const;
  /// For a sequence that leads to a word. None if a variant's graph does not reach it.
  std::optional<Chances> chances(const RoundSource& source, const MatchTrie& words,
                                 Sequence sequence) const;

 private:
  Chances at_node(RoundGraph::Node node) const;
  Chances at_sequence(const Trie& trie, NodeId position, const MatchTrie& words, Cursor at,
                      Sequence& sequence) const;
  std::span<WeightedChances> after_letters(const Trie& trie, NodeId position,
                                           const MatchTrie& words, Cursor at, Sequence& sequence,
                                           std::span<WeightedChances> room) const;

  const Score* score_;
  const CheckpointedGraph* graph_;
  const StoredChance* stored_;
};

}  // namespace ghost
