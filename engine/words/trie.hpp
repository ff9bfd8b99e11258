// The flat, immutable trie of a word list.
#pragma once

#include <array>
#include <bit>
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

  /// The most nodes for a list of this many words. Real languages need 2 to 4 for a word, so only
  /// a list made to use up memory comes near it.
  static constexpr std::size_t max_nodes(std::size_t words) {
    return std::min<std::size_t>(16'000'000, 4'000'000 + 4 * words);
  }

  /// Leaves out the words of fewer than `min_length` letters. Throws InputError, before it takes
  /// the memory, if it would have more than `max_nodes`.
  Trie(const WordList& words, int min_length);

  const Alphabet& alphabet() const { return alphabet_; }
  int min_length() const { return min_length_; }
  int longest() const { return static_cast<int>(level_starts_.size()) - 2; }
  std::size_t word_count() const { return word_count_; }
  std::size_t node_count() const { return nodes_.size(); }
  /// The nodes of the sequences of `length` letters, up to `longest()`.
  Level level(int length) const { return {level_starts_[length], level_starts_[length + 1]}; }

  bool is_word(NodeId node) const { return (nodes_[node].link & word_flag) != 0; }
  /// The letters that lead on toward a word.
  LetterSet letters(NodeId node) const {
    const std::uint64_t later = later_letters_.empty() ? 0 : later_letters_[node];
    return LetterSet{later << letters_in_node | nodes_[node].letters};
  }
  NodeId first_child(NodeId node) const { return nodes_[node].link & ~word_flag; }
  NodeId child(NodeId node, char letter) const {
    const LetterSet onward = letters(node);
    return onward.contains(letter) ? first_child(node) + onward.rank(letter) : no_node;
  }
  /// The node of a sequence, or `no_node` if it starts no word.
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
    // This order meets each level's nodes in turn. Recursion would mispredict many more branches.
    std::vector<NodeId> next_node = level_starts_;
    std::array<char, max_word_length> prefix{};
    std::array<LetterSet, max_word_length + 1> untried{};
    std::uint64_t open = 0;  // a bit for each length with untried letters
    for (int length = 0;; ++length) {
      const NodeId node = next_node[length]++;
      visit(std::string_view(prefix.data(), length), node);
      untried[length] = letters(node);
      open |= std::uint64_t{!untried[length].empty()} << length % max_word_length;
      if (open == 0) return;
      length = max_word_length - 1 - std::countl_zero(open);
      prefix[length] = untried[length].front();
      untried[length].erase(prefix[length]);
      open ^= std::uint64_t{untried[length].empty()} << length;
    }
  }

  /// The same for the words alone.
  void for_each_word(const auto& visit) const {
    for_each_sequence([&](std::string_view sequence, NodeId node) {
      if (is_word(node)) visit(sequence, node);
    });
  }

 private:
  static constexpr std::uint32_t word_flag = 1U << 31;
  static constexpr int letters_in_node = 32;

  struct Node {
    std::uint32_t letters = 0;  // the low half of a LetterSet
    std::uint32_t link = 0;     // the first child, and `word_flag`
  };

  Alphabet alphabet_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> later_letters_;  // the high halves, if the alphabet needs them
  std::vector<NodeId> level_starts_;
  std::size_t word_count_ = 0;
  int min_length_;
};

}  // namespace ghost
