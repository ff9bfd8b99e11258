#include "engine/words/dictionary.hpp"

#include <algorithm>

namespace ghost {

Solution::Solution(const Trie& trie, int players)
    : stride_{(players + std::size_t{7}) / 8}, everyone_{Turns::first(players)} {
  bytes_.resize(trie.node_count() * stride_ + sizeof(Turns));
  for (int length = trie.longest(); length >= 0; --length) {
    const DoomRule rule{length, players};
    const auto [begin, end] = trie.level(length);
    for (NodeId node = begin; node < end; ++node) {
      const auto after = [&](int choice) { return doomed(trie.first_child(node) + choice); };
      std::uint64_t bits = rule.solve(trie.is_word(node), trie.letters(node).size(), after).bits();
      for (std::size_t byte = 0; byte < stride_; ++byte, bits >>= 8) {
        bytes_[node * stride_ + byte] = static_cast<std::uint8_t>(bits);
      }
    }
  }
}

const Solution& Dictionary::solution(int players) const {
  // Once nobody can get a second turn, more players change nothing.
  players = std::min(players, longest() + 1);
  auto& lazy = solutions_[players];
  std::call_once(lazy.built, [&] { lazy.table = Solution{*this, players}; });
  return lazy.table;
}

const std::vector<Positions>& Dictionary::endings() const {
  std::vector<Positions>& table = endings_.table;
  std::call_once(endings_.built, [&] {
    table.resize(node_count());
    for (int length = longest(); length >= 0; --length) {
      const auto [begin, end] = level(length);
      for (NodeId node = begin; node < end; ++node) {
        const auto after = [&](int choice) { return table[first_child(node) + choice]; };
        table[node] = solve_endings(is_word(node), length, letters(node).size(), after);
      }
    }
  });
  return table;
}

void Dictionary::prepare(int players) const {
  endings();
  for (int left = 2; left <= players; ++left) solution(left);
}

}  // namespace ghost
