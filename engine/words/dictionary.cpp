#include "engine/words/dictionary.hpp"

namespace ghost {

Solution::Solution(const Trie& trie, int players) : DoomTable{trie.node_count(), players} {
  constexpr int longest_listed = 3;
  first_safe_letters_.resize(trie.level(std::min(longest_listed, trie.longest())).end);
  for (int length = trie.longest(); length >= 0; --length) {
    const DoomRule rule{length, players};
    const auto [begin, end] = trie.level(length);
    for (NodeId node = begin; node < end; ++node) {
      const NodeId first = trie.first_child(node);
      set(node, rule.solve(trie.is_word(node), doomed_in(first, trie.letters(node).size())));
      if (length > longest_listed) continue;
      first_safe_letters_[node] = trie.letters(node).where(
          [&](int choice) { return rule.spares_mover(doomed(first + choice)); });
    }
  }
}

const Solution& Dictionary::solution(int players) const {
  players = DoomTable::players_that_matter(players, longest());
  return solutions_[players].get([&] { return Solution{*this, players}; });
}

const std::vector<Positions>& Dictionary::endings() const {
  return endings_.get([&] {
    return fold<Positions>([&](NodeId node, int length, auto children) {
      return solve_endings(is_word(node), length, static_cast<int>(children.size()),
                           [&](int choice) { return children[choice]; });
    });
  });
}

const std::vector<std::uint32_t>& Dictionary::word_counts() const {
  return word_counts_.get([&] {
    // Running sums replace a loop over the children, whose length the processor would mispredict.
    std::vector<std::uint32_t> sums(node_count() + 1);
    for (auto node = static_cast<NodeId>(node_count()); node-- > 0;) {
      const NodeId first = first_child(node);
      const std::uint32_t below = sums[first] - sums[first + letters(node).size()];
      sums[node] = sums[node + 1] + below + (is_word(node) ? 1 : 0);
    }
    for (NodeId node = 0; node < node_count(); ++node) sums[node] -= sums[node + 1];
    sums.pop_back();
    return sums;
  });
}

void Dictionary::prepare(int players) const {
  endings();
  for (int left = 2; left <= players; ++left) solution(left);
}

std::size_t Dictionary::solution_bytes(int players) const {
  std::size_t bytes = 0;
  for (int left = 2; left <= DoomTable::players_that_matter(players, longest()); ++left) {
    bytes += node_count() * DoomTable::stride(left);
  }
  return bytes;
}

}  // namespace ghost
