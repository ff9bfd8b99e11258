#include "engine/solver/fragment_graph.hpp"

#include <numeric>
#include <utility>

namespace ghost {

class FragmentGraph::Builder {
 public:
  Builder(FragmentGraph& graph, const Trie& trie) : graph_{&graph}, trie_{&trie} {}

  /// A fragment stands for the trie's nodes that end with it. Sorting those nodes' children by
  /// letter gives the fragments that are one letter longer.
  bool find_fragments(std::size_t most) {
    if (trie_->node_count() > most) return false;
    std::vector<NodeId> nodes(trie_->node_count());
    std::iota(nodes.begin(), nodes.end(), NodeId{0});
    std::vector<std::uint32_t> ends{static_cast<std::uint32_t>(nodes.size())};  // of each group
    std::vector<NodeId> next_nodes(nodes.size());
    std::vector<std::uint32_t> next_ends;
    graph_->level_starts_ = {0};
    add_fragment(0, root, root);

    for (FragmentId id = root; !ends.empty(); next_ends.clear()) {
      graph_->level_starts_.push_back(static_cast<FragmentId>(graph_->size()));
      std::uint32_t begin = 0;
      for (const std::uint32_t end : ends) {
        extend(id++, {nodes.data() + begin, end - begin}, next_nodes, next_ends);
        if (graph_->size() > most) return false;
        begin = end;
      }
      nodes.swap(next_nodes);
      ends.swap(next_ends);
    }
    graph_->first_appended_.push_back(static_cast<FragmentId>(graph_->size()));
    return true;
  }

  /// A node's words count for each fragment that ends there, unless it is already on their path.
  void count_words() {
    graph_->is_word_.resize(graph_->size());
    graph_->word_counts_.resize(graph_->size());
    counted_until_.resize(graph_->size());
    graph_->word_counts_[root] = static_cast<std::uint32_t>(trie_->word_count());
    const auto counts = trie_->fold<std::uint32_t>([&](NodeId node, int /*length*/, auto children) {
      return std::accumulate(children.begin(), children.end(), trie_->is_word(node) ? 1U : 0U);
    });
    std::array<FragmentId, max_word_length + 1> path{root};
    std::uint32_t words_before = 0;
    trie_->for_each_sequence([&](std::string_view start, NodeId node) {
      if (start.empty()) return;
      path[start.size()] = graph_->appended(path[start.size() - 1], start.back());
      for (FragmentId id = path[start.size()]; id != root && counted_until_[id] <= words_before;
           id = suffixes_[id]) {
        graph_->word_counts_[id] += counts[node];
        counted_until_[id] = words_before + counts[node];
      }
      if (!trie_->is_word(node)) return;
      graph_->is_word_[path[start.size()]] = true;
      ++words_before;
    });
    counted_until_ = {};
  }

