// The whole game of a variant whose letters go at either end: every unbroken part of every word.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "engine/variants/variant.hpp"

namespace ghost {

using FragmentId = NodeId;

/// Fragments are numbered as a trie's nodes are: by length, and alphabetically within a length. So
/// a backward sweep meets every child before its parents.
class FragmentGraph {
 public:
  static constexpr FragmentId root = 0;
  static constexpr std::size_t max_fragments = 5'000'000;

  /// Returns null, before it takes the memory, if there are more than `most` fragments.
  static std::unique_ptr<FragmentGraph> build(const Trie& trie, const Variant& variant,
                                              std::size_t most = max_fragments);

  std::size_t size() const { return last_letters_.size(); }
  int longest() const { return static_cast<int>(level_starts_.size()) - 2; }
  /// The fragments of `length` letters, up to `longest()`.
  Trie::Level level(int length) const { return {level_starts_[length], level_starts_[length + 1]}; }

  /// The fragment, or `no_node` if the sequence leads to no word.
  FragmentId find(std::string_view sequence) const;
  Sequence text(FragmentId id) const;
  bool is_word(FragmentId id) const { return is_word_[id]; }
  /// How many words the fragment is part of.
  std::uint32_t word_count(FragmentId id) const { return word_counts_[id]; }

  /// The distinct fragments that one move makes, in ascending order, and those moves.
  std::span<const FragmentId> children(FragmentId id) const { return edges(children_, id); }
  std::span<const Move> moves(FragmentId id) const { return edges(moves_, id); }

  /// Calls `visit(id, length)` for every fragment, after it has done so for its children.
  void sweep(const auto& visit) const {
    for (int length = longest(); length >= 0; --length) {
      for (FragmentId id = level(length).begin; id < level(length).end; ++id) visit(id, length);
    }
  }

  /// Who is doomed at every fragment, worked out when first asked for. Null if the tables for
  /// other numbers of players have taken all the memory that they may.
  const DoomTable* solution(int players) const;

 private:
  class Builder;

  template <class Value>
  std::span<const Value> edges(const std::vector<Value>& all, FragmentId id) const {
    return {all.data() + first_edges_[id], first_edges_[id + 1] - first_edges_[id]};
  }
  FragmentId appended(FragmentId id, char letter) const;

  std::vector<FragmentId> level_starts_;
  // The fragments that are one letter longer at the end are neighbours, as in a trie.
  std::vector<FragmentId> first_appended_;
  std::vector<char> last_letters_;
  std::vector<bool> is_word_;
  std::vector<std::uint32_t> word_counts_;
  std::vector<std::uint32_t> first_edges_;
  std::vector<FragmentId> children_;
  std::vector<Move> moves_;

  std::array<Lazy<std::unique_ptr<DoomTable>>, max_word_length + 1> solutions_;
  mutable std::atomic<std::size_t> solution_bytes_ = 0;
};

}  // namespace ghost
