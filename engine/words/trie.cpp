#include "engine/words/trie.hpp"

namespace ghost {

Trie::Trie(const WordList& words, int min_length) : min_length_{min_length} {
  // In a sorted list, a word's new nodes are those past what it shares with the word before.
  constexpr std::uint8_t too_short = 0xff;
  std::vector<std::uint8_t> shared(words.size(), too_short);
  std::array<NodeId, max_word_length + 2> growth{};  // of a level's size over the one above
  std::size_t longest = 0;
  std::string_view previous;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (std::ssize(word) < min_length) continue;
    const auto common = std::ranges::mismatch(word, previous).in1 - word.begin();
    shared[index] = static_cast<std::uint8_t>(common);
    ++growth[common + 1];
    --growth[word.size() + 1];
    longest = std::max(longest, word.size());
    previous = word;
    ++word_count_;
  }

  level_starts_ = {0, 1};
  NodeId level_size = 0;
  for (std::size_t length = 1; length <= longest; ++length) {
    level_size += growth[length];
    level_starts_.push_back(level_starts_.back() + level_size);
  }

  nodes_.resize(level_starts_.back());
  nodes_[root].first_child = 1;
  std::vector<NodeId> next_free = level_starts_;
  ++next_free[0];
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (shared[index] == too_short) continue;
    const std::string_view word = words[index];
    NodeId node = next_free[shared[index]] - 1;
    for (std::size_t position = shared[index]; position < word.size(); ++position) {
      nodes_[node].flags |= 1U << (word[position] - 'a');
      node = next_free[position + 1]++;
      nodes_[node].first_child = next_free[position + 2];
    }
    nodes_[node].flags |= word_flag;
  }
}

NodeId Trie::find(std::string_view sequence) const {
  NodeId node = root;
  for (const char letter : sequence) {
    node = child(node, letter);
    if (node == no_node) break;
  }
  return node;
}

}  // namespace ghost
