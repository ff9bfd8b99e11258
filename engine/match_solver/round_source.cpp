#include "engine/match_solver/round_source.hpp"

#include "engine/rules/openings.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {
namespace {

using GraphNode = RoundGraph::Node;

/// Walks a game depth first, and keeps the edges of the positions on its path in one stack.
class GraphWalk {
 public:
  GraphWalk(Lineup lineup, std::size_t positions)
      : lineup_{lineup}, builder_{players(), positions} {}

  RoundGraph from_any(std::span<const Sequence> starts, const auto& visit) {
    for (const Sequence& start : starts) push(visit(start));
    return std::move(builder_).finish(builder_.add(RoundGraph::by_chance, edges_));
  }

  int players() const { return static_cast<int>(lineup_.size()); }
  GraphNode& node_at(NodeId position) { return builder_.node_at(position); }
  GraphNode lost_by_last_mover(int length) const { return (length + players() - 1) % players(); }
  void push(GraphNode child) { edges_.push_back({child, 1}); }

  /// Pops the children of a position. `weigh(model, weights)` is called only if they differ.
  GraphNode pop(int children, int length, const auto& weigh) {
    const std::span edges = std::span{edges_}.last(children);
    const int turn = length % players();
    GraphNode node = edges.front().to;
    if (std::ranges::count(edges, node, &RoundGraph::Edge::to) < children) {
      node = lineup_[turn] == nullptr ? builder_.add(turn, edges) : by_model(turn, edges, weigh);
    }
    edges_.resize(edges_.size() - children);
    return node;
  }

 private:
  GraphNode by_model(int turn, std::span<RoundGraph::Edge> edges, const auto& weigh) {
    const std::span weights = std::span{weights_}.first(edges.size());
    weigh(*lineup_[turn], weights);
    if (std::ranges::max(weights) == 0) return turn;
    for (std::size_t move = 0; move < edges.size(); ++move) edges[move].weight = weights[move];
    return builder_.add(RoundGraph::by_chance, edges);
  }

  Lineup lineup_;
  RoundGraph::Builder builder_;
  std::vector<RoundGraph::Edge> edges_;
  std::array<float, RoundGraph::max_moves> weights_{};
};

GraphNode visit_trie(GraphWalk& walk, const MatchTrie& words, Cursor at, Sequence& sequence) {
  const Trie& trie = words.dictionary();
  if (trie.is_word(at.node)) return walk.node_at(at.node) = walk.lost_by_last_mover(at.length);
  const LetterSet letters = trie.letters(at.node);
  for (NodeId child = trie.first_child(at.node); const char letter : letters) {
    sequence.push_back(letter);
    walk.push(visit_trie(walk, words, {child++, at.length + 1}, sequence));
    sequence.pop_back();
  }
  const auto weigh = [&](const PlayerModel& model, std::span<float> weights) {
    model.weigh_letters(words, at, sequence.view(), weights);
  };
  return walk.node_at(at.node) = walk.pop(letters.size(), at.length, weigh);
}

void weigh_fragments(const PlayerModel& model, const FragmentGraph& fragments,
                     std::span<const FragmentId> children, int players, int turn,
                     std::span<float> weights) {
  const DoomTable* solution = fragments.solution(players);
  if (solution == nullptr) throw InputError{"these words are too many for so many players"};
  std::vector<MoveTraits> moves;
  moves.reserve(children.size());
  for (const FragmentId child : children) {
    moves.push_back({fragments.word_count(child), fragments.is_word(child),
                     !solution->doomed(child).contains(turn)});
  }
  model.weigh_moves(moves, weights);
}

GraphNode visit_fragment(GraphWalk& walk, const FragmentGraph& fragments, FragmentId id,
                         int length) {
  if (walk.node_at(id) != no_node) return walk.node_at(id);
  if (fragments.is_word(id)) return walk.node_at(id) = walk.lost_by_last_mover(length);
  const std::span children = fragments.children(id);
  for (const FragmentId child : children) {
    walk.push(visit_fragment(walk, fragments, child, length + 1));
  }
  const auto weigh = [&](const PlayerModel& model, std::span<float> weights) {
    weigh_fragments(model, fragments, children, walk.players(), length % walk.players(), weights);
  };
  return walk.node_at(id) = walk.pop(static_cast<int>(children.size()), length, weigh);
}

std::shared_ptr<const Dictionary> with_house_words(const Dictionary& dictionary,
                                                   const SharedHouseWords& house_words) {
  const MatchTrie words = house_words.applied_to(dictionary);
  WordList::Builder list{0, dictionary.alphabet()};
  const auto add_if_in_play = [&](std::string_view word) {
    if (words.is_word(words.find(word))) list.add(word);
  };
  dictionary.for_each_word([&](std::string_view word, NodeId /*node*/) { add_if_in_play(word); });
  std::ranges::for_each(house_words.lists().allowed, add_if_in_play);
  return std::make_shared<Dictionary>(std::move(list).finish(), dictionary.min_length());
}

}  // namespace

std::shared_ptr<const RoundSource> RoundSource::of(const Variant& variant,
                                                   std::shared_ptr<const Dictionary> dictionary,
                                                   const SharedHouseWords& house_words) {
  if (variant.allows_gaps()) return nullptr;
  if (!house_words.empty()) dictionary = with_house_words(*dictionary, house_words);
  if (dictionary->word_count() == 0) return nullptr;
  const MatchTrie words{*dictionary};
  const FragmentGraph* fragments = Solver{variant, words}.graph();
  if (variant.allows_prefix() && fragments == nullptr) return nullptr;
  return std::make_shared<RoundSource>(variant, std::move(dictionary), fragments);
}

NodeId RoundSource::first_quick_position() const {
  constexpr int longest_slow_sequence = 5;
  if (fragments_ != nullptr) return no_node;
  return dictionary_->level(std::min(longest_slow_sequence, dictionary_->longest())).end;
}

std::vector<Sequence> RoundSource::openings(int length) const {
  const MatchTrie words{*dictionary_};
  const std::string all = list_openings(Solver{variant_, words}, length);
  std::vector<Sequence> openings;
  for (std::string_view rest = all; !rest.empty(); rest.remove_prefix(length)) {
    openings.emplace_back(rest.substr(0, length));
  }
  if (openings.empty()) openings.emplace_back();
  return openings;
}

RoundGraph RoundSource::graph(Lineup lineup, std::span<const Sequence> starts) const {
  GraphWalk walk{lineup, fragments_ != nullptr ? fragments_->size() : dictionary_->node_count()};
  const MatchTrie words{*dictionary_, walk.players()};
  return walk.from_any(starts, [&](Sequence start) {
    const NodeId at = position(start.view());
    return fragments_ != nullptr ? visit_fragment(walk, *fragments_, at, start.size())
                                 : visit_trie(walk, words, {at, start.size()}, start);
  });
}

}  // namespace ghost
