#include "engine/words/trie.hpp"

#include <fmt/format.h>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {

Trie::Trie(const WordList& words, int min_length)
    : alphabet_{words.alphabet()}, min_length_{min_length} {
  // In a sorted list, a word's new nodes are those past what it shares with the word before.
  constexpr std::uint8_t too_short = 0xff;
  std::vector<std::uint8_t> shared(words.size(), too_short);
  std::array<NodeId, max_word_length + 2> growth{};  // of a level's size over the one above
  std::size_t longest = 0;
  std::size_t previous = 0;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (std::ssize(word) < min_length) continue;
    const std::size_t common = word_count_ > 0 ? words.shared_letters(previous, index) : 0;
    shared[index] = static_cast<std::uint8_t>(common);
    ++growth[common + 1];
    --growth[word.size() + 1];
    longest = std::max(longest, word.size());
    previous = index;
    ++word_count_;
  }

  level_starts_ = {0, 1};
  NodeId level_size = 0;
  for (std::size_t length = 1; length <= longest; ++length) {
    level_size += growth[length];
    level_starts_.push_back(level_starts_.back() + level_size);
  }

  if (level_starts_.back() > max_nodes(word_count_)) {
    throw InputError{fmt::format(
        "the {} words have {} different starts, which is over the limit of {} for a list of that "
        "size; no real language needs so many",
        with_commas(word_count_), with_commas(level_starts_.back()),
        with_commas(max_nodes(word_count_)))};
  }
  nodes_.resize(level_starts_.back());
  if (alphabet_.size() > letters_in_node) later_letters_.resize(nodes_.size());
  nodes_[root].link = 1;
  std::vector<NodeId> next_free = level_starts_;
  ++next_free[0];
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (shared[index] == too_short) continue;
    const std::string_view word = words[index];
    NodeId node = next_free[shared[index]] - 1;
    for (std::size_t position = shared[index]; position < word.size(); ++position) {
      const int letter = letter_index(word[position]);
      (letter < letters_in_node ? nodes_[node].letters : later_letters_[node]) |=
          1U << letter % letters_in_node;
      node = next_free[position + 1]++;
      nodes_[node].link = next_free[position + 2];
    }
    nodes_[node].link |= word_flag;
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