  void link(const Variant& variant) {
    const std::vector<FragmentId> reversals =
        variant.may_reverse ? find_reversals() : std::vector<FragmentId>{};
    // Calls `visit(parent, child, move)` by ascending child, with the first move of each pair.
    const auto for_each_edge = [&](const auto& visit) {
      for (int length = 0; length < graph_->longest(); ++length) {
        const auto [begin, end] = graph_->level(length + 1);
        for (FragmentId child = begin; child < end; ++child) {
          const FragmentId prefix = prefixes_[child];
          const FragmentId suffix = suffixes_[child];
          const Move append = Move::add(graph_->last_letters_[child]);
          const Move prepend = Move::insert(first_letters_[child], length);
          visit(prefix, child, append);
          if (suffix != prefix) visit(suffix, child, prepend);
          if (reversals.empty()) continue;
          const auto visit_if_new = [&](FragmentId parent, Move move) {
            if (parent != no_node && parent != prefix && parent != suffix)
              visit(parent, child, move);
          };
          visit_if_new(reversals[prefix], append.after_reversing());
          visit_if_new(reversals[suffix], prepend.after_reversing());
        }
      }
    };

    std::vector<std::uint32_t>& first = graph_->first_edges_;
    first.resize(graph_->size() + 2);
    for_each_edge([&](FragmentId parent, FragmentId /*child*/, Move) { ++first[parent + 2]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    graph_->children_.resize(first.back());
    graph_->moves_.resize(first.back());
    for_each_edge([&](FragmentId parent, FragmentId child, Move move) {
      const std::uint32_t edge = first[parent + 1]++;
      graph_->children_[edge] = child;
      graph_->moves_[edge] = move;
    });
  }

 private:
  void add_fragment(char letter, FragmentId prefix, FragmentId suffix) {
    first_letters_.push_back(prefix == root ? letter : first_letters_[prefix]);
    graph_->last_letters_.push_back(letter);
    prefixes_.push_back(prefix);
    suffixes_.push_back(suffix);
  }

  void extend(FragmentId id, std::span<const NodeId> nodes, std::vector<NodeId>& next_nodes,
              std::vector<std::uint32_t>& next_ends) {
    graph_->first_appended_.push_back(static_cast<FragmentId>(graph_->size()));
    LetterSet onward;
    for (const NodeId node : nodes) {
      onward = onward | trie_->letters(node);
      for (const char letter : trie_->letters(node)) ++places_[letter_index(letter)];
    }
    for (const char letter : onward) {
      const std::uint32_t begin = next_ends.empty() ? 0 : next_ends.back();
      next_ends.push_back(begin + std::exchange(places_[letter_index(letter)], begin));
      add_fragment(letter, id, id == root ? root : graph_->appended(suffixes_[id], letter));
    }
    for (const NodeId node : nodes) {
      NodeId child = trie_->first_child(node);
      for (const char letter : trie_->letters(node)) {
        next_nodes[places_[letter_index(letter)]++] = child++;
      }
    }
    for (const char letter : onward) places_[letter_index(letter)] = 0;
  }

  std::vector<FragmentId> find_reversals() const {
    std::vector<FragmentId> reversals(graph_->size(), no_node);
    reversals[root] = root;
    for (FragmentId id = root + 1; id < graph_->size(); ++id) {
      const FragmentId rest = reversals[suffixes_[id]];
      if (rest != no_node) reversals[id] = graph_->appended(rest, first_letters_[id]);
    }
    return reversals;
  }

  FragmentGraph* graph_;
  const Trie* trie_;
  std::vector<FragmentId> prefixes_;  // without the last letter
  std::vector<FragmentId> suffixes_;  // without the first letter
  std::vector<char> first_letters_;
  std::vector<std::uint32_t> counted_until_;
  std::array<std::uint32_t, max_alphabet_size> places_{};
};

std::unique_ptr<FragmentGraph> FragmentGraph::build(const Trie& trie, const Variant& variant,
                                                    std::size_t most) {
  auto graph = std::make_unique<FragmentGraph>();
  Builder builder{*graph, trie};
  if (!builder.find_fragments(most)) return nullptr;
  builder.count_words();
  builder.link(variant);
  return graph;
}

FragmentId FragmentGraph::appended(FragmentId id, char letter) const {
  // While the graph is built, the fragments of the last id to be extended end the list.
  const std::size_t end = id + 1 < first_appended_.size() ? first_appended_[id + 1] : size();
  for (FragmentId longer = first_appended_[id]; longer < end; ++longer) {
    if (last_letters_[longer] == letter) return longer;
  }
  return no_node;
}

FragmentId FragmentGraph::find(std::string_view sequence) const {
  FragmentId id = root;
  for (const char letter : sequence) {
    id = appended(id, letter);
    if (id == no_node) break;
  }
  return id;
}

Sequence FragmentGraph::text(FragmentId id) const {
  Sequence letters;
  while (id != root) {
    letters.push_back(last_letters_[id]);
    id = static_cast<FragmentId>(std::ranges::upper_bound(first_appended_, id) -
                                 first_appended_.begin() - 1);
  }
  letters.reverse();
  return letters;
}

const DoomTable* FragmentGraph::solution(int players) const {
  constexpr std::size_t max_bytes = std::size_t{96} << 20;
  players = DoomTable::players_that_matter(players, longest());
  const auto solve = [&]() -> std::unique_ptr<DoomTable> {
    const std::size_t all_bytes = solution_bytes_ += size() * DoomTable::stride(players);
    if (all_bytes > max_bytes) return {};
    auto table = std::make_unique<DoomTable>(size(), players);
    for (int length = longest(); length >= 0; --length) {
      const DoomRule rule{length, players};
      for (FragmentId id = level(length).begin; id < level(length).end; ++id) {
        const std::span onward = children(id);
        table->set(id, rule.solve(is_word(id), static_cast<int>(onward.size()),
                                  [&](int choice) { return table->doomed(onward[choice]); }));
      }
    }
    return table;
  };
  return solutions_[players].get(solve).get();
}

}  // namespace ghost
