#include "engine/match_solver/solved_round.hpp"

#include <cmath>

namespace ghost {
namespace {

/// `move_at(i)` is the move that gives `after[i]`.
BestMoves best_among(std::span<const WeightedChances> after, int mover, double margin,
                     const auto& move_at) {
  const auto are_equal = [](double one, double other) {
    return std::abs(one - other) < tie_margin;
  };
  const double least = best_chance(after, mover) - margin;
  BestMoves best;
  for (int move = 0; move < std::ssize(after); ++move) {
    if (after[move].chances[mover] >= least) best.add(move_at(move));
    best.matter =
        best.matter || !std::ranges::equal(after[move].chances, after[0].chances, are_equal);
  }
  return best;
}

}  // namespace

void CheckpointedGraph::choose_checkpoints(std::size_t most) {
  std::vector<std::size_t> work(graph.size());  // the edges between a node and the checkpoints
  for (std::size_t most_work = 12;; most_work += most_work / 2) {
    checkpoints.clear();
    places.assign(graph.size(), no_node);
    for (RoundGraph::Node node = 0; node < graph.size(); ++node) {
      work[node] = 0;
      for (const RoundGraph::Edge edge : graph.edges(node)) work[node] += 1 + work[edge.to];
      if (work[node] > 0 && work[node] <= most_work) continue;
      work[node] = 0;
      places[node] = static_cast<std::uint32_t>(checkpoints.size());
      checkpoints.push_back(node);
    }
    if (checkpoints.size() <= most + graph.players()) return;
  }
}

BestMoves SolvedRound::best_moves(const RoundSource& source, const MatchTrie& words,
                                  const Sequence& sequence, double margin) const {
  const int mover = sequence.size() % graph_->graph.players();
  const NodeId position = source.position(sequence.view());
  std::array<WeightedChances, RoundGraph::max_moves> room;
  const FragmentGraph* fragments = source.fragments();
  if (fragments == nullptr) {
    const Cursor at = words.find(sequence.view());
    if (words.is_word(at)) return {};
    Sequence path = sequence;
    return best_among(after_letters(source.dictionary(), position, words, at, path, room), mover,
                      margin, [&](int move) { return Move::add(words.letters(at).nth(move)); });
  }
  // A round gets past a word only if it was banned, or nobody challenged it.
  if (graph_->graph.node_at(position) == no_node || fragments->is_word(position)) return {};
  std::size_t moves = 0;
  for (const FragmentId child : fragments->children(position)) {
    room[moves++] = {at_node(graph_->graph.node_at(child)), 1};
  }
  return best_among(std::span{room}.first(moves), mover, margin,
                    [&](int move) { return fragments->moves(position)[move]; });
}

std::optional<Chances> SolvedRound::chances(const RoundSource& source, const MatchTrie& words,
                                            Sequence sequence) const {
  const NodeId position = source.position(sequence.view());
  if (source.fragments() == nullptr)
    return at_sequence(source.dictionary(), position, words, words.find(sequence.view()), sequence);
  const RoundGraph::Node node = graph_->graph.node_at(position);
  return node == no_node ? std::nullopt : std::optional{at_node(node)};
}

Chances SolvedRound::at_node(RoundGraph::Node node) const {
  const RoundGraph& graph = graph_->graph;
  if (const std::uint32_t place = graph_->places[node]; place != no_node) {
    Chances chances{};
    for (int turn = 0; turn < graph.players(); ++turn) {
      chances[turn] = stored_[place * graph.players() + turn] * (1 / stored_certainty);
    }
    return chances;
  }
  std::array<WeightedChances, RoundGraph::max_moves> room;
  std::size_t moves = 0;
  for (const auto [child, weight] : graph.edges(node)) room[moves++] = {at_node(child), weight};
  return chances_before(std::span{room}.first(moves), graph.chooser(node));
}

/// Follows the match's trie for as long as the graph does not hold for it.
Chances SolvedRound::at_sequence(const Trie& trie, NodeId position, const MatchTrie& words,
                                 Cursor at, Sequence& sequence) const {
  const RoundGraph::Node node = graph_->graph.node_at(position);
  if (node != no_node && !words.has_own_change(at)) return at_node(node);
  const int players = graph_->graph.players();
  if (words.is_word(at)) return at_node((at.length - 1) % players);

  std::array<WeightedChances, max_alphabet_size> room;
  const std::span after = after_letters(trie, position, words, at, sequence, room);
  if (after.size() == 1) return after.front().chances;
  const int mover = at.length % players;
  const PlayerModel* model = graph_->lineup[mover];
  if (model == nullptr) return chances_before(after, mover);

  std::array<float, max_alphabet_size> weights{};
  model->weigh_letters(words, at, sequence.view(), std::span{weights}.first(after.size()));
  if (std::ranges::max(weights) == 0) return at_node(mover);
  for (std::size_t move = 0; move < after.size(); ++move) after[move].weight = weights[move];
  return chances_before(after, RoundGraph::by_chance);
}

std::span<WeightedChances> SolvedRound::after_letters(const Trie& trie, NodeId position,
                                                      const MatchTrie& words, Cursor at,
                                                      Sequence& sequence,
                                                      std::span<WeightedChances> room) const {
  std::size_t moves = 0;
  for (const char letter : words.letters(at)) {
    const NodeId child = position != no_node ? trie.child(position, letter) : no_node;
    sequence.push_back(letter);
    room[moves++] = {at_sequence(trie, child, words, words.step(at, letter), sequence), 1};
    sequence.pop_back();
  }
  return room.first(moves);
}

}  // namespace ghost
