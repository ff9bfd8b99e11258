// A trie with its exact solutions, built once and shared by all matches and threads.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/lazy.hpp"
#include "engine/words/doom_table.hpp"
#include "engine/words/trie.hpp"

namespace ghost {

struct SolvedVariants;

/// Who is doomed at every node, for one number of players.
class Solution : public DoomTable {
 public:
  Solution(const Trie& trie, int players);

  /// The safe letters after each of the shortest sequences, by node. Every round passes through
  /// these, and they have the most letters to look at.
  std::span<const LetterSet> first_safe_letters() const { return first_safe_letters_; }

 private:
  std::vector<LetterSet> first_safe_letters_;
};

/// Each table is worked out when first asked for, in one sweep of the trie.
class Dictionary : public Trie {
 public:
  using Trie::Trie;

  /// For 2 to 64 players.
  const Solution& solution(int players) const;
  /// Every node's endings.
  const std::vector<Positions>& endings() const;
  /// How many words start at every node.
  const std::vector<std::uint32_t>& word_counts() const;

  /// Precomputes all that a MatchTrie of `players` may need, so that no move waits for it.
  void prepare(int players) const;
  /// The memory that the solutions of `prepare(players)` take.
  std::size_t solution_bytes(int players) const;

  /// Where engine/solver keeps what it has worked out about the other variants on these words.
  const Lazy<std::shared_ptr<SolvedVariants>>& solved_variants() const { return solved_variants_; }
  /// Expires with the dictionary, for caches that know it by its address.
  std::weak_ptr<const void> lifetime() const { return lifetime_; }

 private:
  std::shared_ptr<const void> lifetime_ = std::make_shared<char>();
  Lazy<std::shared_ptr<SolvedVariants>> solved_variants_;
  Lazy<std::vector<Positions>> endings_;
  Lazy<std::vector<std::uint32_t>> word_counts_;
  std::array<Lazy<Solution>, max_word_length + 1> solutions_;
};

}  // namespace ghost
