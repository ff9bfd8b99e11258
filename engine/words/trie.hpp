// The flat, immutable trie of a word list.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "engine/words/letters.hpp"
#include "engine/words/word_list.hpp"

namespace ghost {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

/// Nodes are numbered level by level and alphabetically within a level. So a node's children are
/// neighbours, and a backward sweep meets every child before its parent.
class Trie {
 public:
  static constexpr NodeId root = 0;

  /// The ids [begin, end).
  struct Level {
    NodeId begin;
    NodeId end;
  };

  /// Leaves out the words of fewer than `min_length` letters.
  Trie(const WordList& words, int min_length);

  int min_length() const { return min_length_; }
  int longest() const { return static_cast<int>(level_starts_.size()) - 2; }
  std::size_t word_count() const { return word_count_; }
  std::size_t node_count() const { return nodes_.size(); }
  /// The nodes of the sequences of `length` letters, up to `longest()`.
  Level level(int length) const { return {level_starts_[length], level_starts_[length + 1]}; }

  bool is_word(NodeId node) const { return (nodes_[node].flags & word_flag) != 0; }
  /// The letters that lead on toward a word.
  LetterSet letters(NodeId node) const { return LetterSet{nodes_[node].flags & ~word_flag}; }
  NodeId first_child(NodeId node) const { return nodes_[node].first_child; }
  NodeId child(NodeId node, char letter) const {
    const LetterSet onward = letters(node);
    return onward.contains(letter) ? first_child(node) + onward.rank(letter) : no_node;
  }
  /// The node of a spellable sequence, or `no_node` if it starts no word.
  NodeId find(std::string_view sequence) const;

  /// A value for every node: `rule(node, length, its children's values)`.
  template <class Value>
  std::vector<Value> fold(const auto& rule) const {
    std::vector<Value> values(node_count());
    for (int length = longest(); length >= 0; --length) {
      for (NodeId node = level(length).begin; node < level(length).end; ++node) {
        const std::span<const Value> children(values.data() + first_child(node),
                                              letters(node).size());
        values[node] = rule(node, length, children);
      }
    }
    return values;
  }

  /// Calls `visit(sequence, its node)` for every node, in alphabetical order.
  void for_each_sequence(const auto& visit) const {
    Sequence prefix;
    visit_from(root, prefix, visit);
  }

  /// The same for the words alone.
  void for_each_word(const auto& visit) const {
    for_each_sequence([&](std::string_view sequence, NodeId node) {
      if (is_word(node)) visit(sequence, node);
    });
  }

 private:
  static constexpr std::uint32_t word_flag = 1U << 31;

  struct Node {
    std::uint32_t flags = 0;  // a LetterSet and `word_flag`
    NodeId first_child = 0;
  };

  void visit_from(NodeId node, Sequence& prefix, const auto& visit) const {
    visit(prefix.view(), node);
    for (const char letter : letters(node)) {
      prefix.push_back(letter);
      visit_from(child(node, letter), prefix, visit);
      prefix.pop_back();
    }
  }

  std::vector<Node> nodes_;
  std::vector<NodeId> level_starts_;
  std::size_t word_count_ = 0;
  int min_length_;
};

}  // namespace ghost
